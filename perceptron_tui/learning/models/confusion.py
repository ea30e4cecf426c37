"""How often each class was taken for each other."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Classes


class Confusion(NamedTuple):
    counts: list[list[int]]
    """A row for each true class, and a column for each predicted one."""
    rows: int
    wrong: int

    @classmethod
    def of(cls, predicted: Classes, actual: Classes, classes: int) -> Confusion:
        if classes == 2:  # counting bits is many times faster
            hits, called, positives = (int(np.count_nonzero(m)) for m in (predicted & actual, predicted, actual))
            counts = np.array([len(actual) - positives - called + hits, called - hits, positives - hits, hits])
        else:
            counts = np.bincount(classes * actual.astype(np.intp) + predicted, minlength=classes**2)
        counts = counts.reshape(classes, classes)
        return cls(counts.tolist(), len(actual), len(actual) - int(counts.trace()))

    @property
    def accuracy(self) -> float | None:
        return (self.rows - self.wrong) / self.rows if self.rows else None

    @property
    def precisions(self) -> list[float | None]:
        """For each class, the share of the rows that were taken for it which truly are of it."""
        return self._right_shares(map(sum, zip(*self.counts, strict=True)))

    @property
    def recalls(self) -> list[float | None]:
        """For each class, the share of its rows that were found."""
        return self._right_shares(map(sum, self.counts))

    def _right_shares(self, totals: Iterable[int]) -> list[float | None]:
        return [self.counts[own][own] / total if total else None for own, total in enumerate(totals)]
