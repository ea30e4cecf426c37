"""What every model can say: its scores for any rows, and what it gets right."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.models.confusion import Confusion
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.ties import positive_side, top_classes


def two_scores(lead: Floats) -> Floats:
    """With two classes only the difference matters, so the negative class scores 0."""
    return np.column_stack([np.zeros(len(lead)), lead])


def winners(scores: Floats, setup: Setup) -> Classes:
    if setup.scheme:
        return top_classes(scores, setup.settings.class_tie)
    return positive_side(scores[:, 1] - scores[:, 0], setup.settings.tie).view(np.int8)


def leads(scores: Floats, classes: Classes) -> Floats:
    """For each row, its true class's score minus the best of the others."""
    rows, others = np.arange(len(scores)), scores.copy()
    others[rows, classes] = -np.inf
    gaps: Floats = scores[rows, classes] - others.max(axis=1)
    return gaps


def total_error(setup: Setup, sums: Floats) -> float:
    """E over the training rows, from their sums for each class."""
    assert setup.rule.error is not None
    train = setup.dataset.train
    with np.errstate(over="ignore", invalid="ignore"):
        if setup.joint:
            errors = setup.joint.errors(sums, sums[np.arange(len(sums)), train.classes])
        elif setup.competes or not setup.scheme:
            errors = setup.rule.error.of_sample(leads(sums, train.classes), 1.0)
        else:
            errors = setup.rule.error.of_sample(sums, train.targets_by_class(setup.neurons))
        return float(errors.sum())


class Predictor(ABC):
    kind: str
    """Its name in a saved file."""
    setup: Setup

    @abstractmethod
    def scores(self, X: Floats) -> Floats:
        """Rows × classes, for rows in the user's units. Exact, so that equal scores are a true tie."""

    @property
    @abstractmethod
    def train_scores(self) -> Floats:
        """Those of the training rows, as training would compare them."""

    @abstractmethod
    def same_as(self, other: Predictor) -> bool: ...

    def survey(self, points: Floats, shape: tuple[int, int]) -> Floats | None:
        """`scores` for the places of a grid with that many rows and columns, which is asked about at every frame.

        None means: ask again in a moment.
        """
        return self.scores(points)

    def classify(self, X: Floats) -> Classes:
        return winners(self.scores(X), self.setup)

    @cached_property
    def train_classes(self) -> Classes:
        return winners(self.train_scores, self.setup)

    @cached_property
    def test_scores(self) -> Floats:
        dataset = self.setup.dataset
        return self.scores(dataset.test.X) if len(dataset.test) else np.zeros((0, len(dataset.about.classes)))

    @cached_property
    def test_classes(self) -> Classes:
        return winners(self.test_scores, self.setup)

    @property
    def all_classes(self) -> Classes:
        """Of the training rows and then the test rows."""
        return np.concatenate([self.train_classes, self.test_classes])

    @cached_property
    def train(self) -> Confusion:
        return Confusion.of(self.train_classes, self.setup.dataset.train.classes, len(self.setup.dataset.about.classes))

    @cached_property
    def test(self) -> Confusion:
        return Confusion.of(self.test_classes, self.setup.dataset.test.classes, len(self.setup.dataset.about.classes))

    @property
    def wrong_count(self) -> int:
        return self.train.wrong
