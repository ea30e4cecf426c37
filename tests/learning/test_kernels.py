"""The dual form, against fractions, the plain perceptron, and a lift done by hand."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from perceptron_tui import Dataset, InputError, Settings, fit, load, steps
from perceptron_tui.learning.speed.compiler import using


def problem(chance):
    """Few and small numbers, so that ties are common."""
    width, unit = chance.randint(1, 3), chance.choice([1, 10])
    X = [[chance.randint(-2, 2) / unit for _ in range(width)] for _ in range(chance.randint(2, 6))]
    return X, [0, 1, *(chance.randrange(2) for _ in X[2:])]


def on_paper(gram, labels, rate, tie, epochs):
    """Each step's sum, and the counts at the end."""
    signs, counts, sums = [2 * label - 1 for label in labels], [0] * len(labels), []
    for _ in range(epochs):
        before = sum(counts)
        for row, sign in enumerate(signs):
            total = rate * sum(count * d * (k + 1) for count, d, k in zip(counts, signs, gram[row], strict=True))
            sums.append(total)
            is_wrong = sign * total < 0 if total else tie != ("positive" if sign > 0 else "negative")
            counts[row] += is_wrong
        if sum(counts) == before:
            break
    return sums, counts


def test_the_polynomial_kernel_is_exact():
    chance, ties = random.Random(1), 0
    for _ in range(120):
        X, labels = problem(chance)
        degree, coef0, rate = chance.choice([1, 2, 3, 9]), chance.choice(["0", "1", "0.3"]), chance.choice(["1", "0.1"])
        tie, exact = chance.choice(["positive", "negative", "mistake"]), [[Fraction(str(v)) for v in x] for x in X]
        gram = [[(np.dot(x, z) + Fraction(coef0)) ** degree for z in exact] for x in exact]
        sums, counts = on_paper(gram, labels, Fraction(rate), tie, 5)
        settings = Settings(kernel="polynomial", degree=degree, coef0=coef0, rate=rate, tie=tie, epochs=5)
        ours = [step.sum for step in steps(Dataset(X, labels), settings)]
        assert ours == pytest.approx(list(map(float, sums)), rel=1e-12, abs=0), settings
        assert fit(Dataset(X, labels), settings).counts.tolist() == counts
        ties += sums[1:].count(0)
    assert ties > 50


def test_the_rbf_kernel_against_scikit_learns_gram_matrix():
    data = load("moons", samples=30, noise=0.1)
    sums, counts = on_paper(rbf_kernel(data.X, gamma=3), data.y.tolist(), 1, "positive", 6)
    model = fit(data, settings := Settings(kernel="rbf", gamma=3, rate=1, epochs=6))
    assert [step.sum for step in steps(data, settings)] == pytest.approx(sums) and model.counts.tolist() == counts
    places, weights = np.random.default_rng(0).normal(size=(20, 2)), np.array(counts) * (2 * data.y - 1)
    assert model.sums(places) == pytest.approx((rbf_kernel(places, data.X, gamma=3) + 1) @ weights)


@pytest.mark.parametrize("rule", ["perceptron", "pocket", "averaged", "voted"])
def test_the_linear_kernel_makes_the_same_run_as_none(rule):
    chance = random.Random(rule)
    for _ in range(25):
        X, labels = problem(chance)
        data = Dataset(X, labels if chance.random() < 0.6 else [*labels[:-1], 2])
        options = {
            "rule": rule,
            "tie": chance.choice(["positive", "mistake"]),
            "formula": chance.choice(["binary", "bipolar"]),
            "bias": chance.choice(["learned", "threshold", "none"]),
            "order": chance.choice(["given", "shuffle", "first-mistake"]),
            "scale": chance.choice(["none", "standard"]),
            "epochs": 4,
        }
        both = Settings(**options), Settings(kernel="linear", **options)
        plain, dual = ([(step.row, step.y, step.updated) for step in steps(data, each)] for each in both)
        assert plain == dual, options
        plain, dual = (fit(data, each) for each in both)
        assert dual.weights == pytest.approx(plain.weights) and dual.sums(X) == pytest.approx(plain.sums(X)), options


def test_the_kernel_of_degree_two_is_a_lift():
    data, root = load("circles", samples=30), math.sqrt(2)
    a, b = data.X.T
    lifted = Dataset(np.column_stack([a * a, b * b, root * a * b, root * a, root * b, np.ones(30)]), data.y)
    by_hand = [step.sum for step in steps(lifted, Settings(epochs=8))]
    assert [step.sum for step in steps(data, Settings(kernel="polynomial", epochs=8))] == pytest.approx(by_hand)


def test_the_compiled_loop_makes_the_same_run(eager):
    data, settings = load("moons", samples=60, noise=0.1), Settings(kernel="rbf", gamma=3, rate=1, epochs=6)
    _, counts = on_paper(rbf_kernel(data.X, gamma=3), data.y.tolist(), 1, "positive", 6)
    with using(eager):
        assert fit(data, settings).counts.tolist() == counts


def test_the_defaults_learn_moons():
    assert all(fit(load("moons", seed=seed), Settings(kernel="rbf")).train_accuracy == 1 for seed in range(10))


def test_what_has_no_dual_form_is_refused():
    with pytest.raises(InputError, match="up to 20,000 training rows"):
        fit(load("line", samples=20_001), Settings(kernel="rbf"))
    for options in ({"rule": "delta"}, {"hidden": 2}, {"init": "uniform"}, {"degree": 3}):
        with pytest.raises(InputError, match="--kernel"):
            Settings(kernel="rbf", **options)
