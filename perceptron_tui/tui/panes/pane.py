"""What all panes share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from perceptron_tui.plotting.grid import Grid, Rect, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.layout import FOCUS_ORDER

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_VERTICAL = {"up": -1, "k": -1, "down": 1, "j": 1}
HORIZONTAL = {"left": -1, "h": -1, "right": 1, "l": 1}
WHEEL = {"up": -1, "down": 1}


class Click(NamedTuple):
    x: int
    y: int
    kind: str
    """press, release, move, or up or down for the wheel."""
    button: int = 1

    def within(self, area: Rect) -> Click:
        return self._replace(x=self.x - area.x, y=self.y - area.y)


class Pane:
    name = ""

    def __init__(self, session: Session) -> None:
        self.session = session

    def draw(self, grid: Grid) -> None:
        """Draw on a cleared area, border included."""

    def press(self, key: str) -> bool:
        """Act on a key while focused, and say whether it was used."""
        return False

    def click(self, click: Click) -> str | None:
        """Act on the mouse. May return a key to be pressed."""
        return None

    def hint(self) -> str:
        """What should be said below the panes while this one has the focus."""
        return ""

    @property
    def has_focus(self) -> bool:
        return self.session.focus == self.name

    def frame(self, grid: Grid, title: str) -> Grid:
        numbered = f"{FOCUS_ORDER.index(self.name) + 1} {title}" if self.name in FOCUS_ORDER else title
        return grid.frame(numbered, Ink.ACCENT if self.has_focus else Ink.FAINT, self.has_focus)


def footnote(grid: Grid, entries: Sequence[Sequence[Span]]) -> None:
    """Write into the bottom border as many entries as fit."""
    x = 1
    for entry in entries:
        if x + sum(grid.measure(text) for text, _ in entry) + 2 < grid.width:
            x = grid.spans(x, grid.height - 1, [(" ", Ink.TEXT), *entry, (" ", Ink.TEXT)])


def vertical_move(key: str, page: int) -> int:
    return {**_VERTICAL, "pageup": -page, "pagedown": page}.get(key, 0)


class Scroll:
    """A cursor in a list, and the window that follows it."""

    def __init__(self) -> None:
        self.index = self.top = 0
        self.rows = 1

    def move(self, by: int, count: int) -> None:
        self.index = max(min(self.index + by, count - 1), 0)

    def window(self, count: int, rows: int) -> range:
        self.rows = rows = max(rows, 1)
        self.move(0, count)
        self.top = max(min(self.top, self.index, count - rows), self.index - rows + 1, 0)
        return range(self.top, min(self.top + rows, count))

    def mark_hidden(self, border: Grid, count: int, first_row: int = 1) -> None:
        """Arrows on the right border, where the list goes on."""
        if self.top:
            border.text(border.width - 1, first_row, "↑", Ink.MUTED)
        if self.top + self.rows < count:
            border.text(border.width - 1, first_row + self.rows - 1, "↓", Ink.MUTED)


class ExplainedList(Pane):
    """A list whose highlighted entry is explained beneath it, or below the panes if there is no room."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scroll = Scroll()
        self._unshown = ""

    def split(self, inner: Grid, explanation: str, ink: Ink = Ink.MUTED) -> Grid:
        """Draw the explanation, and return what is left for the list."""
        lines = inner.wrap(explanation, inner.width - 1)
        rows = max(len(lines), 3)
        fits = rows + 1 <= inner.height - 5
        self._unshown = "" if fits else explanation
        if not fits or not self.has_focus:
            return inner
        inner.text(0, inner.height - rows - 1, "─" * inner.width, Ink.FAINT)
        for y, line in enumerate(lines, inner.height - rows):
            inner.text(1, y, line, ink)
        return inner.part(0, 0, inner.width, inner.height - rows - 1)

    def hint(self) -> str:
        return self._unshown

    def pick(self, click: Click, count: int) -> bool:
        """Move the cursor by the wheel or to a clicked row, and say whether a row was clicked."""
        self.scroll.move(WHEEL.get(click.kind, 0), count)
        is_on_row = click.kind == "press" and 0 <= click.y - 1 < min(self.scroll.rows, count - self.scroll.top)
        if is_on_row:
            self.scroll.index = self.scroll.top + click.y - 1
        return is_on_row
