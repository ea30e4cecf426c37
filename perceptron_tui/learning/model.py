"""The result of a run."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import winners
from perceptron_tui.learning.new_rows import model_rows
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import OUTCOMES, State
from perceptron_tui.learning.steps import arrive, require_rows
from perceptron_tui.notation import counted


class Model:
    """Weights and bias are in the user's units, with one weight for each input, lifted ones included.

    With a neuron for each class, `weights`, `bias` and each row of `sums` have an entry a class.
    """

    def __init__(self, run: Run, end: State) -> None:
        self.run, self._end = run, end
        self.result = run.result(end)
        self.outcome: str = OUTCOMES[end.outcome]
        self.steps: int = end.step
        self.epochs: int = run.epoch(end.step)
        self.updates: int = end.updates
        self.rate: float = run.rate

    @cached_property
    def learner(self) -> Learner:
        """The result's own weights, or for a vote the last."""
        return self.result if isinstance(self.result, Learner) else self.run.result_weights(self._end)

    @cached_property
    def counts(self) -> Ints | None:
        """Under a kernel, the updates on each training row."""
        last = self.run.learner(self._end)
        return last.counts if isinstance(last, Dual) else None

    @property
    def _hidden_units(self) -> list[Line]:
        return self.learner.hidden.lines if isinstance(self.learner, Network) else []

    @property
    def hidden_weights(self) -> Floats | None:
        return np.array([unit.user_weights for unit in self._hidden_units]) if self._hidden_units else None

    @property
    def hidden_bias(self) -> Floats | None:
        return np.array([unit.user_bias for unit in self._hidden_units]) if self._hidden_units else None

    @property
    def weights(self) -> Floats | None:
        """Those of the outputs. None under a kernel other than the linear one."""
        return self.learner.user_weights

    @property
    def bias(self) -> float | Floats:
        """As added to the sum, so -θ under a threshold."""
        return self.learner.user_bias

    @property
    def classes(self) -> NDArray[Any]:
        return self.run.dataset.labels

    @property
    def train_accuracy(self) -> float | None:
        return self.result.train.accuracy

    @property
    def test_accuracy(self) -> float | None:
        return self.result.test.accuracy

    def as_numbers(self) -> dict[str, Any]:
        """What was learned, in lists that JSON can hold."""
        own = {"counts": self.counts, "hidden_weights": self.hidden_weights, "hidden_bias": self.hidden_bias}
        known = {"weights": self.weights, "bias": self.bias} | {k: v for k, v in own.items() if v is not None}
        return {name: np.array(value).tolist() for name, value in known.items()}

    def _scores(self, X: ArrayLike) -> Floats:
        rows = model_rows(X, self.run.dataset.about)
        scores = self.result.scores(rows.X)
        if rows.strangers:
            scores[~rows.is_known] = np.nan
            count = counted(int(np.count_nonzero(~rows.is_known)), "row")
            warnings.warn(f"No prediction for {count} with {rows.strangers_listed}.", stacklevel=3)
        return scores

    def sums(self, X: ArrayLike) -> Floats:
        """w·x + b for each row of X, or a vote's lead. NaN, with a warning, for a category that training never saw."""
        scores = self._scores(X)
        return scores if self.run.scheme else scores[:, 1] - scores[:, 0]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row of X, as the labels were given; None where the row has no sum."""
        scores = self._scores(X)
        classes = self.classes[winners(scores, self.run)]
        if (is_unknown := np.isnan(scores[:, 0])).any():
            classes = classes.astype(object)
            classes[is_unknown] = None
        return classes

    def __reduce__(self) -> tuple[Any, ...]:
        """A run holds functions that cannot be pickled, so it is made anew."""
        return _restored, (self.run.dataset, self.run.settings, self._end)

    def __repr__(self) -> str:
        return f"<Model {self.outcome} in epoch {self.epochs}: weights {self.weights}, bias {self.bias}>"


def _restored(dataset: Dataset, settings: Settings, end: State) -> Model:
    """What a keeper has archived is not in a state, so such a run is trained again."""
    run = run_for(dataset, settings)
    return Model(run, arrive(run, run.start) if run.keeper.archive.size else end)


def fit(dataset: Dataset, settings: Settings | None = None) -> Model:
    """Run to the end."""
    require_rows(dataset)
    run = run_for(dataset, settings or Settings())
    return Model(run, arrive(run, run.start))
