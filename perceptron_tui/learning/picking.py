"""Finds the next sample among those that the rule counts as mistakes."""

from collections.abc import Callable
from typing import Any

from perceptron_tui.learning.state import FIRST_FOUND, Task, Vector
from perceptron_tui.learning.ties import is_mistake, is_within_margin
from perceptron_tui.learning.vectors import Dot


def falls_short(task: Task, total: Any, target: Any) -> Any:
    """Whether a sample is wrong, or right by less than the margin. For one sum, or an array of them."""
    is_wrong = is_mistake(total, target, task.tie, task.zero)
    return is_wrong | is_within_margin(total * target, task.margin_edge, task.includes_edge)


def bind_picking(dot: Dot) -> Callable[[Task, Vector, float, int], int]:
    def is_due(task: Task, weights: Vector, bias: float, row: int) -> bool:
        total, target = task.scale * dot(weights, task.samples[row]) + bias, task.targets[row]
        return total * target <= task.safe_lead and bool(falls_short(task, total, target))

    def pick(task: Task, weights: Vector, bias: float, draw: int) -> int:
        """A row, or -1 if there is none."""
        rows = len(task.targets)
        if task.picking == FIRST_FOUND:
            for row in range(rows):
                if is_due(task, weights, bias, row):
                    return row
            return -1
        # Guessing finds one fast while there are many. After that, every row is looked at.
        picked, seen = -1, 0
        for attempt in range(2 * rows):
            draw = draw * 48271 % 2147483647  # Park and Miller's generator stretches one draw into many
            row = draw % rows if attempt < rows else attempt - rows
            if is_due(task, weights, bias, row):
                if attempt < rows:
                    return row
                seen += 1
                if draw % seen == 0:  # leaves each of the mistakes seen equally likely
                    picked = row
        return picked

    return pick
