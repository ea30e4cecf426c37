"""What counts as a key, and what to say about one that does nothing."""

from perceptron_tui.notation import plain

# Terminals with the kitty keyboard protocol report these on their own, before the key that they modify.
_MODIFIERS = frozenset(
    [f"{side}_{name}" for side in ("left", "right") for name in ("shift", "control", "alt", "super", "hyper", "meta")]
    + ["iso_level3_shift", "iso_level5_shift", "caps_lock", "num_lock", "scroll_lock"]
)


def is_modifier(key: str) -> bool:
    return key.rpartition("+")[2] in _MODIFIERS


def hint_for_idle(key: str) -> str:
    """Nothing for a key that is no character, such as an arrow with nowhere to go."""
    if len(key) > 1:
        return ""
    hint = f"{plain(key)} does nothing here."
    if key.isalpha() and not key.isascii():
        return f"{hint} The keys are Latin letters: switch the keyboard layout."
    return f"{hint} Is Caps Lock on?" if key.isupper() else hint
