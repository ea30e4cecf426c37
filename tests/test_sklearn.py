"""The adapter, against scikit-learn's own checks and estimators."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, make_circles
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron_tui.sklearn import PerceptronClassifier

AS_SKLEARN = {"formula": "signed", "tie": "mistake", "rate": 1}
NAND = [[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 1, 0]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "options", [{}, {"rule": "logistic", "epochs": 5}, {"kernel": "rbf", "rule": "averaged", "epochs": 5}], ids=str
)
def test_it_passes_scikit_learns_checks(options):
    assert sum(each["status"] == "passed" for each in check_estimator(PerceptronClassifier(**options))) > 40


def test_in_a_pipeline_it_scores_as_scikit_learns_perceptron_does():
    X, y = load_iris(return_X_y=True)
    ours = PerceptronClassifier(multiclass="one-vs-rest", epochs=7, **AS_SKLEARN)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=7)
    scores = [cross_val_score(make_pipeline(StandardScaler(), each), X, y).tolist() for each in (ours, theirs)]
    assert scores[0] == scores[1]


def test_probabilities_and_weights_are_those_of_sgd():
    frame, y = load_iris(return_X_y=True, as_frame=True)
    y = pd.Series(np.where(y == 2, "virginica", "other"))
    ours = PerceptronClassifier(rule="logistic", rate=0.01, epochs=3).fit(frame, y)
    steady = {"penalty": None, "learning_rate": "constant", "eta0": 0.01, "shuffle": False, "tol": None}
    theirs = SGDClassifier("log_loss", max_iter=3, **steady).fit(frame, y)
    assert np.allclose(ours.coef_, theirs.coef_) and np.allclose(ours.intercept_, theirs.intercept_)
    assert np.allclose(ours.predict_proba(frame), theirs.predict_proba(frame))
    assert ours.predict(frame).tolist() == theirs.predict(frame).tolist() and ours.n_iter_ == 3
    assert not hasattr(PerceptronClassifier(), "predict_proba")


def test_one_grid_spans_several_models():
    X, y = make_circles(60, factor=0.4, random_state=0)
    grid = {"kernel": ["none", "rbf"], "gamma": [1, 2]}
    search = GridSearchCV(PerceptronClassifier(epochs=10), grid, cv=3, error_score="raise").fit(X, y)
    assert (search.best_params_["kernel"], search.best_score_) == ("rbf", 1)
    with pytest.raises(ValueError, match="--kernel is for the rules"):
        PerceptronClassifier(rule="delta", kernel="rbf").fit(X, y)


@pytest.mark.parametrize("options", [{"rule": "voted"}, {"hidden": 3, "rule": "logistic"}, {"kernel": "rbf"}], ids=str)
def test_a_fitted_one_survives_pickling_and_changes_to_the_rows(options):
    X, y = make_circles(30, noise=0.2, random_state=0)
    rows, fitted = X.copy(), PerceptronClassifier(epochs=5, **options).fit(X, y)
    before = fitted.decision_function(rows)
    X[:] = 0
    assert pickle.loads(pickle.dumps(fitted)).decision_function(rows).tolist() == before.tolist()


def test_what_the_manual_says_of_nand():
    assert Perceptron().fit(*NAND).score(*NAND) == 0.5
    ours, theirs = PerceptronClassifier(**AS_SKLEARN).fit(*NAND), Perceptron(shuffle=False, tol=None).fit(*NAND)
    assert ours.score(*NAND) == 1
    assert (ours.coef_.tolist(), ours.intercept_.tolist()) == (theirs.coef_.tolist(), theirs.intercept_.tolist())


def test_diverging_is_not_silent():
    with pytest.warns(ConvergenceWarning, match="diverged"):
        PerceptronClassifier(rule="delta", rate=1).fit(*load_iris(return_X_y=True))
