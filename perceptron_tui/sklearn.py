"""The learner as a scikit-learn classifier. Nothing else in the package imports scikit-learn."""

import warnings
from dataclasses import make_dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.limits import MAX_CLASSES
from perceptron_tui.learning.model import fit
from perceptron_tui.learning.needs import NEEDS
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.settings import Settings

# As in scikit-learn's own estimators these count only where they apply, so that one grid can span several models.
_DETAILS = ("degree", "coef0", "gamma", "activation", "decay_steps")


def _default(name: str) -> object:
    """scikit-learn takes only plain types. The default start depends on the model, so it is left unset."""
    value = None if name == "init" else getattr(Settings, name)
    return str(value) if isinstance(value, str) else value


_Keywords: Any = make_dataclass(
    "Keywords", [(name, Any, _default(name)) for name in options_of(Settings)], kw_only=True, eq=False, repr=False
)


class PerceptronClassifier(ClassifierMixin, BaseEstimator, _Keywords):  # type: ignore[misc]
    """It takes the learning options as keywords. After `fit`, `model_` is the `Model` that they give."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, labels = validate_data(self, X, y, dtype=np.float64, order="C", copy=True)
        check_classification_targets(labels)
        self.classes_, places = np.unique(labels, return_inverse=True)
        if not 2 <= (count := len(self.classes_)) <= MAX_CLASSES:
            raise InputError(f"y must hold from 2 to {MAX_CLASSES} classes, but has {count} class{'es' * (count > 1)}.")
        self.model_ = fit(Dataset(rows, places, classes=np.arange(count)), self._settings())
        if self.model_.outcome == "diverged":
            warnings.warn("The run diverged. Lower the rate, or scale the features.", ConvergenceWarning, stacklevel=2)
        self.n_iter_ = self.model_.epochs
        return self

    def _settings(self) -> Settings:
        options = self.get_params()
        details = {name: options.pop(name) for name in _DETAILS}
        plain = Settings(**options)
        return Settings(**options, **{name: value for name, value in details.items() if NEEDS[name].is_met(plain)})

    @property
    def coef_(self) -> Floats:
        if self.model_.weights is None or self.model_.hidden_weights is not None:
            raise AttributeError("coef_ is for a model with a weight for each input. See model_ instead.")
        return np.atleast_2d(self.model_.weights)

    @property
    def intercept_(self) -> Floats:
        return np.atleast_1d(self.model_.bias)

    def _rows(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        rows: Floats = validate_data(self, X, dtype=np.float64, reset=False)
        return rows

    def decision_function(self, X: ArrayLike) -> Floats:
        """With two classes, how far the second is ahead."""
        rows = self._rows(X)
        sums = self.model_.sums(rows)
        return sums[:, 1] - sums[:, 0] if sums.shape[1:] == (2,) else sums

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        rows = self._rows(X)
        labels: NDArray[Any] = self.classes_[self.model_.predict(rows)]
        return labels

    def _has_outputs(self) -> bool:
        return self.rule in RULES and RULES[self.rule].output is not None

    @available_if(_has_outputs)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Floats:
        """The softmax; or else each class's sigmoid, as its share of them all."""
        rows = self._rows(X)
        run, sums = self.model_.run, self.model_.sums(rows)
        if run.joint:
            return run.joint.outputs(sums)
        assert run.rule.output is not None
        outputs: Floats = run.rule.output(sums if run.scheme else np.column_stack([-sums, sums]))
        return outputs / outputs.sum(axis=1, keepdims=True)
