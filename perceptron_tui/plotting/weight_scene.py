"""Weight space: the path of two weights over a map of the error, with the other weights held as they are now."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import cast

import numpy as np

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.learning.ties import positive_side
from perceptron_tui.notation import number
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.axes import Caption, draw_axes, plot_area
from perceptron_tui.plotting.geometry import (
    Axis,
    Point,
    Slope,
    Window,
    cell_of,
    centres,
    clipped,
    is_inside,
    same_scale,
)
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import HEAT_LEVELS, SHADES, Ink, Look, Paper
from perceptron_tui.plotting.weight_path import WeightPath, drawable, two_columns

_MOST_EARLIER_STROKES = 24
_MOST_ROWS_FOR_MAP = 600
_MOST_ROWS_FOR_ERROR_MAP = 200


class WeightScene:
    """`across` and `up` index the weights that learn; by default they are the first two that are not a bias."""

    def __init__(self, experiment: Experiment, across: int = 0, up: int = 1) -> None:
        self.experiment, self.run = experiment, experiment.run
        settings = self.run.settings
        self.names = settings.weight_names(self.run.width)
        has_bias = settings.bias != "none"
        free = [*range(has_bias, len(self.names)), *[0] * settings.learns_bias]
        first, second = free[across % len(free)], free[up % len(free)]
        self.shown = [first, second if second != first else free[(up + 1) % len(free)]][: len(free)]
        self._is_bowl = self.run.rule.error is not None and self.run.rule.error.is_quadratic
        self._path = WeightPath(experiment, self.shown)
        self._map: tuple[object, Floats] | None = None

    def _design(self, inputs: Floats) -> Floats:
        """Inputs with a column for the bias, in the order in which the weights are written."""
        constant = self.run.settings.as_written((), 1.0)
        return np.column_stack([np.tile(constant, (len(inputs), 1)), inputs])

    @cached_property
    def _shown_columns(self) -> Floats:
        return self._design(self.run.inputs.values)[:, self.shown]

    @cached_property
    def _home(self) -> tuple[Floats, Floats]:
        """The corners of the region that is shown until the path leaves it."""
        places = self._path.preview
        if self._is_bowl:
            best = np.linalg.lstsq(self._design(self.run.inputs.values), self.run.dataset.train.targets)[0]
            goal = two_columns(drawable(best)[None, self.shown])
            is_near = np.linalg.norm(places - goal, axis=1) <= 3 * np.linalg.norm(places[0] - goal)
            places = np.vstack([places[is_near], goal])
        else:
            places = np.vstack([places, [0, 0]])
        least, most = places.min(axis=0), places.max(axis=0)
        padding = 0.3 * (float((most - least).max()) or float(np.abs(most).max()) or 1.0)
        return least - padding, most + padding

    def _axes(self, path: Floats) -> tuple[Axis, Axis]:
        least, most = self._home
        middle, half = (least + most) / 2, (most - least) / 2
        growth = 2.0 ** np.ceil(np.log2(max(float((np.abs(path - middle) / half).max()), 1)))
        x, y = (Axis(float(m - h), float(m + h)) for m, h in zip(middle, half * growth, strict=True))
        return x, y

    def draw(self, grid: Grid, window: Window, can_replay: bool) -> Caption:
        """Finding the last moves of a long run costs a replay, which fast play cannot spare."""
        if not self.run.rows:
            return Caption("weight space", [])
        (earlier, recent), is_plane = self._path.so_far(can_replay), len(self.shown) == 2
        x, y = self._axes(np.vstack([earlier, recent]))
        x, y = window.on(*same_scale(x, y, *plot_area(grid, y if is_plane else None)[2:]))
        area = plot_area(grid, y if is_plane else None)
        draw_axes(grid, area, x, y if is_plane else None, (self.names[self.shown[0]], self.names[self.shown[-1]]))
        plot = grid.part(*area)
        if not plot.codes.size:
            return Caption("", [])
        held = np.array(self.experiment.line.written)
        held[self.shown] = 0
        draw_map = (
            self._draw_bowl if self._is_bowl else self._draw_error if self.run.rule.error else self._draw_mistakes
        )
        legend = draw_map(plot, x, y, held)
        _draw_path(plot, x, y, earlier, recent)
        marks: list[list[Span]] = [
            [("◉", Ink.STRONG), (" now", Ink.MUTED)],
            [("○", Ink.STRONG), (" start", Ink.MUTED)],
        ]
        bar = _colour_bar(plot.look, "E" if self.run.rule.error else "wrong")
        return Caption(self._title(held), [marks[0], bar, *legend, marks[1]])

    def _title(self, held: Floats) -> str:
        others = [index for index in range(len(held)) if index not in self.shown]
        fixed = ", ".join(f"{self.names[index]} = {number(held[index], 3)}" for index in others)
        where = f", other {len(others)} as now" if len(others) > 2 else f" at {fixed}" * bool(others)
        return f"weight {'slice' if others else 'space'}{where}{', scaled' * (self.run.settings.scale != 'none')}"

    def _sums_without_shown(self, held: Floats, rows: slice) -> Floats:
        weights, bias = self.run.settings.from_written(held.tolist())
        sums: Floats = self.run.inputs.values[rows] @ np.array(weights) + bias
        return sums

    def _draw_bowl(self, plot: Grid, x: Axis, y: Axis, held: Floats) -> list[list[Span]]:
        columns = two_columns(self._shown_columns)
        gram = columns.T @ columns
        pull = columns.T @ (self.run.dataset.train.targets - self._sums_without_shown(held, slice(None)))
        lowest = drawable(np.linalg.lstsq(gram, pull)[0])
        u, v = centres(plot.width, 2 * plot.height)
        across, up = x.low + u * x.span - lowest[0], y.low + v * y.span - lowest[1]
        size = max(x.span, np.abs(across).max(), np.abs(up).max())
        across, up = across / size, up / size
        # The root of the height above the bottom spaces the rings evenly.
        height = np.sqrt(np.maximum(gram[0, 0] * across**2 + 2 * gram[0, 1] * across * up + gram[1, 1] * up**2, 0))
        _shade(plot, height)
        place = float(x.share(lowest[0])), float(y.share(lowest[1]))
        if not is_inside(place):
            return [[("least E is out of view", Ink.MUTED)]]
        plot.text(*cell_of(place, plot.width, plot.height), "★", Ink.BEST)
        return [[("★", Ink.BEST), (" least E" + " here" * (len(held) > len(self.shown)), Ink.MUTED)]]

    def _mean_over_rows(
        self, plot: Grid, x: Axis, y: Axis, held: Floats, rows: slice, measure: Callable[[Floats, Floats], Floats]
    ) -> Floats:
        """For the weights of each cell, the mean of what `measure` makes of the rows' sums and targets."""
        key = x, y, plot.codes.shape, held.tobytes()
        if self._map is None or self._map[0] != key:
            columns, targets = two_columns(self._shown_columns[rows]), self.run.dataset.train.targets[rows]
            u, v = centres(plot.width, 2 * plot.height)
            level = (x.low + u.T * x.span) * columns[:, 0] + self._sums_without_shown(held, rows)
            ups = y.low + v[:, 0] * y.span
            self._map = key, np.array([measure(level + up * columns[:, 1], targets).mean(axis=1) for up in ups])
        return self._map[1]

    def _draw_error(self, plot: Grid, x: Axis, y: Axis, held: Floats) -> list[list[Span]]:
        assert self.run.rule.error is not None
        rows = slice(None, None, (self.run.rows - 1) // _MOST_ROWS_FOR_ERROR_MAP + 1)
        errors = self._mean_over_rows(plot, x, y, held, rows, self.run.rule.error.of_sample)
        height = np.sqrt(errors - errors.min())
        _shade(plot, height)
        return [] if rows.step == 1 else [[(f"E of 1 row in {rows.step}", Ink.MUTED)]]

    def _draw_mistakes(self, plot: Grid, x: Axis, y: Axis, held: Floats) -> list[list[Span]]:
        def is_wrong(sums: Floats, targets: Floats) -> Floats:
            mistakes: Floats = positive_side(sums, self.run.settings.tie) != (targets > 0)
            return mistakes

        rows = slice(None, None, (self.run.rows - 1) // _MOST_ROWS_FOR_MAP + 1)
        wrong = self._mean_over_rows(plot, x, y, held, rows, is_wrong)
        _shade(plot, wrong, wrong == 0)
        solved = (wrong[::2] == 0) & (wrong[1::2] == 0)
        ticked = solved.copy()
        if plot.look.has_tints and np.count_nonzero(solved) > 30:
            ticked[1::2] = ticked[:, np.arange(plot.width) % 4 > 0] = False
        plot.codes[ticked], plot.inks[ticked] = plot.code("✓"), Ink.BEST
        whose = "all right" if rows.step == 1 else f"1 row in {rows.step}: all right"
        legend: list[list[Span]] = [[("✓", Ink.BEST), (f" {whose}", Ink.MUTED)]] * bool((wrong == 0).any())
        if (step := self.experiment.step) is not None:
            sample = self._design(step.x[None, :])
            (a, b), rest = two_columns(sample[:, self.shown])[0].tolist(), float(sample[0] @ held)
            if ends := Slope(a * x.span, b * y.span, a * x.low + b * y.low + rest).zero_line():
                strokes.draw_path(plot, ends, Ink.PINNED)
                legend.append([("─", Ink.PINNED), (f" row {step.row} flips", Ink.MUTED)])
        return legend


def _draw_path(plot: Grid, x: Axis, y: Axis, earlier: Floats, recent: Floats) -> None:
    """The last moves are bright. The rest is a faint outline, or a long run would be one tangle."""

    def on_plot(path: Floats) -> list[Point]:
        return list(zip(x.share(path[:, 0]).tolist(), y.share(path[:, 1]).tolist(), strict=True))

    if len(earlier) > _MOST_EARLIER_STROKES:
        # The first moves are the longest, so more of them are kept.
        earlier = earlier[np.unique(np.geomspace(1, len(earlier), _MOST_EARLIER_STROKES).round().astype(np.intp) - 1)]
    is_star = plot.codes == plot.code("★")
    for path, ink, stand_in in ((earlier, Ink.TEXT, ":"), (recent, Ink.CHANGED, "o")):
        for start, end in pairwise(on_plot(path)):
            if ends := clipped(start, end):
                strokes.stamp(plot, strokes.ray_dots(*ends, plot.width, plot.height), ink, stand_in)
    plot.codes[is_star], plot.inks[is_star] = plot.code("★"), Ink.BEST
    for place, mark in ((on_plot(earlier)[0], "○"), (on_plot(recent)[-1], "◉")):
        if is_inside(place):
            plot.text(*cell_of(place, plot.width, plot.height), mark, Ink.STRONG)


def _shade(plot: Grid, heights: Floats, is_solved: Bools | None = None) -> None:
    """`heights` has two rows for each row of cells."""
    shares = heights / (heights.max() or 1)
    if not plot.look.has_tints:
        glyphs = np.array([plot.code(glyph) for glyph in SHADES])
        plot.codes[:] = glyphs[np.minimum(shares[::2] * len(SHADES), len(SHADES) - 1).astype(np.intp)]
        plot.inks[:] = Ink.FAINT
        return
    levels = np.minimum(shares * HEAT_LEVELS, HEAT_LEVELS - 1).astype(np.uint8)
    if is_solved is not None:
        levels[is_solved] = Paper.SOLUTION - Paper.HEAT
    plot.paint_halves(levels + int(Paper.HEAT))


def _colour_bar(look: Look, measure: str) -> list[Span]:
    if not look.has_tints:
        return [(f"denser: more {measure}", Ink.MUTED)]
    steps = [("█", cast(Ink, Ink.HEAT + level)) for level in range(0, HEAT_LEVELS, 3)]
    return [("less ", Ink.MUTED), *steps, (f" more {measure}", Ink.MUTED)]
