"""Training, against loops in numpy."""

import math
import tracemalloc
from functools import partial

import numpy as np

from perceptron_tui import Dataset, Settings, fit
from perceptron_tui.learning.speed.compiler import Compiler, using
from tests.benchmarks import tutorials
from tests.benchmarks.problems import AS_SKLEARN, race, several_classes, two_classes
from tests.benchmarks.timing import at_most, speedup

ROWS = 5_000


def peak_memory(action):
    tracemalloc.start()
    action()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def with_the_extra():
    X, y = two_classes(ROWS, 10, 0.1)
    options, peer = {"kernel": "rbf", "gamma": 0.2, "epochs": 20, **AS_SKLEARN}, partial(tutorials.kernel, gamma=0.2)
    yield speedup("`rbf`, 5,000×10, against a loop over a Gram matrix", *race(X, y, options, peer), 3)
    share = peak_memory(lambda: fit(Dataset(X, y), Settings(**options))) / peak_memory(lambda: peer(X, y, 1))
    yield at_most("Its peak memory, as a share of that loop's", share, 0.1, "{:.1%}".format)
    times = race(*two_classes(30_000, 5, 0.1), {"rule": "pocket", "epochs": 3, **AS_SKLEARN}, tutorials.pocket)
    yield speedup("`pocket`, 30,000×5, 10% flipped, 3 epochs, against a recount at each update", *times, 3)


def contests(features):
    """A name, our options, the tutorial's loop, and the data."""
    two, five = two_classes(ROWS, features, 0.1), several_classes(ROWS, features, 5)
    chance = np.random.default_rng(features)
    hidden, output = chance.uniform(-0.5, 0.5, (8, features + 1)), chance.uniform(-0.5, 0.5, 9)
    descent, whole = {"rate": 0.001}, AS_SKLEARN
    return (
        ("`perceptron`", whole, tutorials.perceptron, two),
        ("`voted`", {"rule": "voted", **whole}, tutorials.voted, two),
        ("`hebb`", {"rule": "hebb", "rate": 1}, tutorials.hebb, two),
        ("`mira`", {"rule": "mira", "tie": "mistake"}, partial(tutorials.passive_aggressive, margin=0), two),
        ("`passive-aggressive`", {"rule": "passive-aggressive"}, tutorials.passive_aggressive, two),
        ("`logistic`", {"rule": "logistic", **descent}, partial(tutorials.logistic, **descent), two),
        ("`sigmoid`", {"rule": "sigmoid", **descent}, partial(tutorials.logistic, has_slope=True, **descent), two),
        ("`argmax` in 5 classes", whole, tutorials.argmax, five),
        ("`rivals`", {"multiclass": "rivals", "class_tie": "mistake", **whole}, tutorials.rivals, five),
        ("`one-vs-rest`", {"multiclass": "one-vs-rest", **whole}, tutorials.one_vs_rest, five),
        ("softmax", {"rule": "logistic", **descent}, partial(tutorials.softmax, **descent), five),
        ("`polynomial`", {"kernel": "polynomial", **whole}, tutorials.kernel, two),
        (
            "`rbf`",
            {"kernel": "rbf", "gamma": 1 / features, **whole},
            partial(tutorials.kernel, gamma=1 / features),
            two,
        ),
        (
            "8 hidden units",
            {"rule": "logistic", "hidden": 8, "init": [*hidden.flat, *output], **descent},
            partial(tutorials.network, hidden=hidden, output=output, **descent),
            two,
        ),
        (
            "8 step units",
            {"hidden": 8, "init": [*hidden.flat, *0 * output], **whole},
            partial(tutorials.machine, hidden=hidden),
            two,
        ),
    )


def without_the_extra():
    for features, own_target in ((2, 3), (60, 1.3)):
        for name, options, peer, (X, y) in contests(features):
            times = race(X, y, {"epochs": 20, **options}, peer, seconds=0.7, least=2)
            target = own_target if name == "`perceptron`" else 1
            yield speedup(f"Without the extra, 5,000×{features}, {name}", *times, target)


def measure():
    yield from with_the_extra()
    with using(Compiler(patience=math.inf)):
        yield from without_the_extra()
