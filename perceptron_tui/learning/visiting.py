"""One step of any model but the single neuron: its body gives the scores, and its scheme judges them."""

import math
from collections.abc import Callable
from typing import NamedTuple

from perceptron_tui.learning.parts import CountWrong, Judge, Judgement, Layout, Parts, RowTest, bind_respond
from perceptron_tui.learning.state import SPARE_FACTORS, SPARE_SCORES, Buffers, Task, Vector
from perceptron_tui.learning.ties import is_beaten, is_mistake, is_negligible, side_outside_training
from perceptron_tui.learning.vectors import Tools


class Visiting(NamedTuple):
    lay_out: Callable[[Task, Buffers, Vector], Layout]
    visit: Callable[[Task, Layout, int, float, Vector, Vector], tuple[bool, bool, float, float]]
    move: Callable[[Task, Layout, int, Vector], int]
    is_due: RowTest
    count_wrong: CountWrong


def bind_one_output(parts: Parts) -> Judge:
    """In the place of a scheme. It is given the target as ±1."""
    respond = bind_respond(parts)

    def judge(task: Task, scores: Vector, target: int, rate: float, length: float, factors: Vector) -> Judgement:
        if scores[0] * target > task.safe_lead:
            return False, False, 0.0
        is_wrong, is_due, error, factor = respond(task, scores[0], target, task.tie, rate, length)
        factors[0] = factor
        return is_wrong, is_due, error

    return judge


def bind_visiting(parts: Parts, tools: Tools) -> Visiting:
    assert parts.body is not None
    lay_out, score, move = parts.body(parts, tools)
    judge, has_scheme = (parts.scheme or bind_one_output)(parts), parts.scheme is not None
    uses_length, descends, dot = parts.uses_length, parts.error is not None, tools.dot

    def visit(
        task: Task, layout: Layout, row: int, rate: float, scores: Vector, factors: Vector
    ) -> tuple[bool, bool, float, float]:
        """Writes the scores and the factors, and answers as a neuron does, with 1 for any factors that are not 0."""
        score(task, layout, row, scores)
        for each in range(len(factors)):
            factors[each] = 0
        length = dot(task.samples[row], task.samples[row]) + task.bias_length if uses_length else 0.0
        is_wrong, is_due, error = judge(task, scores, int(task.targets[row]), rate, length, factors)
        if not is_due and task.safe_lead < math.inf:
            return False, False, error, 0.0
        has_factors = False
        for each in range(len(factors)):
            if descends and is_negligible(factors[each], rate, task.zero):
                factors[each] = 0
            has_factors |= factors[each] != 0
        return is_wrong, is_due, error, 1.0 if has_factors else 0.0

    def is_due(task: Task, buffers: Buffers, weights: Vector, bias: float, row: int) -> bool:
        scores, factors = buffers.working[SPARE_SCORES], buffers.working[SPARE_FACTORS]
        return visit(task, lay_out(task, buffers, weights), row, task.rate, scores, factors)[1]

    def count_wrong(task: Task, buffers: Buffers, weights: Vector, bias: float, enough: int) -> tuple[int, int]:
        layout, scores = lay_out(task, buffers, weights), buffers.working[SPARE_SCORES]
        wrong, row = 0, 0
        while row < len(task.targets) and wrong < enough:
            score(task, layout, row, scores)
            own = int(task.targets[row])
            if has_scheme:
                wrong += bool(is_beaten(scores, own, side_outside_training(task.class_tie), task.zero))
            else:
                wrong += bool(is_mistake(scores[0], own, side_outside_training(task.tie), task.zero))
            row += 1
        return wrong, row

    return Visiting(lay_out, visit, move, is_due, count_wrong)
