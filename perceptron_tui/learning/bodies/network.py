"""Backpropagation through one hidden layer (Rumelhart, Hinton and Williams, 1986).

The rule gives each output's factor, η·δ. A hidden unit's factor is its share of those: the slope of its activation,
times the sum of each output's factor and the weight that leads there. Then every unit adds its factor times its inputs.

One vector holds the hidden layer and then the outputs, each as `layer.py` holds it.
"""

from perceptron_tui.learning.bodies.layer import bind_add_each
from perceptron_tui.learning.parts import Body, Parts
from perceptron_tui.learning.state import Buffers, Task, Vector
from perceptron_tui.learning.vectors import Tools

SPARE = HIDDEN_SUMS, HIDDEN_OUTPUTS, HIDDEN_FACTORS = range(3)
"""The rows of the spare buffer, each with an entry a hidden unit."""


def bind_network(parts: Parts, tools: Tools) -> Body:
    assert parts.activation is not None
    activate, slope = parts.activation.output, parts.activation.slope
    sum_each, add_each = tools.sum_each, bind_add_each(tools.add_scaled)

    def score(task: Task, buffers: Buffers, weights: Vector, row: int, scores: Vector) -> None:
        x, sums, h = task.samples[row], buffers.spare[HIDDEN_SUMS], buffers.spare[HIDDEN_OUTPUTS]
        first_output = len(h) * (len(x) + 1)
        sum_each(weights[:first_output], x, 1.0, task.sums_bias, sums)
        for unit in range(len(h)):
            h[unit] = activate(sums[unit])
        sum_each(weights[first_output:], h, 1.0, task.sums_bias, scores)

    def move(task: Task, buffers: Buffers, weights: Vector, row: int, factors: Vector) -> int:
        x, h, hidden_factors = task.samples[row], buffers.spare[HIDDEN_OUTPUTS], buffers.spare[HIDDEN_FACTORS]
        first_output = len(h) * (len(x) + 1)
        hidden, outputs = weights[:first_output], weights[first_output:]
        if task.moves_outputs_first:
            add_each(task, outputs, h, factors)
        for unit in range(len(h)):
            blame = 0.0
            for each in range(len(factors)):
                blame += factors[each] * outputs[each * len(h) + unit]
            hidden_factors[unit] = slope(h[unit]) * blame if task.uses_slope else blame
        add_each(task, hidden, x, hidden_factors)
        if not task.moves_outputs_first:
            add_each(task, outputs, h, factors)
        return 0

    return Body(score, move)
