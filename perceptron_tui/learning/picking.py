"""Finds the next sample among those that the rule counts as mistakes."""

from collections.abc import Callable
from typing import Any

from perceptron_tui.learning.parts import RowTest
from perceptron_tui.learning.state import FIRST_FOUND, Buffers, Task, Vector
from perceptron_tui.learning.ties import is_mistake, is_within_margin
from perceptron_tui.learning.vectors import Dot


def falls_short(task: Task, total: Any, target: Any, tie: Any) -> Any:
    """Whether a sample is wrong, or right by less than the margin. For one sum, or an array of them."""
    is_wrong = is_mistake(total, target, tie, task.zero)
    return is_wrong | is_within_margin(total * target, task.margin_edge, task.includes_edge)


def bind_is_due(dot: Dot) -> RowTest:
    """For one neuron."""

    def is_due(task: Task, buffers: Buffers, weights: Vector, bias: float, row: int) -> bool:
        total, target = task.scale * dot(weights, task.samples[row]) + bias, task.targets[row]
        return total * target <= task.safe_lead and bool(falls_short(task, total, target, task.tie))

    return is_due


def bind_picking(is_due: RowTest) -> Callable[[Task, Buffers, Vector, float, int], int]:
    def pick(task: Task, buffers: Buffers, weights: Vector, bias: float, draw: int) -> int:
        """A row, or -1 if there is none."""
        rows = len(task.targets)
        if task.picking == FIRST_FOUND:
            for row in range(rows):
                if is_due(task, buffers, weights, bias, row):
                    return row
            return -1
        # Guessing finds one fast while there are many. After that, every row is looked at.
        picked, seen = -1, 0
        for attempt in range(2 * rows):
            draw = draw * 48271 % 2147483647  # Park and Miller's generator stretches one draw into many
            row = draw % rows if attempt < rows else attempt - rows
            if is_due(task, buffers, weights, bias, row):
                if attempt < rows:
                    return row
                seen += 1
                if draw % seen == 0:  # leaves each of the mistakes seen equally likely
                    picked = row
        return picked

    return pick
