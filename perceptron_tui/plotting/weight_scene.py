"""Weight space: the path of two weights over a map of the error, with the other weights held as they are now."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.state import RUNNING, State
from perceptron_tui.learning.steps import walk
from perceptron_tui.learning.ties import positive_side
from perceptron_tui.notation import number
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.axes import Caption, draw_axes, plot_area
from perceptron_tui.plotting.geometry import Axis, Point, Slope, cell_of, centres, same_scale
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import HEAT_LEVELS, SHADES, Ink, Paper

# The first moves are drawn one by one. After them the path runs through the timeline's checkpoints.
_MOST_MOVES = 300
_MOST_PREVIEW_WORK = 400_000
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
        self._map: tuple[object, Floats] | None = None

    def _design(self, inputs: Floats) -> Floats:
        """Inputs with a column for the bias, in the order in which the weights are written."""
        constant = self.run.settings.as_written((), 1.0)
        return np.column_stack([np.tile(constant, (len(inputs), 1)), inputs])

    @cached_property
    def _shown_columns(self) -> Floats:
        return self._design(self.run.inputs.values)[:, self.shown]

    @cached_property
    def _preview(self) -> tuple[list[int], Floats]:
        """The steps at which the weights first move, and where to."""
        run = self.run.without_keeper() if self.run.keeper.name else self.run
        states, last = [run.start], _MOST_PREVIEW_WORK // (run.width + 10)
        most = min(_MOST_MOVES, last // run.rows + 1) if run.settings.picks_mistakes else _MOST_MOVES
        while len(states) <= most and (state := states[-1]).outcome == RUNNING and state.step < last:
            if run.steps_per_move > 1:
                *_, state = walk(run, state, min(state.step + run.rows, last))
            else:
                *_, state = walk(run, state, last, state.updates + 1)
            states.append(state)
        return [state.step for state in states], self._places(states)

    def _places(self, states: list[State]) -> Floats:
        written = np.array([self.run.line(state).written for state in states]).reshape(len(states), len(self.names))
        return _two_columns(_drawable(written)[:, self.shown])

    def _path(self) -> Floats:
        steps, places = self._preview
        position = self.experiment.position
        later = [state for state in self.experiment.timeline.checkpoints if steps[-1] < state.step < position]
        recent = self._places([*later[:: len(later) // 60 + 1], self.experiment.state])
        return np.vstack([places[: np.searchsorted(steps, position, side="right")], recent])

    @cached_property
    def _home(self) -> tuple[Floats, Floats]:
        """The corners of the region that is shown until the path leaves it."""
        places = self._preview[1]
        if self._is_bowl:
            best = np.linalg.lstsq(self._design(self.run.inputs.values), self.run.dataset.train.targets)[0]
            goal = _two_columns(_drawable(best)[None, self.shown])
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

    def draw(self, grid: Grid) -> Caption:
        if not self.run.rows:
            return Caption("weight space", [])
        path, is_plane = self._path(), len(self.shown) == 2
        x, y = self._axes(path)
        area = plot_area(grid, y if is_plane else None)
        x, y = same_scale(x, y, area.width, area.height)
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
        places: list[Point] = list(zip(x.share(path[:, 0]).tolist(), y.share(path[:, 1]).tolist(), strict=True))
        star = plot.codes == plot.code("★")
        strokes.draw_path(plot, places, Ink.CHANGED, "+" if star.any() else "*")
        plot.codes[star], plot.inks[star] = plot.code("★"), Ink.BEST
        plot.text(*cell_of(places[0], plot.width, plot.height), "○", Ink.STRONG)
        plot.text(*cell_of(places[-1], plot.width, plot.height), "◉", Ink.STRONG)
        ramp = "brighter" if plot.look.theme == "dark" else "darker"
        more = f"{ramp if plot.look.has_tints else 'denser'}: more {'E' if self.run.rule.error else 'wrong'}"
        marks: list[list[Span]] = [
            [("◉", Ink.STRONG), (" now", Ink.MUTED)],
            [("○", Ink.STRONG), (" start", Ink.MUTED)],
        ]
        return Caption(self._title(held), [marks[0], *legend, [(more, Ink.MUTED)], marks[1]])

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
        columns = _two_columns(self._shown_columns)
        gram = columns.T @ columns
        pull = columns.T @ (self.run.dataset.train.targets - self._sums_without_shown(held, slice(None)))
        lowest = _drawable(np.linalg.lstsq(gram, pull)[0])
        u, v = centres(plot.width, plot.height)
        across, up = x.low + u * x.span - lowest[0], y.low + v * y.span - lowest[1]
        size = max(x.span, np.abs(across).max(), np.abs(up).max())
        across, up = across / size, up / size
        # The root of the height above the bottom spaces the rings evenly.
        height = np.sqrt(np.maximum(gram[0, 0] * across**2 + 2 * gram[0, 1] * across * up + gram[1, 1] * up**2, 0))
        _shade(plot, height / (height.max() or 1))
        place = float(x.share(lowest[0])), float(y.share(lowest[1]))
        if not all(0 <= part <= 1 for part in place):
            return [[("least E is out of view", Ink.MUTED)]]
        plot.text(*cell_of(place, plot.width, plot.height), "★", Ink.BEST)
        return [[("★", Ink.BEST), (" least E" + " here" * (len(held) > len(self.shown)), Ink.MUTED)]]

    def _mean_over_rows(
        self, plot: Grid, x: Axis, y: Axis, held: Floats, rows: slice, measure: Callable[[Floats, Floats], Floats]
    ) -> Floats:
        """For the weights of each cell, the mean of what `measure` makes of the rows' sums and targets."""
        key = x, y, plot.codes.shape, held.tobytes()
        if self._map is None or self._map[0] != key:
            columns, targets = _two_columns(self._shown_columns[rows]), self.run.dataset.train.targets[rows]
            u, v = centres(plot.width, plot.height)
            level = (x.low + u.T * x.span) * columns[:, 0] + self._sums_without_shown(held, rows)
            ups = y.low + v[:, 0] * y.span
            self._map = key, np.array([measure(level + up * columns[:, 1], targets).mean(axis=1) for up in ups])
        return self._map[1]

    def _draw_error(self, plot: Grid, x: Axis, y: Axis, held: Floats) -> list[list[Span]]:
        assert self.run.rule.error is not None
        rows = slice(None, None, (self.run.rows - 1) // _MOST_ROWS_FOR_ERROR_MAP + 1)
        errors = self._mean_over_rows(plot, x, y, held, rows, self.run.rule.error.of_sample)
        height = np.sqrt(errors - errors.min())
        _shade(plot, height / (height.max() or 1))
        return [] if rows.step == 1 else [[(f"E of 1 row in {rows.step}", Ink.MUTED)]]

    def _draw_mistakes(self, plot: Grid, x: Axis, y: Axis, held: Floats) -> list[list[Span]]:
        def is_wrong(sums: Floats, targets: Floats) -> Floats:
            mistakes: Floats = positive_side(sums, self.run.settings.tie) != (targets > 0)
            return mistakes

        rows = slice(None, None, (self.run.rows - 1) // _MOST_ROWS_FOR_MAP + 1)
        wrong = self._mean_over_rows(plot, x, y, held, rows, is_wrong)
        _shade(plot, wrong / (wrong.max() or 1))
        solved = wrong == 0
        plot.codes[solved], plot.inks[solved], plot.papers[solved] = plot.code("✓"), Ink.BEST, Paper.SOLUTION
        whose = "all right" if rows.step == 1 else f"1 row in {rows.step}: all right"
        legend: list[list[Span]] = [[("✓", Ink.BEST), (f" {whose}", Ink.MUTED)]] * bool(solved.any())
        if (step := self.experiment.step) is not None:
            sample = self._design(step.x[None, :])
            (a, b), rest = _two_columns(sample[:, self.shown])[0].tolist(), float(sample[0] @ held)
            if ends := Slope(a * x.span, b * y.span, a * x.low + b * y.low + rest).zero_line():
                strokes.draw_path(plot, ends, Ink.PINNED)
                legend.append([("─", Ink.PINNED), (f" row {step.row} flips", Ink.MUTED)])
        return legend


def _drawable(weights: Floats) -> Floats:
    """Within the range where distances can be squared."""
    return np.clip(np.nan_to_num(weights), -1e100, 1e100) * (np.abs(weights) > 1e-100)


def _two_columns(matrix: Floats) -> Floats:
    """A run with one weight is drawn along the middle of the plane."""
    return matrix if matrix.shape[1] == 2 else np.column_stack([matrix, np.zeros(len(matrix))])


def _shade(plot: Grid, shares: Floats) -> None:
    if plot.look.has_tints:
        plot.papers[:] = Paper.HEAT + np.minimum(shares * HEAT_LEVELS, HEAT_LEVELS - 1).astype(np.uint8)
    else:
        glyphs = np.array([plot.code(glyph) for glyph in SHADES])
        plot.codes[:] = glyphs[np.minimum(shares * len(SHADES), len(SHADES) - 1).astype(np.intp)]
        plot.inks[:] = Ink.FAINT
