"""A few settings; and once the pane is asked for, all that apply, in groups."""

from functools import partial

from textual.widgets import OptionList

from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.state import tuning
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item
from perceptron_tui.tui.widgets.list_pane import ListPane
from perceptron_tui.tui.widgets.messages import request


class SettingsPane(ListPane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "settings")
        self._names: list[str | None] = []
        """For each row. A heading has none."""
        self._shown: object = None

    def follow(self) -> None:
        session = self.session
        is_open = session.panes.side == self.id
        shown = session.experiment, session.look, is_open, session.panes.setting
        if shown == self._shown:
            return
        self._shown = shown
        further = tuning.further_settings(session.experiment)
        self._names = ["data", *tuning.FIRST_SETTINGS]
        items = [self._data_item(), *map(self._item, tuning.FIRST_SETTINGS)]
        for title, names in further.items() if is_open else ():
            self._names += [None, *names]
            items += [Item(title), *map(self._item, names)]
        self.set_titles("Settings", [] if is_open else ["press 2 for more"])
        self.set_class(is_open, "open")
        self.show_items(
            items, self._names.index(session.panes.setting) if session.panes.setting in self._names else None
        )

    def _data_item(self) -> Item:
        session, detail = self.session, "What it learns from. Enter lists the data sets."
        choose = partial(session.panes.go_to, "dataset")
        return Item("data", choose, session.experiment.dataset.about.name, detail, None, Ink.MUTED, Ink.TEXT)

    def _item(self, name: str) -> Item:
        session = self.session
        return Item(
            name.replace("_", "-"),
            partial(tuning.choose, session, name),
            tuning.reading_of(session.experiment, name),
            tuning.explanation(session.experiment, name),
            partial(tuning.nudge, session, name),
            ink=Ink.MUTED,
            note_ink=Ink.TEXT,
        )

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if name := self._names[event.option_index]:
            request(self, self.session.panes.point_at, name)
