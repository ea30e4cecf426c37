"""What each word and symbol on the screen means."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.glossary import look_up
from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item
from perceptron_tui.tui.widgets.text_input import MOVES_WHILE_TYPING, TextInput

_ROWS = 24


class Glossary(Menu):
    AUTO_FOCUS = "TextInput"
    BINDINGS: ClassVar[list[BindingType]] = MOVES_WHILE_TYPING
    keys = "type to search   ↑↓ move   Esc close"

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Glossary")
        self._search = TextInput()
        self._search.placeholder = "Type a word, or a symbol's name such as eta"
        self.list.can_focus = False

    def contents(self) -> ComposeResult:
        yield self._search
        yield from super().contents()

    def items(self) -> Sequence[Item]:
        entries = look_up(self._search.value)
        return [Item(each.heading, lambda: None, each.meaning, each.meaning, ink=Ink.STRONG) for each in entries]

    def below(self, item: Item | None) -> list[Span]:
        return [(f"{item.label}: {item.detail}", Ink.TEXT)] if item else [("No entry has that word.", Ink.MUTED)]

    def rows_wanted(self) -> int:
        """Always the same, so that the box holds still while the search narrows."""
        return _ROWS

    def stays_open_after(self, item: Item) -> bool:
        return True

    def on_input_changed(self) -> None:
        self.list.highlighted = None
        self.follow()

    def action_move(self, by: int) -> None:
        self.list.action_move(by)
