"""Backpropagation through one hidden layer (Rumelhart, Hinton and Williams, 1986).

The rule gives each output's factor, η·δ. A hidden unit's factor is its share of those: the slope of its activation,
times the sum of each output's factor and the weight that leads there. Then every unit adds its factor times its inputs.

One vector holds the hidden layer and then the outputs, each as `layer.py` holds it.
"""

from perceptron_tui.learning.elementary import Numbers
from perceptron_tui.learning.parts import Body, Layout, Parts
from perceptron_tui.learning.state import SCORES, Buffers, Task, Vector
from perceptron_tui.learning.vectors import Tools, neurons_in

SPARE = HIDDEN_SUMS, HIDDEN_OUTPUTS, BLAMES, HIDDEN_FACTORS = range(4)
"""The rows of the spare buffer, each with an entry a hidden unit."""


def bind_network(parts: Parts, tools: Tools) -> Body:
    assert parts.activation is not None
    activate, slope = parts.activation.output, parts.activation.slope
    sum_each, add_each, combine = tools.sum_each, tools.add_each, tools.combine

    def output_of(_task: Task, total: Numbers, _same: Numbers) -> Numbers:
        return activate(total)

    def factor_of(task: Task, h: Numbers, blame: Numbers) -> Numbers:
        return slope(h) * blame if task.uses_slope else blame

    fill_outputs, fill_factors = tools.bind_fill(output_of), tools.bind_fill(factor_of)

    def lay_out(task: Task, buffers: Buffers, vector: Vector) -> Layout:
        spare, units = buffers.spare, len(buffers.spare[HIDDEN_SUMS])
        first_output = units * (len(task.samples[0]) + 1)
        hidden = neurons_in(vector[:first_output], units)
        outputs = neurons_in(vector[first_output:], len(buffers.working[SCORES]))
        return hidden, outputs, spare[HIDDEN_SUMS], spare[HIDDEN_OUTPUTS], spare[BLAMES], spare[HIDDEN_FACTORS]

    def score(task: Task, layout: Layout, row: int, scores: Vector) -> None:
        hidden, outputs, sums, h, _, _ = layout
        sum_each(hidden, task.samples[row], 1.0, task.sums_bias, sums)
        fill_outputs(task, sums, sums, h)
        sum_each(outputs, h, 1.0, task.sums_bias, scores)

    def move(task: Task, layout: Layout, row: int, factors: Vector) -> int:
        hidden, outputs, _, h, blames, hidden_factors = layout
        if task.moves_outputs_first:
            add_each(outputs, h, factors, 1.0, task.bias_gain)
        combine(outputs[0], factors, blames)
        fill_factors(task, h, blames, hidden_factors)
        add_each(hidden, task.samples[row], hidden_factors, 1.0, task.bias_gain)
        if not task.moves_outputs_first:
            add_each(outputs, h, factors, 1.0, task.bias_gain)
        return 0

    return Body(lay_out, score, move)
