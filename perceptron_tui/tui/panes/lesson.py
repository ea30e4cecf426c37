"""The page of a walkthrough."""

from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.panes.pane import WHEEL, Click, Pane, footnote


class LessonPane(Pane):
    def _lines(self, grid: Grid, width: int) -> list[Span]:
        walkthrough = self.session.walkthrough
        parts = walkthrough.paragraphs() if walkthrough else []
        return [(line, ink) for text, ink in parts for line in grid.wrap(text, width - 4)]

    def rows_needed(self, grid: Grid, width: int) -> int:
        return max(len(self._lines(grid, width)) + 2, 8) if self.session.walkthrough else 0

    def draw(self, grid: Grid) -> None:
        if (walkthrough := self.session.walkthrough) is None:
            return
        inner = grid.frame(walkthrough.heading, Ink.BEST)
        lines = self._lines(grid, grid.width)
        walkthrough.top = top = max(min(walkthrough.top, len(lines) - inner.height), 0)
        for y, (line, ink) in enumerate(lines[top:]):
            inner.text(1, y, line, ink)
        keys = [("↑↓", "more")] * (len(lines) > inner.height) + walkthrough.ways_on()
        footnote(grid, [[(key, Ink.ACCENT), (f" {label}", Ink.TEXT)] for key, label in keys])

    def click(self, click: Click) -> str | None:
        if walkthrough := self.session.walkthrough:
            walkthrough.top += WHEEL.get(click.kind, 0)
        return None
