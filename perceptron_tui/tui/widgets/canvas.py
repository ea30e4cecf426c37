"""A pane that is drawn as a grid of cells, and sends only the rows that changed."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.plotting.grid import SECOND_HALF, Grid
from perceptron_tui.plotting.palette import Ink, Look, styles
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.pane import Pane

_BYTES_FOR_A_STYLE = 24
_TILE_WIDTH = 21


class Tile(Widget):
    """A column of a canvas. Textual repaints a row from its widget's left edge, so narrow widgets save bytes."""

    def __init__(self, before_painting: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._before_painting = before_painting
        self._grid = Grid.blank(0, 0, Look())
        self._strips: dict[int, Strip] = {}

    def show(self, grid: Grid, changes: Bools | None) -> None:
        """`changes` marks the cells that differ from the last grid; None stands for all."""
        self._grid = grid
        if changes is None:
            self._strips.clear()
        elif rows := np.flatnonzero(changes.any(axis=1)).tolist():
            for y in rows:
                self._strips.pop(y, None)
            # Whole rows: Rich keeps each piece of a cut row in a cache, which would grow for many minutes.
            self.refresh(*(Region(0, y, grid.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        grid = self._grid
        if y >= grid.height or not grid.width:
            return Strip([], 0)
        if y not in self._strips:
            stale, look = [row for row in range(grid.height) if row not in self._strips], styles(grid.look)
            for row, runs in zip(stale, grid.runs(stale), strict=True):
                self._strips[row] = Strip([Segment(text, look(ink, paper)) for text, ink, paper in runs], grid.width)
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A tile has no border or padding, and the palette has fitted its colours, so nothing needs adding."""
        self._before_painting()
        strips = map(self.render_line, crop.line_range)
        if (crop.x, crop.width) == (0, self._grid.width) and crop.bottom <= self._grid.height:
            return list(strips)
        return [strip.crop_extend(crop.x, crop.right, styles(self._grid.look)(0, 0)) for strip in strips]


class Canvas(Pane):
    def __init__(self, session: Session, id: str, tiles: int = 1) -> None:
        super().__init__(session, id)
        self._tiles = [Tile(self._fit) for _ in range(tiles)]
        self._edges = [_TILE_WIDTH * index for index in range(tiles)]
        for tile in self._tiles[:-1]:
            tile.styles.width = _TILE_WIDTH
        self.grid = self._wanted = Grid.blank(0, 0, session.look)
        """What the tiles show. On a slow link it can be behind what was drawn."""
        self.is_behind = False

    def compose(self) -> ComposeResult:
        yield from self._tiles

    def draw(self, grid: Grid) -> None:
        """Draw on a blank grid of the pane's size, border included."""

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

    def _fit(self) -> None:
        """A new size is first known when Textual paints it, which must not show the old picture."""
        if (self.grid.width, self.grid.height) != self.outer_size:
            self._wanted = self._drawn()
            self._hand_over(self._wanted, None)

    def show(self, most_bytes: float) -> float:
        self._wanted = self._drawn()
        return self.catch_up(most_bytes)

    def catch_up(self, most_bytes: float) -> float:
        """Changed rows beyond `most_bytes` are held back, and `is_behind` says so."""
        old, new = self.grid, self._wanted.copy()
        if (old.look, old.codes.shape, self._edges) != (new.look, new.codes.shape, self._edges_for(new)):
            self._hand_over(new, None)
            self.refresh()
            return new.codes.size
        changes = new.differs_from(old)
        if not changes.any():
            self.is_behind = False
            return 0
        costs = _bytes_by_row(new, changes, self._edges)
        is_late = costs.cumsum() - costs > most_bytes
        new.codes[is_late], new.inks[is_late], new.papers[is_late] = (
            old.codes[is_late],
            old.inks[is_late],
            old.papers[is_late],
        )
        is_behind, changes[is_late] = bool(changes[is_late].any()), False
        self._hand_over(new, changes)
        self.is_behind = is_behind
        return float(costs[~is_late].sum())

    def _hand_over(self, grid: Grid, changes: Bools | None) -> None:
        self.grid, self.is_behind = grid, False
        if changes is None and (edges := self._edges_for(grid)) != self._edges:
            self._edges = edges
            for tile, (left, right) in zip(self._tiles, pairwise(edges), strict=False):
                tile.styles.width = right - left
        for tile, (left, right) in zip(self._tiles, pairwise([*self._edges, grid.width]), strict=True):
            tile.show(
                grid.part(left, 0, right - left, grid.height), None if changes is None else changes[:, left:right]
            )

    def _edges_for(self, grid: Grid) -> list[int]:
        """Each tile's left edge, moved on where it would halve a wide character."""
        edges = [0]
        for index in range(1, len(self._tiles)):
            edge = max(_TILE_WIDTH * index, edges[-1] + 1)
            while edge < grid.width and (grid.codes[:, edge] == SECOND_HALF).any():
                edge += 1
            edges.append(edge)
        return edges


def _bytes_by_row(grid: Grid, changes: Bools, edges: list[int]) -> Floats:
    """Roughly: the text of each changed tile's row, and each change of style in it."""
    is_sent = np.zeros_like(changes)
    for left, right in pairwise([*edges, grid.width]):
        is_sent[:, left:right] = changes[:, left:right].any(axis=1, keepdims=True)
    restyles = (np.diff(grid.inks, axis=1) != 0) | (np.diff(grid.papers, axis=1) != 0)
    styled = (restyles & is_sent[:, 1:]).sum(axis=1) + is_sent.sum(axis=1) / _TILE_WIDTH
    costs: Floats = 1.3 * is_sent.sum(axis=1) + _BYTES_FOR_A_STYLE * styled
    return costs
