"""One neuron: a set of weights, with its numbers in each kind of unit, and what it gets right."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.exact.inputs import Ratios
from perceptron_tui.learning.models.classifier import DOUBT, Classifier
from perceptron_tui.learning.models.predictor import Predictor, two_scores
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import positive_side


class Line(Predictor):
    """The loop's weights and bias, each to be divided by `divisor`."""

    kind = "neuron"

    def __init__(self, setup: Setup, counts: Floats, bias_count: float, divisor: int = 1) -> None:
        if setup.zero:
            # In floats a weight is zero if it can add no more than rounding noise to any sum.
            # The first row usually shows that none is, which spares a pass over the data.
            if not (np.abs(counts * setup.inputs.counts[:1]) > setup.zero).all():
                reach = setup.inputs.reach
                counts = np.where((np.abs(counts) * reach > setup.zero) | (reach == 0), counts, 0.0)
            bias_count = bias_count if abs(bias_count) > setup.zero else 0.0
        self.setup, self.divisor = setup, divisor
        self._held_counts, self._held_bias = counts, bias_count
        """As the loop holds them, which in a few runs is as fractions."""
        self.counts: Floats = counts.astype(np.float64, copy=False)
        self.bias_count = float(bias_count)

    @property
    def weights(self) -> Floats:
        """In the units of the arithmetic, which are the scaled ones if there is scaling."""
        return self._in_units(self.setup.units.to_weights)

    @property
    def bias(self) -> float:
        return self.setup.units.sum_of(self.bias_count) / self.divisor

    @property
    def written(self) -> list[float]:
        return self.setup.settings.as_written(self.weights.tolist(), self.bias)

    @property
    def lines(self) -> list[Line]:
        return [self]

    def same_as(self, other: Predictor) -> bool:
        if not isinstance(other, Line):
            return False
        is_alike = (self.setup, self._held_bias, self.divisor) == (other.setup, other._held_bias, other.divisor)
        return is_alike and np.array_equal(self._held_counts, other._held_counts)

    @property
    def user_weights(self) -> Floats:
        return self._in_units(self.setup.units.to_user_weights)

    @property
    def user_bias(self) -> float:
        return self.bias if self.setup.settings.scale == "none" else self.classifier.bias

    def _in_units(self, ratios: Ratios) -> Floats:
        """Adding 0 turns -0 into 0."""
        weights = ratios.times(self.counts)
        return (weights if self.divisor == 1 else weights / self.divisor) + 0.0

    @cached_property
    def classifier(self) -> Classifier:
        settings = self.setup.settings
        bias = self.bias if settings.scale == "none" else float(self._fractions()[-1])
        return Classifier(self.user_weights, bias, self._fractions, settings.lift, settings.tie, self.setup.zero)

    def _fractions(self) -> list[Fraction]:
        units, columns = self.setup.units, self.setup.inputs.measures.columns
        unit = units.dot_unit / self.divisor
        weights = [Fraction(c) * unit / each.step for c, each in zip(self._held_counts.tolist(), columns, strict=True)]
        shift = sum(weight * each.centre for weight, each in zip(weights, columns, strict=True) if each.centre)
        return [*weights, Fraction(self._held_bias) * units.sum_unit / self.divisor - shift]

    @cached_property
    def train_sums(self) -> Floats:
        """In the loop's units, and with the sign that the loop finds."""
        inputs, scale = self.setup.inputs, self.setup.units.scale
        sums: Floats = inputs.counts @ self.counts
        sums *= float(scale)
        sums += self.bias_count
        doubt = DOUBT * (scale * float(inputs.reach @ np.abs(self.counts)) + abs(self.bias_count))
        if doubt and len(doubtful := np.flatnonzero(np.abs(sums) <= doubt + self.setup.zero)):
            # A matrix product rounds in its own way; a running sum adds in the loop's order.
            products = inputs.samples[doubtful] * self._held_counts
            again = scale * np.cumsum(products, axis=1)[:, -1] + self._held_bias
            sums[doubtful] = np.where(np.abs(again) > self.setup.zero, again, 0.0)
        return sums

    @property
    def train_scores(self) -> Floats:
        return two_scores(self.setup.units.sum_of(self.train_sums) / self.divisor)

    @cached_property
    def train_classes(self) -> Classes:
        return positive_side(self.train_sums, self.setup.settings.tie).view(np.int8)

    def scores(self, X: Floats) -> Floats:
        return self.classifier.scores(X)

    @cached_property
    def error(self) -> float:
        """E over the training rows, for a rule that descends one."""
        measure, targets, sums = self.setup.rule.error, self.setup.dataset.train.targets, self.train_sums
        assert measure is not None
        without_noise = np.where(np.abs(targets - sums) <= self.setup.zero, targets, sums)
        with np.errstate(over="ignore"):
            return float(measure.of_sample(without_noise, targets).sum())
