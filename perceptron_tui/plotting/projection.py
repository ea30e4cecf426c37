"""How rows of any number of features are laid on a plane, so that the picture agrees with the sums."""

from __future__ import annotations

import math
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Bools, Floats, Ints
from perceptron_tui.learning.lifts import factor_pairs
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import positive_side
from perceptron_tui.plotting.geometry import Axis, Slope, centres

_EMPTY_AXIS = Axis(-5.5, 5.5)
_ROWS_IN_BLOCK = 4096
_LANES = 0.38, 0.62


class Kind(Enum):
    NUMBER_LINE = auto()
    PLANE = auto()
    EXACT = auto()
    """One feature across, and upwards the rest of the sum: the boundary is then exactly a line."""
    PAIR = auto()
    """Two features of many, as they are. No line drawn on them would be true."""


class Boundary(NamedTuple):
    """Weights in the units of a run's arithmetic."""

    setup: Setup
    weights: Floats
    bias: float

    @classmethod
    def of(cls, line: Line) -> Boundary:
        return cls(line.setup, line.weights, line.bias)


def first_across(run: Run) -> int:
    """Of many inputs a number goes across, since a category would stack the points in two columns."""
    meanings = run.dataset.about.input_meanings
    return meanings.index(()) if len(meanings) > 2 and () in meanings else 0


