"""How alike two samples are. Each function takes x·z and ‖x‖² + ‖z‖², for one pair or for arrays of them."""

from typing import NamedTuple

from perceptron_tui.learning.elementary import Numbers, falloff
from perceptron_tui.learning.state import Task

KERNELS = {
    "none": "The weights are held as they are.",
    "linear": "The dual form, with K = x·z: the same run, held as a count for each row.",
    "polynomial": "K = (x·z + coef0)^degree.",
    "rbf": "K = exp(-γ‖x - z‖²): near 1 for close samples, and near 0 for far ones.",
}


class Shape(NamedTuple):
    """The fields of a task that a kernel reads."""

    degree: int
    coef0: float
    gamma: float


def polynomial(task: Task | Shape, product: Numbers, lengths: Numbers) -> Numbers:
    """Multiplying keeps whole numbers exact, which a library's power need not."""
    base = product + task.coef0
    value = base
    for _ in range(task.degree - 1):
        value = value * base
    return value


def rbf(task: Task | Shape, product: Numbers, lengths: Numbers) -> Numbers:
    squared_distance = abs(lengths - 2 * product)  # rounding can take a distance of 0 below it
    return falloff(-task.gamma * squared_distance)
