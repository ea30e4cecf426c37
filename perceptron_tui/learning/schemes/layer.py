"""What the loop does with a neuron for each class. One vector holds their weights in turn, and then their biases."""

import math
from collections.abc import Callable
from typing import NamedTuple

from perceptron_tui.learning.parts import Parts, RowTest
from perceptron_tui.learning.state import SPARE_FACTORS, SPARE_SCORES, Buffers, Task, Vector
from perceptron_tui.learning.ties import is_beaten, is_negligible, side_outside_training
from perceptron_tui.learning.vectors import Tools


class LayerSteps(NamedTuple):
    visit: Callable[[Task, Vector, int, float, Vector, Vector], tuple[bool, bool, float, float]]
    move: Callable[[Task, Vector, int, Vector], None]
    is_due: RowTest
    is_misclassified: RowTest


def bind_layer(parts: Parts, tools: Tools) -> LayerSteps:
    assert parts.scheme is not None
    judge, uses_length, descends = parts.scheme(parts), parts.uses_length, parts.error is not None
    dot, add_scaled, sum_each = tools

    def visit(
        task: Task, weights: Vector, row: int, rate: float, scores: Vector, factors: Vector
    ) -> tuple[bool, bool, float, float]:
        """Writes the scores and the factors, and answers as a neuron does, with 1 for any factors that are not 0."""
        sum_each(weights, task.samples[row], task.scale, task.sums_bias, scores)
        for each in range(len(factors)):
            factors[each] = 0
        own, waits = int(task.targets[row]), task.safe_lead < math.inf
        length = dot(task.samples[row], task.samples[row]) + task.bias_length if uses_length else 0.0
        is_wrong, is_due, error = judge(task, scores, own, rate, length, factors)
        if waits and not is_due:
            return False, False, error, 0.0
        has_factors = False
        for each in range(len(factors)):
            if descends and is_negligible(factors[each], rate, task.zero):
                factors[each] = 0
            has_factors |= factors[each] != 0
        return is_wrong, is_due, error, 1.0 if has_factors else 0.0

    def move(task: Task, weights: Vector, row: int, factors: Vector) -> None:
        sample = task.moves[row]
        width, first_bias = len(sample), len(weights) - len(factors)
        for each in range(len(factors)):
            if factors[each]:
                add_scaled(weights[each * width : (each + 1) * width], sample, task.gain * factors[each])
                weights[first_bias + each] += task.bias_gain * factors[each]

    def is_due(task: Task, buffers: Buffers, weights: Vector, bias: float, row: int) -> bool:
        scores, factors = buffers.working[SPARE_SCORES], buffers.working[SPARE_FACTORS]
        return visit(task, weights, row, task.rate, scores, factors)[1]

    def is_misclassified(task: Task, buffers: Buffers, weights: Vector, bias: float, row: int) -> bool:
        scores = buffers.working[SPARE_SCORES]
        sum_each(weights, task.samples[row], task.scale, task.sums_bias, scores)
        return bool(is_beaten(scores, int(task.targets[row]), side_outside_training(task.class_tie), task.zero))

    return LayerSteps(visit, move, is_due, is_misclassified)
