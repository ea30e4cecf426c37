"""The few things that the loop does with vectors, in plain Python. `speed/` has faster forms of the first two."""

from collections.abc import Callable

from perceptron_tui.learning.state import Vector

Dot = Callable[[Vector, Vector], float]
AddScaled = Callable[[Vector, Vector, float], None]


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
