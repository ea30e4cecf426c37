"""A dialog with a list of choices."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.dialog import WIDTH, Dialog
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item, ItemList
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.prose import Prose

_TALLEST = 34


class Menu(Dialog):
    AUTO_FOCUS = "ItemList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "choose"),
        Binding("home", "go_to_end(-1)"),
        Binding("end", "go_to_end(1)"),
    ]

    def __init__(self, session: Session, heading: str, items: Sequence[Item] = (), cursor: int = 0) -> None:
        super().__init__(session, heading)
        self._items, self._first_cursor = items, cursor
        self._above, self.list, self._below = Prose("above"), ItemList(), Prose("below")

    def contents(self) -> ComposeResult:
        yield self._above
        yield self.list
        yield self._below
        yield from super().contents()

    def items(self) -> Sequence[Item]:
        return self._items

    def above(self) -> list[Span]:
        """Lines over the list."""
        return []

    def below(self, item: Item | None) -> list[Span]:
        """Lines under the list, about the highlighted item."""
        has_details = any(each.detail for each in self.list.items)
        return [(item.detail, Ink.MUTED)] if item and has_details else []

    def stays_open_after(self, item: Item) -> bool:
        return item.turn is not None

    def follow(self) -> None:
        super().follow()
        self.list.show(self.items(), self.session.look, self._first_cursor if self.list.highlighted is None else None)
        self._describe()

    def _describe(self) -> None:
        for prose, paragraphs in ((self._above, self.above()), (self._below, self.below(self.list.item))):
            prose.show(paragraphs, self.session.look)
            prose.display = bool(paragraphs)
        self._box.styles.max_height = min(self.rows_wanted(), _TALLEST)

    def rows_wanted(self) -> int:
        """Where the window has fewer, the list gives way and scrolls."""
        width = min(self.app.size.width, WIDTH) - 4
        rows = 2 + len(self.list.items) + self._news.rows_at(width) + (self.session.prompt is not None)
        for prose, least in ((self._above, 1), (self._below, 2)):
            if prose.display:
                rows += 1 + max(prose.rows_at(width), least)
        return rows

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        item = self.list.items[event.option_index]
        if not self.stays_open_after(item):
            self.action_close()
        if item.choose:
            request(self, item.choose)

    def action_choose(self) -> None:
        self.list.action_select()

    def action_go_to_end(self, direction: int) -> None:
        self.list.action_move(direction * len(self.list.items))
