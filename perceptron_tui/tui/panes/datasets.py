"""The list of data sets, with the user's kept points among them."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from perceptron_tui.data.catalog import SUMMARIES
from perceptron_tui.files.drafts import Draft
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.browser import Browser
from perceptron_tui.tui.dialogs.confirmation import Confirmation
from perceptron_tui.tui.state import opening
from perceptron_tui.tui.state.background import Action
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item
from perceptron_tui.tui.widgets.list_pane import ListPane
from perceptron_tui.tui.widgets.messages import request


class DatasetsPane(ListPane):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete,backspace", "delete_draft")]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "dataset")
        self._current: str | None = None

    def follow(self) -> None:
        """The cursor goes to the data set in use whenever that changes."""
        session, drafts = self.session, self.session.edits.drafts
        current = session.experiment.source.name if session.experiment.source else None
        cursor = list(SUMMARIES).index(current) if current != self._current and current in SUMMARIES else None
        self._current = current
        items = [
            self._item(name, text, partial(opening.open_built_in, session, name)) for name, text in SUMMARIES.items()
        ]
        items.append(
            self._item("open a file…", "A table of your own, or a saved experiment.", partial(Browser, session))
        )
        for draft in drafts:
            summary = f"Points that you edited on {draft.started:%d %B %Y at %H:%M}. Delete removes them."
            items.append(self._item(_name(draft), summary, partial(opening.open_file, session, str(draft.path))))
        self.set_titles(f"Dataset, {len(drafts)} edited" if drafts else "Dataset")
        self.show_items(items, cursor)

    def _item(self, name: str, summary: str, open_it: Action) -> Item:
        is_current = name == self._current
        return Item(
            f"{'▸' if is_current else ' '} {name}",
            open_it,
            detail=f"{summary} Enter opens it.",
            turn=lambda direction: open_it() if direction > 0 else None,
            ink=Ink.STRONG if is_current else Ink.TEXT,
        )

    def action_delete_draft(self) -> None:
        index = (self.list.highlighted or 0) - len(SUMMARIES) - 1
        if index >= 0:
            draft = self.session.edits.drafts[index]
            delete = partial(self.session.edits.delete_draft, draft.path)
            request(self, Confirmation, self.session, f"Delete the points of {_name(draft)}?", "Delete them", delete)


def _name(draft: Draft) -> str:
    return f"edited {draft.name} {draft.started:%d %b %H:%M}"