class Projection:
    """`across` and `up` are features by index; without `up`, more than two features get the exact view."""

    def __init__(self, run: Run, across: int | None = None, up: int | None = None) -> None:
        self.run, dataset = run, run.dataset
        features = len(dataset.inputs)
        self.across = first_across(run) if across is None else across % features
        self.up = (self.across + 1) % features if up is None or up % features == self.across else up % features
        many = Kind.EXACT if up is None else Kind.PAIR
        self.kind = {1: Kind.NUMBER_LINE, 2: Kind.PLANE}.get(features, many)
        self.classes = np.concatenate([dataset.train.classes, dataset.test.classes])
        self.x = self._axis(self.across)
        self.y = self._axis(self.up)
        self._first_limits = self.x, self.y
        self._u: tuple[Axis, Floats] | None = None
        if self.kind is Kind.EXACT:
            self._inputs = run.inputs.values, run.inputs.of(dataset.test.X, run.settings.lift)
            reach = max(map(self._reach, self._inputs))
            self.y = Axis.around(-reach, reach, 0.04)

    def hold_still(self, earlier: Projection) -> None:
        """Keep the limits from before the edits, or else the latest ones, unless a point lies beyond them."""
        if (earlier.kind, earlier.across, earlier.up) == (
            self.kind,
            self.across,
            self.up,
        ) and self.kind is not Kind.EXACT:
            self._first_limits = earlier._first_limits
            for place, (name, feature) in enumerate((("x", self.across), ("y", self.up))):
                values = np.append(self._column(feature), [0.0] * (self.run.settings.bias == "none"))
                choices = self._first_limits[place], getattr(earlier, name)
                fitting = (axis for axis in choices if np.all((values >= axis.low) & (values <= axis.high)))
                setattr(self, name, next(fitting, getattr(self, name)))

    def is_flattened(self, rows: Ints, height: int) -> bool:
        """Whether one feature in much larger units has squeezed the points, which lie in these rows, into a band."""
        is_unscaled = self.kind is Kind.EXACT and self.run.settings.scale == "none"
        return is_unscaled and self.run.rows > 20 and 4 * (int(np.ptp(rows)) + 1) <= height and self._is_lopsided

    @cached_property
    def _is_lopsided(self) -> bool:
        spreads = self.run.inputs.values[:: self.run.rows // 500 + 1].std(axis=0)
        return bool(spreads.max() > 10 * np.median(spreads))

    def _column(self, feature: int) -> Floats:
        return np.concatenate([self.run.dataset.train.X[:, feature], self.run.dataset.test.X[:, feature]])

    def _axis(self, feature: int) -> Axis:
        if categories := self.run.dataset.about.input_meanings[feature]:
            return Axis.around(0, 1, 0.25)._replace(categories=categories)
        if not len(values := self._column(feature)):
            return _EMPTY_AXIS
        least, most = float(values.min()), float(values.max())
        if self.run.settings.bias == "none":
            least, most = min(least, 0), max(most, 0)
        return Axis.around(least, most, 0.25 if len(values) <= 8 else 0.08)

    @cached_property
    def _mean(self) -> Floats:
        values = self.run.inputs.values
        return np.ones(len(values)) @ values / max(len(values), 1)

    def _reach(self, inputs: Floats) -> float:
        """How far from their mean the inputs other than the one across can be. No height can be greater."""
        squares = [0.0]
        for start in range(0, len(inputs), _ROWS_IN_BLOCK):
            rest = inputs[start : start + _ROWS_IN_BLOCK] - self._mean
            rest[:, self.across] = 0
            squares.append(float(np.einsum("ij,ij->i", rest, rest).max()))
        return math.sqrt(max(squares))

    def _direction(self, weights: Floats) -> tuple[Floats, float]:
        """The unit vector that is drawn upwards, and the length of the weights along it."""
        rest = weights.copy()
        rest[self.across] = 0
        if not (size := np.abs(rest).max()):
            rest[self.up] = 1
            return rest, 0.0
        length = float(np.linalg.norm(rest / size) * size)
        return rest / length, length

    def names(self, weights: Floats) -> tuple[str, str]:
        features = self.run.dataset.inputs
        if self.kind is not Kind.EXACT:
            return features[self.across], features[self.up]
        scaled = ", scaled" * (self.run.settings.scale != "none")
        if not self._direction(weights)[1]:
            return features[self.across], f"{features[self.up]}, centred{scaled}"
        return features[self.across], f"the other {self.run.width - 1} along w, centred{scaled}"

    def positions(self, weights: Floats) -> tuple[Floats, Floats]:
        """u and v of the training rows and then the test rows. Only the exact view depends on the weights."""
        if self._u is None or self._u[0] != self.x:
            self._u = self.x, self.x.share(self._column(self.across))
        if self.kind is Kind.NUMBER_LINE:
            return self._u[1], np.where(self.classes, _LANES[1], _LANES[0])
        if self.kind is not Kind.EXACT:
            return self._u[1], self.y.share(self._column(self.up))
        # Measuring heights from the mean lets the fixed limits be tight.
        direction = self._direction(weights)[0]
        heights = np.concatenate([inputs @ direction for inputs in self._inputs])
        return self._u[1], self.y.share(heights - direction @ self._mean)

    def can_show(self, setup: Setup) -> bool:
        """Whether a boundary from that run, other than the one that the points follow, would be true here."""
        return self.kind in (Kind.NUMBER_LINE, Kind.PLANE) and setup.dataset.inputs == self.run.dataset.inputs

    def slope(self, boundary: Boundary) -> Slope | None:
        """The sum over the plot, where it is flat and not curved."""
        if self.kind is Kind.PAIR or (boundary.setup.settings.lift != "none" and self.kind is not Kind.EXACT):
            return None
        centre, factor = boundary.setup.inputs.scaling

        def along(feature: int, axis: Axis) -> tuple[float, float]:
            weight = float(boundary.weights[feature] * factor[feature])
            return weight * axis.span, weight * float(axis.low - centre[feature])

        along_u, level = along(self.across, self.x)
        along_v, lift = along(self.up, self.y) if self.kind is Kind.PLANE else (0.0, 0.0)
        if self.kind is Kind.EXACT:
            direction, length = self._direction(boundary.weights)
            along_v, lift = length * self.y.span, length * (self.y.low + float(direction @ self._mean))
        return Slope(along_u, along_v, level + lift + boundary.bias)

    def points(self, width: int, height: int) -> Floats:
        """The input at the centre of each cell of a grid, row by row. For one or two features."""
        return np.column_stack(
            [np.broadcast_to(each, (height, width)).ravel() for each in self._on_grid(width, height)]
        )

    def _on_grid(self, width: int, height: int) -> list[Floats]:
        u, v = centres(width, height)
        axes = {self.up: self.y.low + v * self.y.span, self.across: self.x.low + u * self.x.span}
        return [axes[feature] for feature in sorted(axes)]

    def sums(self, boundary: Boundary, width: int, height: int) -> Floats:
        """On a grid of that size."""
        if (slope := self.slope(boundary)) is not None:
            return slope.on_cells(width, height)
        centre, factor = boundary.setup.inputs.scaling
        weights = boundary.weights * factor
        terms = self._on_grid(width, height)
        terms += [terms[i] * terms[j] for i, j in factor_pairs(boundary.setup.settings.lift, len(terms))]
        sums = np.full((height, width), boundary.bias - weights @ centre)
        for weight, term in zip(weights, terms, strict=True):
            sums += weight * term
        return sums

    def region(self, boundary: Boundary, width: int, height: int) -> Bools:
        """Where the boundary's sum is positive."""
        return positive_side(self.sums(boundary, width, height), boundary.setup.settings.tie)
