"""Training, against scikit-learn."""

import statistics
import subprocess
import sys
import warnings
from functools import partial

from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron, SGDClassifier, SGDRegressor
from sklearn.neural_network import MLPClassifier

from perceptron_tui import load
from tests.benchmarks import timing
from tests.benchmarks.problems import AS_SKLEARN, race, several_classes, two_classes
from tests.benchmarks.timing import at_least, best_of, speedup
from tests.support.terminal import APP

SHAPES = ((100, 2), (1_000_000, 2), (100_000, 20), (100_000, 100))
PERCEPTRON = {"epochs": 20, **AS_SKLEARN}
SKLEARN_SCRIPT = """
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.metrics import confusion_matrix
X, y = load_iris(return_X_y=True)
X, y = X[:100, [0, 2]], y[:100]
model = Perceptron(shuffle=False, tol=None, max_iter=6).fit(X, y)
print(model.coef_, model.intercept_, model.score(X, y), confusion_matrix(y, model.predict(X)))
"""


def linear(kind, **options):
    return lambda X, y, epochs: kind(shuffle=False, tol=None, max_iter=epochs, **options).fit(X, y).coef_


def mean_of(ratios, target):
    return at_least("Geometric mean of those", statistics.geometric_mean(ratios), target, "{:.1f}×".format)


def one_neuron(places):
    """On decimals the two may part ways, at a tie that floats misjudge."""
    ratios = []
    for rows, features in SHAPES:
        for flipped in (0, 0.1):
            X, y = two_classes(rows, features, flipped)
            ours, theirs = race(X.round(places) if places else X, y, PERCEPTRON, linear(Perceptron), not places)
            ratios.append(theirs / ours)
            name = f"`fit`, {rows:,}×{features}, {'10% flipped' if flipped else 'clean'}"
            target = 8 if rows == 100 and not places else 2
            yield speedup(f"{name}, two-place decimals" if places else name, ours, theirs, target)
    if not places:
        yield mean_of(ratios, 4)


def one_vs_rest():
    digits, ratios = load("digits"), []
    problems = {"`digits`": (digits.X, digits.y)}
    for rows, features, count in ((100_000, 20, 5), (10_000, 784, 10)):
        problems[f"{rows:,}×{features} in {count} classes"] = several_classes(rows, features, count)
    for name, (X, y) in problems.items():
        ours, theirs = race(X, y, {"multiclass": "one-vs-rest", **PERCEPTRON}, linear(Perceptron))
        ratios.append(theirs / ours)
        yield speedup(f"One-vs-rest, {name}", ours, theirs, 3)
    yield mean_of(ratios, 5)


def other_rules():
    """scikit-learn leaves the bias's input out of ‖x‖², so only without a bias is passive-aggressive the same."""
    steady = {"penalty": None, "learning_rate": "constant"}
    races = (
        ({"rule": "delta", "rate": 1e-7}, SGDRegressor, {"eta0": 1e-7, **steady}),
        ({"rule": "logistic", "rate": 1e-6}, SGDClassifier, {"loss": "log_loss", "eta0": 1e-6, **steady}),
        (
            {"rule": "passive-aggressive", "bias": "none"},
            SGDClassifier,
            {"loss": "hinge", "penalty": None, "learning_rate": "pa1", "eta0": 1, "fit_intercept": False},
        ),
    )
    for options, kind, theirs in races:
        for rows, features in SHAPES[1:]:
            times = race(*two_classes(rows, features, 0.1), {"epochs": 20, **options}, linear(kind, **theirs))
            name = f"`{options['rule']}`, {rows:,}×{features}, against `{kind.__name__}`"
            yield speedup(name, *times, 1.5 if features == 2 else 2)


def network():
    """The two start from other random weights, so only the work is the same."""
    moons = load("moons", samples=2_000)
    for batch, target in ((1, 100), (200, 3)):

        def peer(X, y, epochs, batch=batch):
            plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "shuffle": False, "n_iter_no_change": epochs}
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                MLPClassifier((8,), "tanh", batch_size=batch, max_iter=epochs, **plain).fit(X, y)

        times = race(moons.X, moons.y, {"hidden": 8, "rule": "logistic", "epochs": 20}, peer, False, least=2)
        yield speedup(f"8 hidden units, 2,000×2, against `MLPClassifier` with batches of {batch}", *times, target)


def measure():
    yield from one_neuron(places=None)
    yield from one_neuron(places=2)
    if timing.SONAR:
        sonar = load(timing.SONAR)
        times = race(sonar.X, sonar.y, {**PERCEPTRON, "epochs": 300_000}, linear(Perceptron), least=2)
        yield speedup("Sonar to convergence", *times, 5)
    yield from one_vs_rest()
    yield from other_rules()
    yield from network()
    commands = [*APP, "train", "iris"], [sys.executable, "-c", SKLEARN_SCRIPT]
    times = best_of(*(partial(subprocess.run, each, check=True, capture_output=True) for each in commands), least=7)
    yield speedup("`train iris` as a process, against a scikit-learn script", *times, 4)
