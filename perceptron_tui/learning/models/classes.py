"""A neuron for each class. The top score is the prediction."""

from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.classifier import ClassifierSet, distinct_rows
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor, total_error
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import levelled


class Layer(Predictor):
    """From the loop's vector: each class's weights in turn, and then their biases."""

    kind = "classes"
    bias_count = 0.0
    """As in a state, since the biases are among the counts."""

    def __init__(self, setup: Setup, counts: Floats, divisor: int = 1) -> None:
        self.setup, self.counts, self.divisor = setup, counts, divisor
        self._weight_counts = counts[: -setup.neurons].reshape(setup.neurons, -1)
        self._bias_counts = counts[-setup.neurons :]

    @cached_property
    def lines(self) -> list[Line]:
        """Each class's own weights."""
        neurons = zip(self._weight_counts, self._bias_counts.tolist(), strict=True)
        return [Line(self.setup, weights, bias, self.divisor) for weights, bias in neurons]

    @property
    def written(self) -> list[float]:
        return [value for line in self.lines for value in line.written]

    @property
    def user_weights(self) -> Floats:
        return np.array([line.user_weights for line in self.lines])

    @property
    def user_bias(self) -> Floats:
        return np.array([line.user_bias for line in self.lines])

    def same_as(self, other: Predictor) -> bool:
        if not isinstance(other, Layer):
            return False
        return (self.setup, self.divisor) == (other.setup, other.divisor) and np.array_equal(self.counts, other.counts)

    @cached_property
    def classifier(self) -> ClassifierSet:
        return ClassifierSet([line.classifier for line in self.lines], self.setup.settings.class_tie)

    def scores(self, X: Floats) -> Floats:
        return self.classifier.scores(X)

    @cached_property
    def train_sums(self) -> Floats:
        """Rows × classes in the loop's units, where they are exact."""
        kept, copies = distinct_rows(self._weight_counts.astype(np.float64))
        products = self.setup.inputs.samples @ self._weight_counts[kept].T
        sums: Floats = self.setup.units.scale * products[:, copies] + self._bias_counts
        return sums

    @cached_property
    def train_scores(self) -> Floats:
        sums = levelled(self.train_sums, self.setup.zero).astype(np.float64, copy=False)
        return self.setup.units.sum_of(sums) / self.divisor

    @cached_property
    def error(self) -> float:
        """E over the training rows, for a rule that descends one."""
        return total_error(self.setup, self.train_sums)
