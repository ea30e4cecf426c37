"""What a hidden unit makes of its sum. Each function takes one number, or an array of them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.elementary import Numbers, tanh
from perceptron_tui.learning.rules.logistic import sigmoid


class Activation(NamedTuple):
    summary: str
    output: Callable[[Numbers], Numbers]
    slope: Callable[[Numbers], Numbers]
    """Its derivative, from its output h."""
    slope_formula: str
    """With a place for {h} or {sum}."""
    bounds: tuple[float, float] | None
    rate: float
    """One that works, on inputs of about size 1."""


def tanh_slope(h: Numbers) -> Numbers:
    return 1 - h * h


def sigmoid_slope(h: Numbers) -> Numbers:
    return h * (1 - h)


def relu(total: Numbers) -> Numbers:
    return np.maximum(total, 0.0)


def relu_slope(h: Numbers) -> Numbers:
    return 1.0 * (h > 0)


ACTIVATIONS = {
    "tanh": Activation("h = tanh(sum), from -1 to 1.", tanh, tanh_slope, "(1 - {h}²)", (-1, 1), 0.3),
    "sigmoid": Activation("h = 1/(1 + exp(-sum)), from 0 to 1.", sigmoid, sigmoid_slope, "{h}·(1 - {h})", (0, 1), 1),
    "relu": Activation("h = the sum, or 0 if that is negative.", relu, relu_slope, "[{sum} > 0]", None, 0.1),
}
