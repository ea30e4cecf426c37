"""Finished weights in the user's units: all that is needed to classify new rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.exact.typed import as_typed
from perceptron_tui.learning.lifts import factor_pairs, lifted
from perceptron_tui.learning.models.predictor import two_scores, winners

# A float sum this small beside its terms may have the wrong sign.
DOUBT = 1e-13


@dataclass(frozen=True, eq=False)
class Classifier:
    weights: Floats
    bias: float
    fractions: Callable[[], Sequence[Fraction]]
    """The weights and then the bias, exactly. They are seldom needed and slow to make."""
    lift: str
    tie: str
    zero: float

    def sums(self, X: Floats) -> Floats:
        """w·x + b for each row. Sums too close to zero for floats are worked out again in fractions."""
        inputs = lifted(X, self.lift)
        sums: Floats = inputs @ self.weights + self.bias
        sizes = np.abs(inputs) @ np.abs(self.weights) + abs(self.bias)
        doubtful = np.flatnonzero(np.abs(sums) < DOUBT * sizes)
        if len(doubtful):
            rows, copies = np.unique(X[doubtful], axis=0, return_inverse=True)
            *weights, bias = self.fractions()
            sums[doubtful] = np.array([self._exact_sum(row, weights, bias) for row in rows])[copies.ravel()]
        sums[np.abs(sums) <= self.zero] = 0.0
        return sums

    def _exact_sum(self, row: Floats, weights: Sequence[Fraction], bias: Fraction) -> float:
        x = [as_typed(value) for value in row]
        x += [x[i] * x[j] for i, j in factor_pairs(self.lift, len(x))]
        return float(sum((w * value for w, value in zip(weights, x, strict=True)), bias))

    def scores(self, X: Floats) -> Floats:
        return two_scores(self.sums(X))

    def classify(self, X: Floats) -> Classes:
        return winners(self.scores(X), self.tie)
