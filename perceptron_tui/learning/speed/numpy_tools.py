"""The loop's tools for plain Python: on lists, on numpy's arrays, and on arrays of fractions."""

import threading
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_tui.learning import vectors
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.exact.typed import Fractions
from perceptron_tui.learning.state import Vector
from perceptron_tui.learning.vectors import Neurons, OfPair, Tools

_FEW_MOVES = 2


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.factor = np.zeros(())
        """Turning a Python float into an array takes numpy longer than multiplying a row by it."""


_per_thread = _PerThread()


def _dot(weights: Floats, sample: Floats) -> float:
    return float(weights.dot(sample))


def _add_scaled(weights: Floats, sample: Floats, factor: float) -> None:
    if factor == 1:
        weights += sample
    elif factor == -1:
        weights -= sample
    else:
        held = _per_thread.factor
        held[()] = factor
        weights += sample * held


def _add_scaled_exactly(weights: Fractions, sample: Fractions, factor: float) -> None:
    weights += sample * np.array(Fraction(factor))


def _copy_into(destination: Vector, source: Vector) -> None:
    destination[:] = source


def _dot_each(matrix: Floats, vector: Vector, products: Floats) -> None:
    matrix.dot(vector, products)


def _sum_each(neurons: Neurons, sample: Floats, scale: float, adds_bias: bool, sums: Vector) -> None:
    """Not a matrix product, which may round two equal vectors differently and so break their tie."""
    weights, biases = neurons
    products = weights.dot(sample) if len(weights) == 1 else np.vecdot(weights, sample)
    if scale != 1:
        products *= scale
    if adds_bias:
        products += biases
    sums[:] = products.tolist() if type(sums) is list else products


_add_to_a_few = vectors.bind_add_each(_add_scaled)


def _add_each(neurons: Neurons, sample: Floats, factors: Vector, gain: float, bias_gain: float) -> None:
    if type(factors) is list and len(factors) - factors.count(0) <= _FEW_MOVES:
        _add_to_a_few(neurons, sample, factors, gain, bias_gain)
        return
    (weights, biases), column = neurons, np.asarray(factors, np.float64)
    weights += (column if gain == 1 else gain * column)[:, None].dot(sample[None])
    biases += column if bias_gain == 1 else bias_gain * column


def _combine(matrix: Floats, factors: Vector, totals: Floats) -> None:
    if len(factors) == 1:
        np.multiply(matrix[0], factors[0], totals)
    else:
        np.dot(factors, matrix, totals)


def _bind_fill(function: OfPair) -> Callable[[Any, Vector, Vector, Vector], None]:
    def fill(given: Any, first: Vector, second: Vector, answers: Vector) -> None:
        answers[:] = function(given, first, second)

    return fill


def _bind_count(test: OfPair) -> Callable[[Any, Vector, Vector], int]:
    return lambda given, first, second: int(np.count_nonzero(test(given, first, second)))


FOR_ARRAYS = Tools(_dot, _add_scaled, _dot_each, _sum_each, _add_each, _copy_into, _combine, _bind_fill, _bind_count)
FOR_LISTS = FOR_ARRAYS._replace(dot=vectors.dot, add_scaled=vectors.add_scaled)
"""For one neuron, whose work on many rows at once is still on arrays."""
FOR_FRACTIONS = Tools.made_of(np.dot, _add_scaled_exactly)
