"""Textual's input line, made quiet for slow links, with Tab for paths."""

import os
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from perceptron_tui.files.completion import common_start, paths_starting
from perceptron_tui.notation import plain

_LONGEST = 20_000
_LINE_BREAK = "⏎"
MOVES_WHILE_TYPING: list[BindingType] = [
    Binding("down", "move(1)"),
    Binding("up", "move(-1)"),
    Binding("pagedown", "move(10)"),
    Binding("pageup", "move(-10)"),
]
"""For a dialog whose list is searched from an input line, which keeps the focus."""


class TextInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", "complete")]

    @dataclass
    class Ambiguous(Message):
        """Tab found these names, and they part ways here."""

        names: list[str]

    def __init__(self, is_path: bool = False) -> None:
        super().__init__(compact=True, max_length=_LONGEST, select_on_focus=False)
        # A blinking cursor would write 2 kB a second.
        self.cursor_blink = False
        self._is_path, self._keeps_lines = is_path, False

    @property
    def text(self) -> str:
        return self.value.replace(_LINE_BREAK, "\n")

    def start(self, text: str, is_selected: bool, is_path: bool, keeps_lines: bool) -> None:
        self._is_path, self._keeps_lines = is_path, keeps_lines
        self.set_text(text)
        if is_selected:
            self.select_all()

    def set_text(self, text: str) -> None:
        self.value = self._on_one_line(text)
        self.cursor_position = len(self.value)

    def _on_one_line(self, text: str) -> str:
        return plain((_LINE_BREAK if self._keeps_lines else " ").join(text.expandtabs(1).splitlines()))

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line, and let control characters through."""
        event.prevent_default()
        event.stop()
        self.replace(self._on_one_line(event.text)[: _LONGEST - len(self.value)], *self.selection)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "complete" or self._is_path

    def action_complete(self) -> None:
        paths = [path for path in paths_starting(self.value) if plain(path) == path]
        if paths:
            self.set_text(common_start(paths))
        if len(paths) > 1:
            folder = len(self.value) - len(os.path.basename(self.value))
            self.post_message(self.Ambiguous([path[folder:] for path in paths]))
