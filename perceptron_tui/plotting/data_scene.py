"""The data with its boundary, in layers: what does not move is drawn once and kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Bools, Ints
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.notation import shortened
from perceptron_tui.plotting import annotations
from perceptron_tui.plotting.axes import Caption, draw_axes, plot_area
from perceptron_tui.plotting.boundaries import Boundaries, Companion
from perceptron_tui.plotting.geometry import (
    Point,
    cell_of,
    cells,
    same_scale,
)
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import MIXED_MARK, NEGATIVE_MARK, POSITIVE_MARK, TEST_MARKS, Ink, Paper
from perceptron_tui.plotting.projection import Kind, Projection

_CLASS_INKS = np.array([Ink.TEXT, Ink.POSITIVE, Ink.NEGATIVE, Ink.MIXED], np.uint8)
_WRONG_INKS = np.array([Ink.TEXT, Ink.WRONG_POSITIVE, Ink.WRONG_NEGATIVE, Ink.WRONG_MIXED], np.uint8)


@dataclass(frozen=True)
class Overlay:
    """What one frame shows. Rows are given by index: training rows, then test rows."""

    line: Line
    """The weights that place the points in the exact view."""
    model: Predictor
    """The one whose boundary is drawn, and whose mistakes are marked."""
    companions: Sequence[Companion] = ()
    current: int | None = None
    ringed: Sequence[int] = ()
    cursor: Point | None = None
    conceals: bool = False
    """Whether to hide the line and all that follows from it, as a quiz must."""


class _Points(NamedTuple):
    cells: Ints
    occupied: Ints
    classes: Ints
    """For each occupied cell: 1 if it holds positive points, 2 if negative, 3 if both."""
    codes: Ints


class DataScene:
    def __init__(self, projection: Projection, blank: Grid) -> None:
        self.projection = projection
        self._y = None if projection.kind is Kind.NUMBER_LINE else projection.y
        self.area = plot_area(blank, self._y)
        spans = projection.x.span, projection.y.span
        if projection.kind is Kind.PLANE and projection.run.settings.bias == "none" and max(spans) < 2 * min(spans):
            # Without a bias w is a true vector from the origin, so it is worth the room to show angles truly.
            projection.x, projection.y = same_scale(projection.x, projection.y, *self.area[2:])
            self._y = projection.y
        self.boundaries = Boundaries(projection)
        self._blank = blank
        self._margins: tuple[tuple[str, str], Grid] | None = None
        self._placed: tuple[Line, _Points] | None = None
        self._wrong_cells: tuple[Predictor, Bools] | None = None

    def draw(self, grid: Grid, overlay: Overlay) -> Caption:
        self._draw_margins(grid, self.projection.names(overlay.line.weights))
        plot = grid.part(*self.area)
        if not plot.codes.size:
            return Caption("", [])
        points = self._points(overlay.line)
        if self.projection.kind is Kind.NUMBER_LINE:
            plot.part(0, cell_of((0, 0.5), 1, plot.height)[1], plot.width, 1).fill("─", Ink.FAINT)
        if not overlay.conceals:
            self.boundaries.draw(plot, overlay.model, overlay.companions, points.occupied)
        self._draw_points(plot, points, overlay)
        for index in overlay.ringed:
            annotations.bracket(plot, points.occupied, int(points.cells[index]), "()", Ink.ALERT)
        if overlay.current is not None:
            annotations.bracket(
                plot, points.occupied, cell := int(points.cells[overlay.current]), "[]", Ink.STRONG, insists=True
            )
            row, column = divmod(cell, plot.width)
            spotlight = plot.part(column - 1, row, 3, 1)
            spotlight.papers[np.isin(spotlight.codes, (ord("["), ord("]")))] = Paper.CURRENT
            plot.papers[row, column] = Paper.CURRENT
        if overlay.cursor is not None:
            column, row = cell_of(overlay.cursor, plot.width, plot.height)
            if row * plot.width + column not in points.occupied:
                plot.text(column, row, "+", Ink.SELECTED)
            else:
                annotations.bracket(plot, points.occupied, row * plot.width + column, "[]", Ink.SELECTED, insists=True)
        return Caption(
            "no line: two features of many" * (self.projection.kind is Kind.PAIR),
            self._legend(points, overlay),
        )

    def index_at(self, column: int, row: int) -> int | None:
        """The row of data that was last drawn in a cell of the plot area."""
        run = self.projection.run
        points = self._placed[1] if self._placed else self._points(run.line(run.start))
        found = np.flatnonzero(points.cells == row * self.area.width + column)
        return int(found[-1]) if len(found) else None

    def _draw_margins(self, grid: Grid, names: tuple[str, str]) -> None:
        if self._margins is None or self._margins[0] != names:
            self._margins = names, self._blank.copy()
            draw_axes(self._margins[1], self.area, self.projection.x, self._y, names)
        grid.codes[:], grid.inks[:], grid.papers[:] = (
            self._margins[1].codes,
            self._margins[1].inks,
            Paper.PLAIN,
        )

    def _points(self, line: Line) -> _Points:
        if self._placed is None or (self.projection.kind is Kind.EXACT and self._placed[0] is not line):
            width, height = self.area[2:]
            placed = cells(*self.projection.positions(line.weights), width, height)
            is_negative, rows = self.projection.classes == 0, self.projection.run.rows
            holds = np.zeros(2 * width * height, np.int64)
            holds[2 * placed + is_negative] = 1
            classes = holds[::2] + 2 * holds[1::2]
            has_training = np.zeros(width * height, np.bool_)
            has_training[placed[:rows]] = True
            occupied = np.flatnonzero(classes)
            marks = np.array([self._blank.code(m) for m in f" {TEST_MARKS} {POSITIVE_MARK}{NEGATIVE_MARK}{MIXED_MARK}"])
            codes = marks[classes[occupied] + 4 * has_training[occupied]]
            self._placed = line, _Points(placed, occupied, classes[occupied], codes)
        return self._placed[1]

    def _draw_points(self, plot: Grid, points: _Points, overlay: Overlay) -> None:
        where = np.divmod(points.occupied, plot.width)
        plot.codes[where], plot.inks[where] = points.codes, _CLASS_INKS[points.classes]
        if overlay.conceals:
            return
        model = overlay.model
        if self._wrong_cells is None or self._wrong_cells[0] is not model:
            predicted = np.concatenate([model.train_classes, model.test_classes])
            is_wrong = np.zeros(plot.codes.size, np.bool_)
            is_wrong[points.cells[predicted != self.projection.classes]] = True
            self._wrong_cells = model, is_wrong[points.occupied]
        is_wrong_cell = self._wrong_cells[1]
        plot.inks[where] = np.where(is_wrong_cell, _WRONG_INKS[points.classes], _CLASS_INKS[points.classes])
        if self.projection.kind is not Kind.PAIR and plot.look.has_tints and not model.setup.rule.output:
            # A cell that the line crosses takes the tint of its point, not of its centre.
            tints = np.where((points.classes == 1) != is_wrong_cell, Paper.POSITIVE, Paper.NEGATIVE)
            plot.papers[where] = np.where(points.classes == 3, plot.papers[where], tints)

    def _legend(self, points: _Points, overlay: Overlay) -> list[list[Span]]:
        negative, positive = (shortened(name, 14) for name in self.projection.run.dataset.about.class_names)
        has_regions = not overlay.conceals and self.projection.kind is not Kind.PAIR
        is_shaded = has_regions and overlay.model.setup.rule.output is not None
        entries: list[tuple[bool, str, Ink, str]] = [
            (True, POSITIVE_MARK, Ink.POSITIVE, positive),
            (True, NEGATIVE_MARK, Ink.NEGATIVE, negative),
            (not overlay.conceals, NEGATIVE_MARK, Ink.WRONG_NEGATIVE, "wrong"),
            (is_shaded, *annotations.output_legend(self._blank.look)),
            (bool(overlay.ringed), "()", Ink.ALERT, "proof"),
            (len(points.cells) > self.projection.run.rows, TEST_MARKS[:2], Ink.TEXT, "test"),
            (bool((points.classes == 3).any()), MIXED_MARK, Ink.MIXED, "both"),
            (True, "[]", Ink.STRONG, "now"),
        ]
        return [
            [(mark, ink), (f" {name}" if mark else name, Ink.MUTED)]
            for is_shown, mark, ink, name in entries
            if is_shown
        ]
