"""How rows of any number of features are laid on a plane, so that the picture agrees with the sums."""

from copy import copy
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.learning.lifts import factor_pairs
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import positive_side
from perceptron_tui.plotting.geometry import Axis, Point, Slope, centres, is_inside

_EMPTY_AXIS = Axis(-5.5, 5.5)
_LANES, _MANY_LANES = (0.38, 0.62), (0.25, 0.75)
"""The lowest and the highest, on a number line."""


class Kind(Enum):
    NUMBER_LINE = auto()
    PLANE = auto()
    EXACT = auto()
    """One feature across, and upwards the rest of the sum: the boundary is then exactly a line."""
    LEAD = auto()
    """A lane for each class, and upwards each row's own score minus its best rival's: above 0 it is right."""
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


def _weights_of(model: Predictor) -> Floats:
    assert isinstance(model, Line), "the exact view is of one line"
    return model.weights


class Projection:
    """`across` and `up` are features by index; without `up`, more than two features get the exact view."""

    shades_outputs = True
    """Whether a line with a smooth output is shaded by it, and not in two flat tints."""

    def __init__(self, run: Run, across: int | None = None, up: int | None = None) -> None:
        self.run, dataset = run, run.dataset
        features = len(dataset.inputs)
        self.across = first_across(run) if across is None else across % features
        self.up = (self.across + 1) % features if up is None or up % features == self.across else up % features
        many = Kind.PAIR if up is not None else Kind.EXACT if run.is_one_line else Kind.LEAD
        self.kind = {1: Kind.NUMBER_LINE, 2: Kind.PLANE}.get(features, many)
        self.classes = np.concatenate([dataset.train.classes, dataset.test.classes])
        self._across = self._column(self.across)
        self.x = self._axis(self.across)
        self.y = self._axis(self.up)
        """In the exact view it holds for no weights, until `fitted_to` has been asked."""
        self._heights: tuple[Floats, Floats] | None = None
        if self.kind is Kind.EXACT:
            self._inputs = run.inputs.values, run.inputs.of(dataset.test.X, run.settings.lift)

    def with_axes(self, x: Axis, y: Axis) -> Projection:
        other = copy(self)
        other.x, other.y = x, y
        return other

    @property
    def follows_the_model(self) -> bool:
        """Whether the points move as the weights do."""
        return self.kind in (Kind.EXACT, Kind.LEAD)

    def fitted_to(self, model: Predictor) -> Projection:
        """In the exact view the points move with the weights, and the axis upwards follows them."""
        if self.kind is not Kind.EXACT or not len(heights := self._heights_under(model)):
            return self
        return self.with_axes(self.x, Axis.around(float(heights.min()), float(heights.max()), 0.04).rounded_outwards())

    @property
    def shares_units(self) -> bool:
        """Whether to draw both axes to one scale. Tables do not state their units, so like ranges must do.

        Regions have no arrow to keep at a right angle, and need all the room that they can get.
        """
        if not self.run.is_one_line:
            return False
        is_plane = self.kind in (Kind.PLANE, Kind.PAIR) and not (self.x.categories or self.y.categories)
        return is_plane and 1 / 2 < self.x.span / self.y.span < 3

    @property
    def origin(self) -> Point | None:
        """As u and v, where the line must pass through it."""
        if self.kind is not Kind.PLANE or self.run.settings.bias != "none":
            return None
        return -self.x.low / self.x.span, -self.y.low / self.y.span

    def arrow_start(self, slope: Slope) -> Point | None:
        """Where w stands on the line, if that is in view."""
        if not (ends := slope.zero_line()):
            return None
        middle = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
        return self.origin if self.origin and is_inside(self.origin) else middle

    def fits_within(self, x: Axis, y: Axis) -> bool:
        origin = [0.0] * (self.run.settings.bias == "none")
        return x.holds(np.append(self._across, origin)) and y.holds(np.append(self._column(self.up), origin))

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

    def _direction(self, weights: Floats) -> tuple[Floats, float]:
        """The unit vector that is drawn upwards, and the length of the weights along it."""
        rest = weights.copy()
        rest[self.across] = 0
        if not (size := np.abs(rest).max()):
            rest[self.up] = 1
            return rest, 0.0
        length = float(np.linalg.norm(rest / size) * size)
        return rest / length, length

    def names(self, model: Predictor) -> tuple[str, str]:
        features = self.run.dataset.inputs
        if self.kind is not Kind.EXACT:
            return features[self.across], features[self.up]
        scaled = ", scaled" * (self.run.settings.scale != "none")
        if not self._direction(_weights_of(model))[1]:
            return features[self.across], f"{features[self.up]}, centred{scaled}"
        return features[self.across], f"the other {self.run.width - 1} along w, centred{scaled}"

    def positions(self, model: Predictor) -> tuple[Floats, Floats]:
        """u and v of the training rows and then the test rows. Only the exact view depends on the weights."""
        u = self.x.share(self._across)
        if self.kind is Kind.NUMBER_LINE:
            count = len(self.run.dataset.about.classes)
            return u, np.linspace(*(_LANES if count == 2 else _MANY_LANES), count)[self.classes]
        return u, self.y.share(self._heights_under(model) if self.kind is Kind.EXACT else self._column(self.up))

    def _heights_under(self, model: Predictor) -> Floats:
        """Measured from the mean, so that the cloud stays in the middle as it turns."""
        weights = _weights_of(model)
        if self._heights is None or not np.array_equal(self._heights[0], weights):
            direction = self._direction(weights)[0]
            heights = np.concatenate([inputs @ direction for inputs in self._inputs])
            self._heights = weights, heights - direction @ self._mean
        return self._heights[1]

    def is_shaded(self, model: Predictor) -> bool:
        return self.shades_outputs and isinstance(model, Line) and model.setup.has_outputs

    def can_show(self, setup: Setup) -> bool:
        """Whether a boundary from that run, other than the one that the points follow, would be true here."""
        return self.kind in (Kind.NUMBER_LINE, Kind.PLANE) and setup.dataset.inputs == self.run.dataset.inputs

    def slope(self, boundary: Boundary) -> Slope | None:
        """The sum over the plot, where it is flat and not curved."""
        if self.kind in (Kind.PAIR, Kind.LEAD) or (
            boundary.setup.settings.lift != "none" and self.kind is not Kind.EXACT
        ):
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
