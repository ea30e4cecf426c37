"""What every model can say: its scores for any rows, and what it gets right."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import positive_side


class Confusion(NamedTuple):
    true_positive: int
    false_negative: int
    false_positive: int
    true_negative: int

    @classmethod
    def of(cls, predicted: Classes, actual: Classes) -> Confusion:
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


def two_scores(lead: Floats) -> Floats:
    """With two classes only the difference matters, so the negative class scores 0."""
    return np.column_stack([np.zeros(len(lead)), lead])


def winners(scores: Floats, tie: str) -> Classes:
    return positive_side(scores[:, 1] - scores[:, 0], tie).view(np.int8)


class Predictor(ABC):
    kind: str
    """Its name in a saved file."""
    setup: Setup

    @abstractmethod
    def scores(self, X: Floats) -> Floats:
        """Rows × classes, for rows in the user's units. Exact, so that equal scores are a true tie."""

    @property
    @abstractmethod
    def train_classes(self) -> Classes:
        """Its predictions for the training rows, as training would count them."""

    @abstractmethod
    def same_as(self, other: Predictor) -> bool: ...

    def survey(self, X: Floats) -> Floats | None:
        """`scores` for the same many rows that are asked about at every frame. None means: ask again in a moment."""
        return self.scores(X)

    def classify(self, X: Floats) -> Classes:
        return winners(self.scores(X), self.setup.settings.tie)

    @cached_property
    def test_classes(self) -> Classes:
        X = self.setup.dataset.test.X
        return self.classify(X) if len(X) else np.zeros(0, np.int8)

    @cached_property
    def train(self) -> Confusion:
        return Confusion.of(self.train_classes, self.setup.dataset.train.classes)

    @cached_property
    def test(self) -> Confusion:
        return Confusion.of(self.test_classes, self.setup.dataset.test.classes)

    @property
    def wrong_count(self) -> int:
        return self.train.wrong
