"""The few things that the loop does with vectors, in plain Python. `speed/` has faster forms of those in `Tools`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron_tui.learning.state import Task, Vector

Dot = Callable[[Vector, Vector], float]
AddScaled = Callable[[Vector, Vector, float], None]
SumEach = Callable[[Vector, Vector, float, bool, Vector], None]
Kernel = Callable[[Task, Any, Any], Any]
"""K(x, z) from x·z and ‖x‖² + ‖z‖², for one pair or for arrays."""
KernelRow = Callable[[Task, int, Vector, Vector], None]


def dot(weights: Vector, sample: Vector) -> float:
    total = 0.0
    for i in range(len(sample)):
        total += weights[i] * sample[i]
    return total


def add_scaled(weights: Vector, sample: Vector, factor: float) -> None:
    for i in range(len(sample)):
        weights[i] += factor * sample[i]


def bind_sum_each(dot: Dot) -> SumEach:
    def sum_each(weights: Vector, sample: Vector, scale: float, adds_bias: bool, sums: Vector) -> None:
        """For several neurons. Their weights lie one after another, and then come their biases."""
        width, first_bias = len(sample), len(weights) - len(sums)
        for i in range(len(sums)):
            total = scale * dot(weights[i * width : (i + 1) * width], sample)
            sums[i] = total + weights[first_bias + i] if adds_bias else total

    return sum_each


def copy_into(destination: Vector, source: Vector) -> None:
    for i in range(len(destination)):
        destination[i] = source[i]


def bind_kernel_row(dot: Dot, kernel: Kernel) -> KernelRow:
    def fill_kernel_row(task: Task, row: int, lengths: Vector, values: Vector) -> None:
        """That sample's kernel value with every sample."""
        for other in range(len(values)):
            values[other] = kernel(task, dot(task.moves[row], task.samples[other]), lengths[row] + lengths[other])

    return fill_kernel_row


class Tools(NamedTuple):
    dot: Dot
    add_scaled: AddScaled
    sum_each: SumEach
    bind_kernel_row: Callable[[Dot, Kernel], KernelRow] = bind_kernel_row


PLAIN = Tools(dot, add_scaled, bind_sum_each(dot))
