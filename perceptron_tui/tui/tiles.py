"""Shows the grid through side-by-side widgets, because Textual repaints a row from its widget's left edge."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.plotting.grid import SECOND_HALF, Grid, Rect
from perceptron_tui.plotting.palette import Look, styles

_BYTES_FOR_A_STYLE = 24
_PLOT_TILE_WIDTH = 18
_MOST_PLOT_TILES = 6
_TILES = _MOST_PLOT_TILES + 2


class Tile(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._grid = Grid.blank(0, 0, Look())
        self._strips: dict[int, Strip] = {}

    def show(self, grid: Grid, changes: Bools | None) -> None:
        """`changes` marks the cells that differ from the last grid; None stands for all."""
        self._grid = grid
        if changes is None:
            self._strips.clear()
            self.styles.width, self.display = grid.width, grid.width > 0
            self.refresh()
        elif rows := np.flatnonzero(changes.any(axis=1)).tolist():
            for y in rows:
                self._strips.pop(y, None)
            # Whole rows: Rich keeps each piece of a cut row in a cache, which would grow for many minutes.
            self.refresh(*(Region(0, y, grid.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        grid = self._grid
        if y >= grid.height:
            return Strip([], 0)
        if y not in self._strips:
            stale, look = [row for row in range(grid.height) if row not in self._strips], styles(grid.look)
            for row, runs in zip(stale, grid.runs(stale), strict=True):
                self._strips[row] = Strip([Segment(text, look(ink, paper)) for text, ink, paper in runs], grid.width)
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Tiles have no border or padding, and the palette has allowed for NO_COLOR, so nothing needs adding."""
        strips = map(self.render_line, crop.line_range)
        if (crop.x, crop.width) == (0, self._grid.width) and crop.bottom <= self._grid.height:
            return list(strips)
        return [strip.crop_extend(crop.x, crop.right, styles(self._grid.look)(0, 0)) for strip in strips]


class Tiles:
    def __init__(self) -> None:
        self.widgets = [Tile() for _ in range(_TILES)]
        self._shown: Grid | None = None
        self._edges: list[int] = []
        self.is_behind = False

    def show(self, grid: Grid, plot: Rect | None, most_bytes: float = math.inf) -> None:
        """Changed rows beyond `most_bytes` are held back, and `is_behind` says so."""
        old, grid = self._shown, grid.copy()
        edges = _edges(grid, plot)
        changes, self.is_behind = None, False
        if old is not None and (old.look, old.codes.shape, self._edges) == (
            grid.look,
            grid.codes.shape,
            edges,
        ):
            changes = grid.differs_from(old)
            if most_bytes < math.inf and (late := _bytes_before(grid, changes, edges) > most_bytes).any():
                grid.codes[late], grid.inks[late], grid.papers[late] = old.codes[late], old.inks[late], old.papers[late]
                self.is_behind, changes[late] = bool(changes[late].any()), False
        self._shown, self._edges = grid, edges
        for tile, (left, right) in zip(self.widgets, pairwise(edges), strict=True):
            if changes is None or left < right:
                tile.show(
                    grid.part(left, 0, right - left, grid.height),
                    None if changes is None else changes[:, left:right],
                )


def _bytes_before(grid: Grid, changes: Bools, edges: list[int]) -> Floats:
    """Roughly what the changed rows above each row cost to send: their text, and each change of style."""
    tiles = (changes[:, left:right] for left, right in pairwise(edges))
    is_sent = np.hstack([np.broadcast_to(tile.any(axis=1, keepdims=True), tile.shape) for tile in tiles])
    restyles = (np.diff(grid.inks, axis=1) != 0) | (np.diff(grid.papers, axis=1) != 0)
    costs = 1.3 * is_sent.sum(axis=1) + _BYTES_FOR_A_STYLE * (
        (restyles & is_sent[:, 1:]).sum(axis=1) + 4 * is_sent.any(axis=1)
    )
    before: Floats = costs.cumsum() - costs
    return before


def _edges(grid: Grid, plot: Rect | None) -> list[int]:
    """Just inside the borders of the panes that change most, and nowhere that would halve a wide character."""
    cuts: Iterable[int] = ()
    if plot is not None:
        right, parts = plot.x + plot.width, min(plot.width // _PLOT_TILE_WIDTH + 1, _MOST_PLOT_TILES)
        cuts = [plot.x + 1 + part * plot.width // parts for part in range(parts)] + [right + 1]
    kept = sorted({x for x in cuts if 1 < x < grid.width and (grid.codes[:, x] != SECOND_HALF).all()})
    return [0, *kept, *[grid.width] * (_TILES - len(kept))]
