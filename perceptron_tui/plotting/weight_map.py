"""What weight space holds: the path of two weights over a map of the error, with the others held as they are now."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.ties import positive_side
from perceptron_tui.notation import number
from perceptron_tui.plotting.geometry import Axis, Point, Slope, centres
from perceptron_tui.plotting.weight_path import WeightPath, drawable, two_columns

_MOST_ROWS_FOR_MAP = 600
_MOST_ROWS_FOR_ERROR_MAP = 200
_LARGEST_ERROR_SHADED = 1e100


class Surface(NamedTuple):
    """A value for each place of a grid."""

    values: Floats
    """E, or else how many training rows are wrong."""
    heights: Floats
    """The same on a scale for shading, from 0 up."""
    stride: int = 1
    """One row in so many was tried."""
    lowest: Point | None = None
    """The bottom of a bowl, as u and v."""


class WeightMap:
    """`across` and `up` index the weights that learn; by default they are the first two that are not a bias."""

    def __init__(self, experiment: Experiment, across: int = 0, up: int = 1) -> None:
        self.experiment, self.run = experiment, experiment.run
        settings = self.run.settings
        self._names = settings.weight_names(self.run.width)
        has_bias = settings.bias != "none"
        free = [*range(has_bias, len(self._names)), *[0] * settings.learns_bias]
        first, second = free[across % len(free)], free[up % len(free)]
        self._shown = [first, second if second != first else free[(up + 1) % len(free)]][: len(free)]
        self.is_plane = len(self._shown) == 2
        self.is_slice = len(self._names) > len(self._shown)
        self.axis_names = self._names[self._shown[0]], self._names[self._shown[-1]]
        self.path = WeightPath(experiment, self._shown)
        self._is_bowl = self.run.rule.error is not None and self.run.rule.error.is_quadratic
        self._surface: tuple[object, Surface] | None = None

    def _design(self, inputs: Floats) -> Floats:
        """Inputs with a column for the bias, in the order in which the weights are written."""
        constant = self.run.settings.as_written((), 1.0)
        return np.column_stack([np.tile(constant, (len(inputs), 1)), inputs])

    @cached_property
    def _shown_columns(self) -> Floats:
        return two_columns(self._design(self.run.inputs.values)[:, self._shown])

    @cached_property
    def _home(self) -> tuple[Floats, Floats]:
        """The corners of the region that is shown until the path leaves it."""
        places = self.path.preview
        if self._is_bowl:
            best = np.linalg.lstsq(self._design(self.run.inputs.values), self.run.dataset.train.targets)[0]
            goal = two_columns(drawable(best)[None, self._shown])
            is_near = np.linalg.norm(places - goal, axis=1) <= 3 * np.linalg.norm(places[0] - goal)
            places = np.vstack([places[is_near], goal])
        else:
            places = np.vstack([places, [0, 0]])
        least, most = places.min(axis=0), places.max(axis=0)
        padding = 0.3 * (float((most - least).max()) or float(np.abs(most).max()) or 1.0)
        return least - padding, most + padding

    def axes(self, path: Floats) -> tuple[Axis, Axis]:
        least, most = self._home
        middle, half = (least + most) / 2, (most - least) / 2
        growth = 2.0 ** np.ceil(np.log2(max(float((np.abs(path - middle) / half).max()), 1)))
        x, y = (Axis(float(m - h), float(m + h)) for m, h in zip(middle, half * growth, strict=True))
        return x, y

    @property
    def _held(self) -> Floats:
        """The weights as they are now, with 0 for the two on show."""
        held = np.array(self.experiment.line.written)
        held[self._shown] = 0
        return held

    @property
    def title(self) -> str:
        held = self._held
        others = [index for index in range(len(held)) if index not in self._shown]
        fixed = ", ".join(f"{self._names[index]} = {number(held[index], 3)}" for index in others)
        where = f", other {len(others)} as now" if len(others) > 2 else f" at {fixed}" * bool(others)
        return f"weight {'slice' if others else 'space'}{where}{', scaled' * (self.run.settings.scale != 'none')}"

    def surface(self, x: Axis, y: Axis, width: int, height: int) -> Surface:
        key = x, y, width, height, self._held.tobytes()
        if self._surface is None or self._surface[0] != key:
            measure = self._bowl if self._is_bowl else self._errors if self.run.rule.error else self._mistakes
            self._surface = key, measure(x, y, *centres(width, height))
        return self._surface[1]

    def flip_line(self, x: Axis, y: Axis) -> tuple[Point, Point] | None:
        """Where the latest step's sample turns from right to wrong, on a map of mistakes."""
        if self.run.rule.error or (step := self.experiment.step) is None:
            return None
        sample = self._design(step.x[None, :])
        (a, b), rest = two_columns(sample[:, self._shown])[0].tolist(), float(sample[0] @ self._held)
        return Slope(a * x.span, b * y.span, a * x.low + b * y.low + rest).zero_line()

    def _sums_without_shown(self, rows: slice) -> Floats:
        weights, bias = self.run.settings.from_written(self._held.tolist())
        sums: Floats = self.run.inputs.values[rows] @ np.array(weights) + bias
        return sums

    def _bowl(self, x: Axis, y: Axis, u: Floats, v: Floats) -> Surface:
        columns, gaps = self._shown_columns, self.run.dataset.train.targets - self._sums_without_shown(slice(None))
        gram = columns.T @ columns
        lowest = drawable(np.linalg.lstsq(gram, columns.T @ gaps)[0])
        across, up = x.low + u * x.span - lowest[0], y.low + v * y.span - lowest[1]
        size = max(x.span, np.abs(across).max(), np.abs(up).max())
        across, up = across / size, up / size
        # The root of the height above the bottom spaces the rings evenly.
        heights = np.sqrt(np.maximum(gram[0, 0] * across**2 + 2 * gram[0, 1] * across * up + gram[1, 1] * up**2, 0))
        with np.errstate(over="ignore"):
            errors = 0.5 * (np.sum((gaps - columns @ lowest) ** 2) + (size * heights) ** 2)
        return Surface(errors, heights, lowest=(float(x.share(lowest[0])), float(y.share(lowest[1]))))

    def _errors(self, x: Axis, y: Axis, u: Floats, v: Floats) -> Surface:
        assert self.run.rule.error is not None
        stride = (self.run.rows - 1) // _MOST_ROWS_FOR_ERROR_MAP + 1
        means = self._mean_over_rows(x.low + u * x.span, y.low + v * y.span, stride, self.run.rule.error.of_sample)
        means = np.minimum(means, _LARGEST_ERROR_SHADED)
        return Surface(means * self.run.rows, np.sqrt(means - means.min()), stride)

    def _mistakes(self, x: Axis, y: Axis, u: Floats, v: Floats) -> Surface:
        def is_wrong(sums: Floats, targets: Floats) -> Floats:
            mistakes: Floats = positive_side(sums, self.run.settings.tie) != (targets > 0)
            return mistakes

        stride = (self.run.rows - 1) // _MOST_ROWS_FOR_MAP + 1
        shares = self._mean_over_rows(x.low + u * x.span, y.low + v * y.span, stride, is_wrong)
        return Surface(shares * self.run.rows, shares, stride)

    def _mean_over_rows(
        self, across: Floats, ups: Floats, stride: int, measure: Callable[[Floats, Floats], Floats]
    ) -> Floats:
        """For the weights of each place, the mean of what `measure` makes of the rows' sums and targets."""
        rows = slice(None, None, stride)
        columns, targets = self._shown_columns[rows], self.run.dataset.train.targets[rows]
        level = across.T * columns[:, 0] + self._sums_without_shown(rows)
        return np.array([measure(level + up * columns[:, 1], targets).mean(axis=1) for up in ups[:, 0]])
