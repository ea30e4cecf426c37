"""A pane that is drawn as a grid of cells, and repaints only the rows that changed."""

import numpy as np
from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip

from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink, styles
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.pane import Pane

_BYTES_A_CELL = 2
_BYTES_FOR_A_STYLE = 30
_BYTES_A_ROW = 100


def strips_of(grid: Grid, rows: list[int]) -> dict[int, Strip]:
    look = styles(grid.look)
    return {
        row: Strip([Segment(text, look(ink, paper)) for text, ink, paper in runs], grid.width)
        for row, runs in zip(rows, grid.runs(rows), strict=True)
    }


class Canvas(Pane):
    """It draws its own border, whose words change with the run."""

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session, id)
        self.grid = self._wanted = Grid.blank(0, 0, session.look)
        """What is on show. On a slow link it can be behind what was drawn."""
        self.is_behind = False
        self._strips: dict[int, Strip] = {}

    def draw(self, grid: Grid) -> None:
        """Draw on a blank grid of the pane's size."""

    def frame(self, grid: Grid, title: str) -> Grid:
        return grid.frame(self.numbered(title), Ink.ACCENT if self.has_keys else Ink.FAINT, self.has_keys)

    def cell_under(self, event: events.MouseEvent) -> Offset:
        return event.screen_offset - self.region.offset

    def _drawn(self) -> Grid:
        grid = Grid.blank(*self.outer_size, self.session.look)
        if grid.codes.size:
            self.draw(grid)
            grid.mend_wide_characters()
        return grid

    def _show_all(self, grid: Grid) -> None:
        self.grid = self._wanted = grid
        self.is_behind = False
        self._strips = strips_of(grid, list(range(grid.height))) if grid.codes.size else {}

    def show(self, most_bytes: float) -> float:
        self._wanted = self._drawn()
        return self.catch_up(most_bytes)

    def catch_up(self, most_bytes: float) -> float:
        """Changed rows beyond `most_bytes` are held back, and `is_behind` says so."""
        shown, wanted = self.grid, self._wanted
        if (shown.look, shown.codes.shape) != (wanted.look, wanted.codes.shape):
            self._show_all(wanted)
            self.refresh()
            return wanted.codes.size * _BYTES_A_CELL
        costs = _bytes_by_row(wanted, wanted.differs_from(shown))
        is_late = costs.cumsum() - costs > most_bytes
        self.is_behind = bool(costs[is_late].any())
        if rows := np.flatnonzero((costs > 0) & ~is_late).tolist():
            shown.take_rows(wanted, rows)
            self._strips |= strips_of(shown, rows)
            # Whole rows: Rich keeps each piece of a cut row in a cache, which would grow for many minutes.
            self.refresh(*(Region(0, row, shown.width, 1) for row in rows))
        return float(costs[rows].sum())

    def render_lines(self, crop: Region) -> list[Strip]:
        """The palette has fitted the colours to the terminal, so no filter is needed."""
        # A new size is first known here, and must not be painted with the old picture.
        if (self.grid.width, self.grid.height) != self.outer_size:
            self._show_all(self._drawn())
        strips = [self._strips.get(row) or Strip([], 0) for row in crop.line_range]
        if (crop.x, crop.width) == (0, self.grid.width) and crop.bottom <= self.grid.height:
            return strips
        return [strip.crop_extend(crop.x, crop.right, styles(self.grid.look)(0, 0)) for strip in strips]


def _bytes_by_row(grid: Grid, changes: Bools) -> Floats:
    """Roughly: the changed cells, each change of style among them, and the unchanged text that shares their style."""
    restyles = (np.diff(grid.inks, axis=1) != 0) | (np.diff(grid.papers, axis=1) != 0)
    costs: Floats = (
        float(_BYTES_A_CELL) * changes.sum(axis=1)
        + _BYTES_FOR_A_STYLE * (restyles & (changes[:, 1:] | changes[:, :-1])).sum(axis=1)
        + _BYTES_A_ROW * changes.any(axis=1)
    )
    return costs
