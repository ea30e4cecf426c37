"""Training."""

import math
import statistics
import subprocess
import sys
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron, SGDRegressor

from perceptron_tui import Dataset, Settings, fit, load
from perceptron_tui.learning.speed.compiler import Compiler, using
from tests.benchmarks import timing
from tests.benchmarks.timing import at_least, best_of, speedup
from tests.support.terminal import APP

AS_SKLEARN = {"formula": "signed", "tie": "mistake", "rate": 1}
SHAPES = ((100, 2), (1_000_000, 2), (100_000, 20), (100_000, 100))
SKLEARN_SCRIPT = """
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.metrics import confusion_matrix
X, y = load_iris(return_X_y=True)
X, y = X[:100, [0, 2]], y[:100]
model = Perceptron(shuffle=False, tol=None, max_iter=6).fit(X, y)
print(model.coef_, model.intercept_, model.score(X, y), confusion_matrix(y, model.predict(X)))
"""


def problem(rows, features, flipped=0.0):
    chance = np.random.default_rng([rows, features])
    X = chance.normal(size=(rows, features))
    y = X @ chance.normal(size=features) + 0.3 > 0
    return X, np.where(y != (chance.random(rows) < flipped), 1, -1)


def against_perceptron(X, y, epochs=20, is_same=True, **timing_options):
    """scikit-learn cannot stop on convergence, so it is given just the epochs that we need."""

    def ours():
        model = fit(Dataset(X, y), Settings(epochs=epochs, **AS_SKLEARN))
        return model.weights, model.epochs

    weights, used = ours()
    theirs = Perceptron(shuffle=False, tol=None, max_iter=used)
    times = best_of(ours, partial(theirs.fit, X, y), **timing_options)
    assert not is_same or np.allclose(weights, theirs.coef_[0])
    return times


def tutorial_loop(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, target in zip(X, y, strict=False):
            if target * (np.dot(w, x) + b) <= 0:
                w += target * x
                b += target
    return w


def measure():
    ratios = []
    for rows, features in SHAPES:
        for flipped in (0, 0.1):
            X, y = problem(rows, features, flipped)
            ours, theirs = against_perceptron(X, y)
            ratios.append(theirs / ours)
            name = f"`fit`, {rows:,}×{features}, {'10% flipped' if flipped else 'clean'}"
            what, measured, target = speedup(name, ours, theirs, 8 if rows == 100 else 2)
            # On decimals the two may part ways, at a tie that floats misjudge.
            ours, theirs = against_perceptron(X.round(2), y, is_same=False)
            yield what, f"{measured}; two-place decimals {theirs / ours:.1f}×", target
    yield at_least("Geometric mean of those", statistics.geometric_mean(ratios), 4, "{:.1f}×".format)

    if timing.SONAR:
        sonar = load(timing.SONAR)
        yield speedup("Sonar to convergence", *against_perceptron(sonar.X, sonar.y, 300_000, least=2), 5)

    yield from several_classes()

    for rows, features in SHAPES[1:]:
        X, y = problem(rows, features, 0.1)
        settings = Settings(rule="delta", rate=1e-7, epochs=20)
        model = fit(Dataset(X, y), settings)
        theirs = SGDRegressor(
            penalty=None, learning_rate="constant", eta0=1e-7, shuffle=False, tol=None, max_iter=model.epochs
        )
        times = best_of(lambda X=X, y=y, s=settings: fit(Dataset(X, y), s), partial(theirs.fit, X, y))
        assert np.allclose(model.weights, theirs.coef_)
        yield speedup(f"`delta`, {rows:,}×{features}, against `SGDRegressor`", *times, 1.5 if features == 2 else 2)

    with using(Compiler(patience=math.inf)):
        yield from list(without_the_extra())

    commands = [*APP, "train", "iris"], [sys.executable, "-c", SKLEARN_SCRIPT]
    times = best_of(*(partial(subprocess.run, each, check=True, capture_output=True) for each in commands), least=7)
    yield speedup("`train iris` as a process, against a scikit-learn script", *times, 4)


def several_classes():
    digits, problems = load("digits"), {}
    for rows, features, count in ((100_000, 20, 5), (10_000, 784, 10)):
        chance = np.random.default_rng([rows, features])
        X = chance.normal(size=(rows, features))
        problems[f"{rows:,}×{features} in {count} classes"] = X, (X @ chance.normal(size=(features, count))).argmax(1)
    settings = Settings(epochs=20, multiclass="one-vs-rest", **AS_SKLEARN)
    for name, (X, y) in {"`digits`": (digits.X, digits.y), **problems}.items():
        theirs = Perceptron(shuffle=False, tol=None, max_iter=20)
        times = best_of(lambda X=X, y=y: fit(Dataset(X, y), settings), partial(theirs.fit, X, y))
        assert np.allclose(fit(Dataset(X, y), settings).weights, theirs.coef_)
        yield speedup(f"One-vs-rest, {name}", *times, 3)


def without_the_extra():
    for features, target in ((2, 3), (60, 1.3)):
        X, y = problem(5000, features, 0.1)
        settings = Settings(epochs=20, **AS_SKLEARN)
        assert np.allclose(fit(Dataset(X, y), settings).weights, tutorial_loop(X, y, 20))
        times = best_of(lambda X=X, y=y, s=settings: fit(Dataset(X, y), s), partial(tutorial_loop, X, y, 20))
        yield speedup(f"`fit` without the extra, 5,000×{features}, against the tutorial loop", *times, target)
