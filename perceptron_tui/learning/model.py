"""The result of a run."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.new_rows import model_rows
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import OUTCOMES, State
from perceptron_tui.learning.steps import arrive, require_rows
from perceptron_tui.learning.ties import positive_side
from perceptron_tui.notation import counted


class Model:
    """Weights and bias are in the user's units, with one weight for each input, lifted ones included."""

    def __init__(self, run: Run, end: State) -> None:
        self.run = run
        self.result = run.result(end)
        self.line = self.result if isinstance(self.result, Line) else run.result_line(end)
        self.outcome: str = OUTCOMES[end.outcome]
        self.steps: int = end.step
        self.epochs: int = run.epoch(end.step)
        self.updates: int = end.updates
        self.rate: float = run.rate

    @property
    def weights(self) -> Floats:
        return self.line.user_weights

    @property
    def bias(self) -> float:
        """As added to the sum, so -θ under a threshold."""
        return self.line.user_bias

    @property
    def train_accuracy(self) -> float | None:
        return self.result.train.accuracy

    @property
    def test_accuracy(self) -> float | None:
        return self.result.test.accuracy

    def sums(self, X: ArrayLike) -> Floats:
        """w·x + b for each row of X, or a vote's lead. NaN, with a warning, for a category that training never saw."""
        rows = model_rows(X, self.run.dataset.about)
        scores = self.result.scores(rows.X)
        sums: Floats = scores[:, 1] - scores[:, 0]
        if rows.strangers:
            sums[~rows.is_known] = np.nan
            count = counted(int(np.count_nonzero(~rows.is_known)), "row")
            warnings.warn(f"No prediction for {count} with {rows.strangers_listed}.", stacklevel=2)
        return sums

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row of X, as the labels were given; None where the row has no sum."""
        sums = self.sums(X)
        classes = self.run.dataset.labels[positive_side(sums, self.run.settings.tie).astype(np.intp)]
        if np.isnan(sums).any():
            classes = classes.astype(object)
            classes[np.isnan(sums)] = None
        return classes

    def __repr__(self) -> str:
        return f"<Model {self.outcome} in epoch {self.epochs}: weights {self.weights}, bias {self.bias}>"


def fit(dataset: Dataset, settings: Settings | None = None) -> Model:
    """Run to the end."""
    require_rows(dataset)
    run = Run(dataset, settings or Settings())
    return Model(run, arrive(run, run.start))
