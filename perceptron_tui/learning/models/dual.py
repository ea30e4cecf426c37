"""The dual form: a weight α·d for each training row, and a kernel in the place of x."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.bodies.dual import BLOCKS, SIZES, SUMS, WEIGHTS, without_noise
from perceptron_tui.learning.exact.inputs import as_pair
from perceptron_tui.learning.exact.typed import as_typed
from perceptron_tui.learning.kernel_space import KernelSpace
from perceptron_tui.learning.limits import MOST_ALPHAS_LISTED
from perceptron_tui.learning.models.classifier import DOUBT, distinct_rows, is_close_call
from perceptron_tui.learning.models.predictor import Predictor, two_scores
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import levelled

_VALUES_AT_ONCE = 1_000_000


class DualLine(NamedTuple):
    """One output neuron."""

    weights: Floats
    """α·d for each training row."""
    bias: float


class Dual(Predictor):
    """From the loop's vector, as `bodies/dual.py` lays it out."""

    kind = "dual"

    def __init__(self, setup: Setup, space: KernelSpace, vector: Floats, divisor: int = 1) -> None:
        self.setup, self.space, self.vector, self.divisor = setup, space, vector, divisor
        neurons, rows = setup.neurons, setup.rows
        self._blocks = vector[: neurons * len(BLOCKS) * rows].reshape(neurons, len(BLOCKS), rows)
        self._bias_counts = vector[-neurons:]
        self._weight_unit = (as_typed(setup.rate) * setup.wording.stride if setup.counts_exactly else 1) / Fraction(
            divisor
        )

    @cached_property
    def counts(self) -> Ints:
        """How many updates each training row has had."""
        counts: Ints = self.vector[self._blocks.size : -self.setup.neurons].astype(np.int64) // self.divisor
        return counts

    @cached_property
    def weights(self) -> Floats:
        """Neurons × training rows."""
        top, bottom = as_pair(self._weight_unit)
        return self._blocks[:, WEIGHTS].astype(np.float64) * top / bottom + 0.0

    @cached_property
    def biases(self) -> Floats:
        counts = self._bias_counts.astype(np.float64)
        return self.setup.units.sum_of(np.where(np.abs(counts) > self.setup.zero, counts, 0)) / self.divisor

    @cached_property
    def support(self) -> Ints:
        """The training rows that have a weight."""
        return np.flatnonzero(self.weights.any(axis=0))

    @property
    def lines(self) -> list[DualLine]:
        return list(map(DualLine, self.weights, self.biases.tolist(), strict=True))

    @property
    def alphas(self) -> Floats:
        """For one neuron they are never negative. With several, each keeps its sign. Too many are not listed."""
        if self.setup.rows > MOST_ALPHAS_LISTED:
            return self.weights[:, :0]
        return self.weights if self.setup.scheme else np.abs(self.weights)

    @property
    def written(self) -> list[float]:
        neurons = zip(self.alphas.tolist(), self.biases.tolist(), strict=True)
        return [value for alphas, bias in neurons for value in self.setup.settings.as_written(alphas, bias)]

    @cached_property
    def _in_user_units(self) -> tuple[Floats, Floats]:
        """Under the linear kernel, the same model as plain weights and biases."""
        columns, space = self.space.inputs.measures.columns, self.space
        totals = self._blocks[:, WEIGHTS] @ space.moves
        is_counted = space.samples is space.inputs.counts
        units = [space.unit / each.step if is_counted else each.size / each.step for each in columns]
        weights = [
            [Fraction(t) * self._weight_unit * unit for t, unit in zip(row, units, strict=True)] for row in totals
        ]
        shifts = [float(sum(w * each.centre for w, each in zip(row, columns, strict=True))) for row in weights]
        return np.array(weights, np.float64), self.biases - shifts

    @property
    def user_weights(self) -> Floats | None:
        if self.space.name != "linear":
            return None
        return self._in_user_units[0] if self.setup.scheme else self._in_user_units[0][0]

    @property
    def user_bias(self) -> float | Floats:
        biases = self._in_user_units[1] if self.space.name == "linear" else self.biases
        return biases if self.setup.scheme else float(biases[0])

    @property
    def error(self) -> float:
        raise AssertionError("no rule with a dual form descends an error")

    def same_as(self, other: Predictor) -> bool:
        if not isinstance(other, Dual):
            return False
        return (self.setup, self.divisor) == (other.setup, other.divisor) and np.array_equal(self.vector, other.vector)

    @cached_property
    def train_sums(self) -> Floats:
        """Rows × neurons in the loop's units."""
        scale = self.setup.units.scale
        sums: Floats = without_noise(
            scale * self._blocks[:, SUMS].T + self._bias_counts, scale * self._blocks[:, SIZES].T
        )
        return sums

    @cached_property
    def train_scores(self) -> Floats:
        return self._as_scores(self.setup.units.sum_of(self.train_sums.astype(np.float64)) / self.divisor)

    def _as_scores(self, sums: Floats) -> Floats:
        zero = self.setup.zero
        return levelled(sums, zero) if self.setup.scheme else two_scores(np.where(np.abs(sums) > zero, sums, 0)[:, 0])

    def scores(self, X: Floats) -> Floats:
        """A few rows at a time, so that memory stays linear in the rows."""
        at_once = _VALUES_AT_ONCE // (len(self.support) + 1)
        blocks = [self._sums(X[first : first + at_once]) for first in range(0, max(len(X), 1), at_once)]
        return self._as_scores(np.vstack(blocks))

    def _sums(self, X: Floats) -> Floats:
        kept, copies = distinct_rows(np.column_stack([self.weights[:, self.support], self.biases]))
        weights, biases = self.weights[kept][:, self.support], self.biases[kept]
        inputs = self.space.inputs.of(X, self.setup.settings.lift)
        values = self.space.values(inputs, self.support)
        sums = values @ weights.T + biases
        if self.space.gamma:
            sums = without_noise(sums, values @ np.abs(weights).T)
        elif self.space.is_exact:
            sizes = self.space.sizes(inputs, self.support) @ np.abs(weights).T
            sizes = (sizes + np.abs(biases)).max(axis=1) * self.space.degree
            is_doubtful = is_close_call(sums, sizes) if self.setup.scheme else np.abs(sums[:, 0]) < DOUBT * sizes
            for row in np.flatnonzero(is_doubtful):
                sums[row] = self._exact_sums(X[row], kept)
        ordered: Floats = sums[:, copies]
        return ordered

    def _exact_sums(self, x: Floats, neurons: list[int]) -> list[float]:
        values, sums = self.space.exact_values(x, self.support), []
        for each in neurons:
            weights = map(Fraction, self._blocks[each, WEIGHTS, self.support].tolist())
            total = sum(weight * value for weight, value in zip(weights, values, strict=True)) * self._weight_unit
            sums.append(float(total + Fraction(self._bias_counts[each]) * self.setup.units.sum_unit / self.divisor))
        return sums

    def survey(self, points: Floats, shape: tuple[int, int]) -> Floats:
        """On a plane it takes a few small products, and not a kernel value for each place and each row."""
        if self.setup.width != 2 or points.shape[1] != 2:
            return self.scores(points)
        inputs = self.space.inputs
        across, up = inputs.of(points[: shape[1]], "none")[:, 0], inputs.of(points[:: shape[1]], "none")[:, 1]
        sums = np.zeros((len(up), len(across), 1)) + self.biases
        for lefts, rights in self.space.factors_on_grid(across, up, self.support):
            for each, weights in enumerate(self.weights[:, self.support]):
                sums[..., each] += (rights * weights) @ lefts.T
        return self._as_scores(sums.reshape(len(points), -1))
