"""One hidden layer, with the output neurons behind it."""

from functools import cached_property

import numpy as np

from perceptron_tui.learning.activations import Activation
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor, total_error
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import positive_side


class HiddenLayer:
    """Its weights are in the units of `setup`. Without an activation, its units are steps, and exact."""

    def __init__(self, setup: Setup, weights: Floats, biases: Floats, activation: Activation | None) -> None:
        self.setup, self.weights, self.biases, self.activation = setup, weights, biases, activation
        self._latest: tuple[Floats, Floats] | None = None

    @cached_property
    def lines(self) -> list[Line]:
        return [Line(self.setup, own, bias) for own, bias in zip(self.weights, self.biases.tolist(), strict=True)]

    def sums(self, X: Floats) -> Floats:
        """Rows × units, for rows in the user's units."""
        if self.activation is None:
            return np.column_stack([line.classifier.sums(X) for line in self.lines])
        return self._sums_of(self.setup.inputs.of(X, self.setup.settings.lift))

    def _sums_of(self, inputs: Floats) -> Floats:
        sums: Floats = inputs @ self.weights.T + self.biases
        return sums

    def activated(self, sums: Floats) -> Floats:
        if self.activation is None:
            return positive_side(sums, self.setup.settings.tie).astype(np.float64)
        outputs: Floats = self.activation.output(sums)
        return outputs

    def outputs(self, X: Floats) -> Floats:
        """The latest are kept, since a plot asks about the same rows at every frame."""
        if self._latest is None or self._latest[0] is not X:
            self._latest = X, self.activated(self.sums(X))
        return self._latest[1]

    @cached_property
    def train_outputs(self) -> Floats:
        if self.activation is None:
            return self.activated(np.column_stack([line.train_sums for line in self.lines]))
        return self.activated(self._sums_of(self.setup.inputs.counts))

    def same_as(self, other: HiddenLayer) -> bool:
        is_alike = np.array_equal(self.weights, other.weights) and np.array_equal(self.biases, other.biases)
        return self.setup is other.setup and is_alike


class Behind(Predictor):
    """Any model, with the hidden layer's outputs as its rows."""

    kind = "network"

    def __init__(self, setup: Setup, hidden: HiddenLayer, output: Predictor) -> None:
        self.setup, self.hidden, self.output = setup, hidden, output

    def scores(self, X: Floats) -> Floats:
        return self.output.scores(self.hidden.activated(self.hidden.sums(X)))

    def survey(self, points: Floats, shape: tuple[int, int]) -> Floats | None:
        return self.output.survey(self.hidden.outputs(points), shape)

    @cached_property
    def train_scores(self) -> Floats:
        if self.hidden.activation is None:
            return self.output.train_scores  # its training rows are the step units' outputs
        return self.output.scores(self.hidden.train_outputs)

    def same_as(self, other: Predictor) -> bool:
        return isinstance(other, Behind) and self.hidden.same_as(other.hidden) and self.output.same_as(other.output)


class Network(Behind):
    output: Line | Layer

    @property
    def lines(self) -> list[Line]:
        return self.output.lines

    @property
    def written(self) -> list[float]:
        return [value for line in (*self.hidden.lines, *self.lines) for value in line.written]

    @property
    def user_weights(self) -> Floats:
        return self.output.user_weights

    @property
    def user_bias(self) -> float | Floats:
        return self.output.user_bias

    @cached_property
    def error(self) -> float:
        return total_error(self.setup, self.train_scores)
