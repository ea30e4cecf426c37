"""The few things that the loop does with vectors, in plain Python. `speed/` has faster forms of those in `Tools`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron_tui.learning.state import Matrix, Vector

Neurons = tuple[Matrix, Vector]
"""A row of weights for each, and their biases."""
Dot = Callable[[Vector, Vector], float]
AddScaled = Callable[[Vector, Vector, float], None]
DotEach = Callable[[Matrix, Vector, Vector], None]
SumEach = Callable[[Neurons, Vector, float, bool, Vector], None]
AddEach = Callable[[Neurons, Vector, Vector, float, float], None]
OfPair = Callable[[Any, Any, Any], Any]
"""Of anything that stays the same, and of two numbers. Given two arrays instead, it answers for each pair."""


def dot(weights: Vector, sample: Vector) -> float:
    total = 0.0
    for i in range(len(sample)):
        total += weights[i] * sample[i]
    return total


def add_scaled(weights: Vector, sample: Vector, factor: float) -> None:
    for i in range(len(sample)):
        weights[i] += factor * sample[i]


def copy_into(destination: Vector, source: Vector) -> None:
    for i in range(len(destination)):
        destination[i] = source[i]


def neurons_in(vector: Vector, count: int) -> Neurons:
    """Their weights lie one after another, and then come their biases."""
    first_bias = len(vector) - count
    return vector[:first_bias].reshape(count, first_bias // count), vector[first_bias:]


def bind_dot_each(dot: Dot) -> DotEach:
    def dot_each(matrix: Matrix, vector: Vector, products: Vector) -> None:
        for i in range(len(products)):
            products[i] = dot(matrix[i], vector)

    return dot_each


def bind_sum_each(dot: Dot) -> SumEach:
    def sum_each(neurons: Neurons, sample: Vector, scale: float, adds_bias: bool, sums: Vector) -> None:
        weights, biases = neurons
        for i in range(len(sums)):
            total = scale * dot(weights[i], sample)
            sums[i] = total + biases[i] if adds_bias else total

    return sum_each


def bind_add_each(add_scaled: AddScaled) -> AddEach:
    def add_each(neurons: Neurons, sample: Vector, factors: Vector, gain: float, bias_gain: float) -> None:
        """Each neuron adds its own multiple of the sample."""
        weights, biases = neurons
        for i in range(len(factors)):
            if factors[i]:
                add_scaled(weights[i], sample, gain * factors[i])
                biases[i] += bias_gain * factors[i]

    return add_each


def combine(matrix: Matrix, factors: Vector, totals: Vector) -> None:
    """The sum of each row times its factor."""
    for i in range(len(totals)):
        totals[i] = factors[0] * matrix[0][i]
    for row in range(1, len(factors)):
        add_scaled(totals, matrix[row], factors[row])


def bind_fill(function: OfPair) -> Callable[[Any, Vector, Vector, Vector], None]:
    def fill(given: Any, first: Vector, second: Vector, answers: Vector) -> None:
        for i in range(len(answers)):
            answers[i] = function(given, first[i], second[i])

    return fill


def bind_count(test: OfPair) -> Callable[[Any, Vector, Vector], int]:
    def count(given: Any, first: Vector, second: Vector) -> int:
        found = 0
        for i in range(len(first)):
            found += test(given, first[i], second[i])
        return found

    return count


class Tools(NamedTuple):
    dot: Dot
    add_scaled: AddScaled
    dot_each: DotEach
    sum_each: SumEach
    add_each: AddEach
    copy_into: Callable[[Vector, Vector], None] = copy_into
    combine: Callable[[Matrix, Vector, Vector], None] = combine
    bind_fill: Callable[[OfPair], Callable[[Any, Vector, Vector, Vector], None]] = bind_fill
    bind_count: Callable[[OfPair], Callable[[Any, Vector, Vector], int]] = bind_count

    @classmethod
    def made_of(cls, dot: Dot, add_scaled: AddScaled) -> Tools:
        return cls(dot, add_scaled, bind_dot_each(dot), bind_sum_each(dot), bind_add_each(add_scaled))
