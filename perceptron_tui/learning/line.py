"""One set of weights within a run: its numbers in each kind of unit, and what it gets right."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.learning.classifier import DOUBT, Classifier, positive_side

if TYPE_CHECKING:
    from perceptron_tui.learning.run import Run


class Confusion(NamedTuple):
    true_positive: int
    false_negative: int
    false_positive: int
    true_negative: int

    @classmethod
    def of(cls, predicted: Bools, targets: Floats) -> Confusion:
        actual = targets > 0
        hits, called, positives = (int(np.count_nonzero(m)) for m in (predicted & actual, predicted, actual))
        return cls(hits, positives - hits, called - hits, len(actual) - positives - called + hits)

    @property
    def rows(self) -> int:
        return sum(self)

    @property
    def wrong(self) -> int:
        return self.false_negative + self.false_positive

    @property
    def accuracy(self) -> float | None:
        return (self.rows - self.wrong) / self.rows if self.rows else None


class Line:
    """The kernel's weights and bias, each to be divided by `divisor`."""

    def __init__(self, run: Run, counts: Floats, bias_count: float, divisor: int = 1) -> None:
        if run.zero:
            # A delta rule's weight is zero if it can add no more than rounding noise to any sum.
            # The first row usually shows that none is, which spares a pass over the data.
            if not (np.abs(counts * run.inputs.counts[:1]) > run.zero).all():
                reach = run.inputs.reach
                counts = np.where((np.abs(counts) * reach > run.zero) | (reach == 0), counts, 0.0)
            bias_count = bias_count if abs(bias_count) > run.zero else 0.0
        self.run, self.divisor = run, divisor
        self._held_counts, self._held_bias = counts, bias_count
        """As the kernel holds them, which in a few runs is as fractions."""
        self.counts: Floats = counts.astype(np.float64, copy=False)
        self.bias_count = float(bias_count)

    @property
    def weights(self) -> Floats:
        """In the units of the arithmetic, which are the scaled ones if there is scaling."""
        return self.run.units.to_weights.times(self.counts) / self.divisor + 0.0

    @property
    def bias(self) -> float:
        return self.run.units.sum_of(self.bias_count) / self.divisor

    @property
    def written(self) -> list[float]:
        return self.run.settings.as_written(self.weights.tolist(), self.bias)

    def same_as(self, other: Line) -> bool:
        is_alike = (self.run, self._held_bias, self.divisor) == (other.run, other._held_bias, other.divisor)
        return is_alike and np.array_equal(self._held_counts, other._held_counts)

    @cached_property
    def classifier(self) -> Classifier:
        run, settings = self.run, self.run.settings
        weights = run.units.to_user_weights.times(self.counts) / self.divisor + 0.0
        bias = self.bias if settings.scale == "none" else float(self._fractions()[-1])
        return Classifier(weights, bias, self._fractions, settings.lift, settings.tie, run.zero)

    def _fractions(self) -> list[Fraction]:
        units, columns = self.run.units, self.run.inputs.measures.columns
        unit = units.dot_unit / self.divisor
        weights = [Fraction(c) * unit / each.step for c, each in zip(self._held_counts.tolist(), columns, strict=True)]
        shift = sum(weight * each.centre for weight, each in zip(weights, columns, strict=True) if each.centre)
        return [*weights, Fraction(self._held_bias) * units.sum_unit / self.divisor - shift]

    @cached_property
    def train_sums(self) -> Floats:
        """In the kernel's units, and with the sign that the kernel finds."""
        inputs, scale = self.run.inputs, self.run.units.scale
        sums: Floats = inputs.counts @ self.counts
        sums *= float(scale)
        sums += self.bias_count
        doubt = DOUBT * (scale * float(inputs.reach @ np.abs(self.counts)) + abs(self.bias_count))
        if doubt and len(doubtful := np.flatnonzero(np.abs(sums) <= doubt + self.run.zero)):
            # A matrix product rounds in its own way; a running sum adds in the kernel's order.
            products = inputs.samples[doubtful] * self._held_counts
            again = scale * np.cumsum(products, axis=1)[:, -1] + self._held_bias
            sums[doubtful] = np.where(np.abs(again) > self.run.zero, again, 0.0)
        return sums

    @cached_property
    def train_positive(self) -> Bools:
        return positive_side(self.train_sums, self.run.settings.tie)

    @cached_property
    def test_positive(self) -> Bools:
        X = self.run.dataset.test.X
        return self.classifier.is_positive(X) if len(X) else np.zeros(0, np.bool_)

    @cached_property
    def train(self) -> Confusion:
        return Confusion.of(self.train_positive, self.run.dataset.train.targets)

    @cached_property
    def test(self) -> Confusion:
        return Confusion.of(self.test_positive, self.run.dataset.test.targets)

    @property
    def wrong_count(self) -> int:
        return self.train.wrong

    @cached_property
    def squared_error(self) -> float:
        """E = ½Σ(t - sum)² over the training rows. Meaningful for the delta rules."""
        residuals = self.run.dataset.train.targets - self.train_sums
        residuals[np.abs(residuals) <= self.run.zero] = 0
        return float(np.vdot(residuals, residuals)) / 2
