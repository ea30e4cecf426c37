"""The faster forms in `speed/` give what the plain ones do."""

import math

import numpy as np
import pytest

from perceptron_tui import Dataset, Settings, fit, load
from perceptron_tui.learning.runs import dual
from perceptron_tui.learning.speed import copies
from perceptron_tui.learning.speed.compiler import using
from tests.benchmarks import tutorials


def test_the_compiled_functions_are_within_a_few_units_of_the_last_place():
    numba = pytest.importorskip("numba")
    from perceptron_tui.learning.speed import elementary

    sizes = np.append(np.geomspace(1e-300, 1e300, 601), np.linspace(0, 750, 5001)).tolist()
    truths = {
        elementary.falloff: (math.exp, [-1]),
        elementary.tanh: (math.tanh, [1, -1]),
        elementary.softplus: (lambda x: float(np.logaddexp(0, x)), [1, -1]),
    }
    for form, (truth, signs) in truths.items():
        compiled, values = numba.njit(error_model="numpy")(form), [sign * size for size in sizes for sign in signs]
        floor = 1e-299 if form is elementary.softplus else 1e-323
        assert list(map(compiled, values)) == pytest.approx(list(map(truth, values)), rel=1e-15, abs=floor)


@pytest.mark.parametrize(("largest", "is_narrowed"), [(32_767, True), (32_768, False)])
def test_counts_are_narrowed_only_if_all_fit(largest, is_narrowed, eager, monkeypatch):
    monkeypatch.setattr(copies, "_LEAST_TO_NARROW", 0)
    chance = np.random.default_rng(0)
    counts, y = chance.integers(-999, 999, (300, 7)), chance.choice([-1, 1], 300)
    counts[-1, -1] = largest
    with using(eager):
        model = fit(Dataset(counts * 1.0, y), Settings(formula="signed", tie="mistake", rate=1, epochs=5))
    assert (model.run.engine.narrow is not None) == is_narrowed
    assert model.weights.tolist() == tutorials.perceptron(counts, y, 5).tolist()


@pytest.mark.parametrize("rows_kept", [0, 3, 60])
def test_a_kernel_learns_the_same_however_many_rows_it_keeps(rows_kept, monkeypatch):
    monkeypatch.setattr(dual, "_MOST_KERNEL_VALUES_KEPT", rows_kept * 60)
    data = load("moons", samples=60, noise=0.2)
    model = fit(data, Settings(kernel="rbf", gamma=2, tie="mistake", rate=1, epochs=10))
    assert model.counts.tolist() == tutorials.kernel(data.X, data.train.targets, 10, gamma=2).tolist()


def test_the_pocket_counts_across_blocks_of_rows():
    chance = np.random.default_rng(0)
    X = chance.normal(size=(2_500, 3))
    y = np.where(X[:, 0] + chance.normal(size=len(X)) > 0, 1, -1)
    model = fit(Dataset(X, y), Settings(rule="pocket", tie="mistake", rate=1, epochs=1))
    assert model.weights == pytest.approx(tutorials.pocket(X, y, 1))
