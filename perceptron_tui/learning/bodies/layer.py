"""A neuron for each class. One vector holds their weights in turn, and then their biases."""

from perceptron_tui.learning.parts import Body, Parts
from perceptron_tui.learning.state import SCORES, Buffers, Task, Vector
from perceptron_tui.learning.vectors import Neurons, Tools, neurons_in


def bind_layer(parts: Parts, tools: Tools) -> Body:
    sum_each, add_each = tools.sum_each, tools.add_each

    def lay_out(task: Task, buffers: Buffers, vector: Vector) -> Neurons:
        return neurons_in(vector, len(buffers.working[SCORES]))

    def score(task: Task, neurons: Neurons, row: int, scores: Vector) -> None:
        sum_each(neurons, task.samples[row], task.scale, task.sums_bias, scores)

    def move(task: Task, neurons: Neurons, row: int, factors: Vector) -> int:
        add_each(neurons, task.moves[row], factors, task.gain, task.bias_gain)
        return 0

    return Body(lay_out, score, move)
