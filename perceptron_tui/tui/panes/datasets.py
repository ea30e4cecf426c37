"""The list of data sets, with the user's kept points among them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from perceptron_tui.data.catalog import SUMMARIES
from perceptron_tui.files.drafts import Draft
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.browser import browse
from perceptron_tui.tui.dialogs.menu import confirm
from perceptron_tui.tui.panes.pane import Click, ExplainedList, vertical_move


class _Entry(NamedTuple):
    name: str
    summary: str
    open: Callable[[], object]
    draft: Draft | None = None


class DatasetsPane(ExplainedList):
    name = "dataset"
    _shown_name: str | None = None

    def _entries(self) -> list[_Entry]:
        sources = self.session.sources
        drafts = [
            _Entry(
                f"edited {draft.name} {draft.started:%d %b %H:%M}",
                f"Points that you edited on {draft.started:%d %B %Y at %H:%M}. Delete removes them.",
                partial(sources.open_file, str(draft.path)),
                draft,
            )
            for draft in sources.drafts
        ]
        built_in = [_Entry(name, summary, partial(sources.open_built_in, name)) for name, summary in SUMMARIES.items()]
        return [
            *built_in,
            _Entry("open a file…", "A table of your own, or a saved experiment.", partial(browse, self.session)),
            *drafts,
        ]

    def _follow(self) -> str | None:
        """Put the cursor on the data set in use whenever that changes, and return its name."""
        source = self.session.experiment.source
        current = source.name if source else None
        if current != self._shown_name and current in SUMMARIES:
            self.scroll.index = list(SUMMARIES).index(current)
            self.scroll.top = self.scroll.index - 2
        self._shown_name = current
        return current

    def draw(self, grid: Grid) -> None:
        entries, current = self._entries(), self._follow()
        self.scroll.move(0, len(entries))
        kept = len(self.session.sources.drafts)
        inner = self.frame(grid, "Dataset" + f", {kept} edited" * bool(kept))
        rows = self.split(inner, f"{entries[self.scroll.index].summary} Enter opens it.")
        for y, index in enumerate(self.scroll.window(len(entries), rows.height)):
            entry = entries[index]
            is_cursor = self.has_focus and index == self.scroll.index
            ink = Ink.SELECTED if is_cursor else Ink.STRONG if entry.name == current else Ink.TEXT
            x = rows.text(0, y, f"{'▸' if entry.name == current else ' '} {entry.name} ", ink)
            if rows.width >= 30:
                rows.text(max(x + 1, 17), y, entry.summary, Ink.MUTED)
        self.scroll.mark_hidden(grid, len(entries))

    def press(self, key: str) -> bool:
        self._follow()
        entries = self._entries()
        self.scroll.move(move := vertical_move(key, self.scroll.rows), len(entries))
        entry = entries[self.scroll.index]
        if key in ("enter", "right", "l"):
            entry.open()
        elif key in ("delete", "backspace") and entry.draft:
            delete = partial(self.session.sources.delete_draft, entry.draft.path)
            confirm(self.session, f"Delete the points of {entry.name}?", "Delete them", delete)
        else:
            return bool(move)
        return True

    def click(self, click: Click) -> str | None:
        return "enter" if self.pick(click, len(self._entries())) else None
