"""Finished weights in the user's units: all that is needed to classify new rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_tui.learning.arrays import Bools, Classes, Floats
from perceptron_tui.learning.exact.typed import as_typed
from perceptron_tui.learning.lifts import factor_pairs, lifted
from perceptron_tui.learning.models.predictor import two_scores
from perceptron_tui.learning.ties import levelled, positive_side, top_classes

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
            sums[doubtful] = self.exact_sums(X[doubtful])
        sums[np.abs(sums) <= self.zero] = 0.0
        return sums

    def exact_sums(self, X: Floats) -> Floats:
        rows, copies = np.unique(X, axis=0, return_inverse=True)
        *weights, bias = self.fractions()
        sums: Floats = np.array([self._exact_sum(row, weights, bias) for row in rows])[copies.ravel()]
        return sums

    def _exact_sum(self, row: Floats, weights: Sequence[Fraction], bias: Fraction) -> float:
        x = [as_typed(value) for value in row]
        x += [x[i] * x[j] for i, j in factor_pairs(self.lift, len(x))]
        return float(sum((w * value for w, value in zip(weights, x, strict=True)), bias))

    def scores(self, X: Floats) -> Floats:
        return two_scores(self.sums(X))

    def classify(self, X: Floats) -> Classes:
        return positive_side(self.sums(X), self.tie).view(np.int8)


@dataclass(frozen=True, eq=False)
class ClassifierSet:
    """One for each class. The top sum wins."""

    members: Sequence[Classifier]
    class_tie: str

    def scores(self, X: Floats) -> Floats:
        """Rows whose two best scores are too close for floats are worked out again in fractions."""
        vectors = np.array([np.append(each.weights, each.bias) for each in self.members])
        kept, copies = distinct_rows(vectors)
        weights, biases = vectors[kept, :-1], vectors[kept, -1]
        inputs = lifted(X, self.members[0].lift)
        scores: Floats = inputs @ weights.T + biases
        sizes = np.abs(inputs) @ np.abs(weights).max(axis=0) + np.abs(biases).max()
        if len(doubtful := np.flatnonzero(is_close_call(scores, sizes))):
            scores[doubtful] = np.column_stack([self.members[each].exact_sums(X[doubtful]) for each in kept])
        return levelled(scores, self.members[0].zero)[:, copies]

    def classify(self, X: Floats) -> Classes:
        return top_classes(self.scores(X), self.class_tie)


def is_close_call(scores: Floats, sizes: Floats) -> Bools:
    """Whether rounding could have decided the top score of each row, given the size of its terms."""
    gaps = scores.max(axis=-1, keepdims=True) - scores
    is_close: Bools = np.count_nonzero(gaps < DOUBT * sizes[..., None], axis=-1) > 1
    return is_close


def distinct_rows(matrix: Floats) -> tuple[list[int], list[int]]:
    """The first row of each kind, and each row's place among those.

    A matrix product may round two equal vectors differently, which would break their tie. So each is used only once.
    """
    places: dict[bytes, int] = {}
    copies = [places.setdefault((row + 0.0).tobytes(), len(places)) for row in matrix]
    return [copies.index(place) for place in range(len(places))], copies
