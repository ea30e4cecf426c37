"""The result of a run."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.classifier import positive_side
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.kernel import State
from perceptron_tui.learning.new_rows import model_rows
from perceptron_tui.learning.run import OUTCOMES, Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.steps import arrive, require_both_classes


class Model:
    """Weights and bias are in the user's units, with one weight for each feature and each lifted input."""

    def __init__(self, run: Run, end: State) -> None:
        self.run = run
        self.line = run.result(end)
        self.outcome: str = OUTCOMES[end.outcome]
        self.steps: int = end.step
        self.epochs: int = run.epoch(end.step)
        self.updates: int = end.updates
        self.rate: float = run.rate

    @property
    def weights(self) -> Floats:
        return self.line.classifier.weights

    @property
    def bias(self) -> float:
        """As added to the sum, so -θ under a threshold."""
        return self.line.classifier.bias

    @property
    def train_accuracy(self) -> float | None:
        return self.line.train.accuracy

    @property
    def test_accuracy(self) -> float | None:
        return self.line.test.accuracy

    def sums(self, X: ArrayLike) -> Floats:
        """w·x + b for each row of X."""
        return self.line.classifier.sums(model_rows(X, self.run.dataset.about))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row of X, as the labels were given."""
        return self.run.dataset.labels[positive_side(self.sums(X), self.run.settings.tie).astype(np.intp)]

    def __repr__(self) -> str:
        return f"<Model {self.outcome} in epoch {self.epochs}: weights {self.weights}, bias {self.bias}>"


def fit(dataset: Dataset, settings: Settings | None = None) -> Model:
    """Run to the end."""
    require_both_classes(dataset)
    run = Run(dataset, settings or Settings())
    return Model(run, arrive(run, run.start))
