"""Textual's footer, with as many keys as fit."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

_LEAST_NEEDED_FIRST = ("o", "a", "tab", "m", "g", ":", "/", "v", "w", "G", "b", "n", "space")
_ALWAYS = ("?", "q")


class KeyBar(Footer):
    def __init__(self) -> None:
        super().__init__(show_command_palette=False, compact=True)
        self._shown: dict[str, str] = {}

    def _fitting(self) -> dict[str, str]:
        """Each key as it is shown, with its label."""
        bindings = [active.binding for active in self.screen.active_bindings.values() if active.binding.show]
        first_keys: dict[str, Binding] = {}
        for binding in bindings:
            first_keys.setdefault(binding.action, binding)
        labels = {self.app.get_key_display(binding): binding.description for binding in first_keys.values()}
        for key in (*_LEAST_NEEDED_FIRST, *reversed(labels)):
            is_too_wide = sum(len(f"{each} {label}  ") for each, label in labels.items()) - 1 > self.app.size.width
            if is_too_wide and key not in _ALWAYS:
                labels.pop(key, None)
        return labels

    def compose(self) -> ComposeResult:
        keys = list(super().compose())
        self._shown = self._fitting() if keys else {}
        yield from (key for key in keys if getattr(key, "key_display", None) in self._shown)

    def bindings_changed(self, screen: Screen[object]) -> None:
        """Textual would mount every key anew at each change of focus."""
        if self._fitting() != self._shown:
            super().bindings_changed(screen)
