"""What to say about a key that does nothing."""

from perceptron_tui.notation import plain


def hint_for_idle(character: str) -> str:
    hint = f"{plain(character)} does nothing here."
    if character.isalpha() and not character.isascii():
        return f"{hint} The keys are Latin letters: switch the keyboard layout."
    return f"{hint} Is Caps Lock on?" if character.isupper() else hint
