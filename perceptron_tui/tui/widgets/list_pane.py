"""A pane with a list, whose highlighted entry is explained beneath it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import OptionList

from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item, ItemList
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.pane import Pane
from perceptron_tui.tui.widgets.prose import Prose


class ListPane(Pane):
    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session, id)
        self.list, self._explanation = ItemList(), Prose()

    def compose(self) -> ComposeResult:
        yield self.list
        yield self._explanation

    @property
    def keyboard_target(self) -> Widget:
        return self.list

    def show_items(self, items: Sequence[Item], cursor: int | None) -> None:
        self.list.show(items, self.session.look, cursor)
        self._explain()

    def _explain(self) -> None:
        self._explanation.show([(self.list.item.detail, Ink.MUTED)] if self.list.item else [], self.session.look)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._explain()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if choose := self.list.items[event.option_index].choose:
            request(self, choose)
