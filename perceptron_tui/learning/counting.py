"""Counts the rows that one neuron gets wrong, a block of rows at a time."""

from perceptron_tui.learning.elementary import Numbers
from perceptron_tui.learning.parts import CountWrong
from perceptron_tui.learning.state import Buffers, Task, Vector
from perceptron_tui.learning.ties import is_mistake, side_outside_training
from perceptron_tui.learning.vectors import Tools

ROWS_IN_A_BLOCK = 1024
"""The spare buffer has room for their products."""


def _is_wrong(given: tuple[float, float, float, float], product: Numbers, target: Numbers) -> Numbers:
    scale, bias, tie, zero = given
    return is_mistake(scale * product + bias, target, tie, zero)


def bind_count_wrong(tools: Tools) -> CountWrong:
    dot_each, count = tools.dot_each, tools.bind_count(_is_wrong)

    def count_wrong(task: Task, buffers: Buffers, weights: Vector, bias: float, enough: int) -> tuple[int, int]:
        given = task.scale, bias, side_outside_training(task.tie), task.zero
        wrong, first, rows = 0, 0, len(task.targets)
        while first < rows and wrong < enough:
            end = min(first + ROWS_IN_A_BLOCK, rows)
            products = buffers.spare[0][: end - first]
            dot_each(buffers.samples[first:end], weights, products)
            wrong += count(given, products, buffers.targets[first:end])
            first = end
        return wrong, first

    return count_wrong
