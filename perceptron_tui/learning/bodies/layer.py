"""A neuron for each class. One vector holds their weights in turn, and then their biases."""

from collections.abc import Callable

from perceptron_tui.learning.parts import Body, Parts
from perceptron_tui.learning.state import Buffers, Task, Vector
from perceptron_tui.learning.vectors import AddScaled, Tools


def bind_add_each(add_scaled: AddScaled) -> Callable[[Task, Vector, Vector, Vector], None]:
    def add_each(task: Task, weights: Vector, sample: Vector, factors: Vector) -> None:
        """Each neuron adds its own multiple of the sample."""
        width, first_bias = len(sample), len(weights) - len(factors)
        for each in range(len(factors)):
            if factors[each]:
                add_scaled(weights[each * width : (each + 1) * width], sample, task.gain * factors[each])
                weights[first_bias + each] += task.bias_gain * factors[each]

    return add_each


def bind_layer(parts: Parts, tools: Tools) -> Body:
    sum_each, add_each = tools.sum_each, bind_add_each(tools.add_scaled)

    def score(task: Task, buffers: Buffers, weights: Vector, row: int, scores: Vector) -> None:
        sum_each(weights, task.samples[row], task.scale, task.sums_bias, scores)

    def move(task: Task, buffers: Buffers, weights: Vector, row: int, factors: Vector) -> int:
        add_each(task, weights, task.moves[row], factors)
        return 0

    return Body(score, move)
