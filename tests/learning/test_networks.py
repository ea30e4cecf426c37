"""A hidden layer: backpropagation against finite differences, and step units against the plain perceptron."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, log_softmax

from perceptron_tui import Dataset, Settings, fit, load, steps

UNITS = {"tanh": np.tanh, "sigmoid": expit, "relu": lambda sums: np.maximum(sums, 0)}


def sums_of(weights, x, activation, outputs):
    """Three hidden units on two inputs. Each neuron's bias comes first."""
    hidden = UNITS[activation](weights[:9].reshape(3, 3) @ [1, *x])
    return weights[9:].reshape(outputs, 4) @ [1, *hidden]


def error_of(weights, x, label, rule, activation, outputs):
    sums, targets = sums_of(weights, x, activation, outputs), np.eye(max(outputs, 2))[label][-outputs:]
    if rule == "sigmoid":
        return ((targets - expit(sums)) ** 2).sum() / 2
    return -log_softmax(sums if outputs > 1 else [0, *sums])[label]


def written(model):
    layers = (model.hidden_bias, model.hidden_weights), (np.atleast_1d(model.bias), np.atleast_2d(model.weights))
    return np.concatenate([np.column_stack(layer).ravel() for layer in layers])


@pytest.mark.parametrize("activation", UNITS)
@pytest.mark.parametrize("rule", ["logistic", "sigmoid"])
@pytest.mark.parametrize("outputs", [1, 3])
def test_each_step_goes_down_the_gradient(outputs, rule, activation):
    chance = np.random.default_rng(outputs)
    X, labels = chance.normal(size=(6, 2)), np.arange(6) % max(outputs, 2)
    weights = chance.normal(size=9 + 4 * outputs)
    options = {"hidden": 3, "rule": rule, "activation": activation, "rate": 0.5, "init": weights.tolist()}
    for count, (x, label) in enumerate(zip(X, labels, strict=True), 1):
        weights = weights - 0.5 * approx_fprime(weights, error_of, 1e-7, x, label, rule, activation, outputs)
        model = fit(Dataset(X, labels), Settings(steps=count, **options))
        assert written(model) == pytest.approx(weights, abs=1e-5)
    expected = np.array([sums_of(written(model), x, activation, outputs) for x in X])
    assert model.sums(X) == pytest.approx(expected.squeeze())


def test_step_units_are_a_perceptron_on_their_outputs():
    """OR, and an AND whose sum is exactly 0 at (1, 1), though 0.1 + 0.2 - 0.3 is not in floats."""
    wiring = [-0.5, 1, 1, -0.3, 0.1, 0.2, 0, 0, 0]
    for tie, last in (("positive", [1, 1]), ("negative", [1, 0])):
        by_hand = steps(Dataset([[0, 0], [1, 0], [1, 0], last], [0, 1, 1, 0]), Settings(tie=tie, epochs=9))
        ours = steps(load("xor"), Settings(hidden=2, init=wiring, tie=tie, epochs=9))
        assert [(s.sum, s.weights.tolist()) for s in ours] == [(s.sum, s.weights.tolist()) for s in by_hand]


@pytest.mark.parametrize("name", ["xor", "circles"])
def test_the_defaults_work_for_nine_seeds_in_ten(name):
    models = [fit(load(name, seed=seed), Settings(hidden=4, rule="logistic", seed=seed)) for seed in range(10)]
    assert sum(model.train_accuracy == 1 for model in models) >= 9
