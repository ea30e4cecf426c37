"""The dual form (Aizerman, Braverman and Rozonoer, 1964): a sum is Σ α·d·K(row, x) + b, over the training rows.

Every row's sum is kept up to date. So a step costs nothing, an update costs one row of kernel values, and no Gram
matrix is needed. One vector holds blocks with an entry a row: for each neuron those in BLOCKS; then each row's count of
updates; and then the biases.
"""

from perceptron_tui.learning.parts import Body, Parts
from perceptron_tui.learning.rules.rule import Numbers
from perceptron_tui.learning.state import Buffers, Task, Vector
from perceptron_tui.learning.vectors import Tools

BLOCKS = WEIGHTS, SUMS, SIZES = range(3)
"""α·d; the sums without the bias; and under rbf, the same with every term made positive."""
SPARE = VALUES, LENGTHS = range(2)
"""The rows of the spare buffer: one row of kernel values, and each sample's ‖x‖²."""

_NOISE = 1e-13
_BLOCK_COUNT = len(BLOCKS)


def without_noise(total: Numbers, size: Numbers) -> Numbers:
    """0 where the terms have cancelled. A far sample's sum is tiny too, but so are its terms."""
    return total * (abs(total) > _NOISE * size)


def bind_dual(parts: Parts, tools: Tools) -> Body:
    assert parts.kernel is not None
    add_scaled, fill_kernel_row = tools.add_scaled, tools.bind_kernel_row(tools.dot, parts.kernel)

    def score(task: Task, buffers: Buffers, weights: Vector, row: int, scores: Vector) -> None:
        rows, first_bias = len(task.targets), len(weights) - len(scores)
        for each in range(len(scores)):
            place = each * _BLOCK_COUNT * rows + row
            total = task.scale * weights[place + SUMS * rows]
            if task.sums_bias:
                total += weights[first_bias + each]
            scores[each] = without_noise(total, task.scale * weights[place + SIZES * rows])

    def move(task: Task, buffers: Buffers, weights: Vector, row: int, factors: Vector) -> int:
        rows, first_bias, values = len(task.targets), len(weights) - len(factors), buffers.spare[VALUES]
        fill_kernel_row(task, row, buffers.spare[LENGTHS], values)
        for each in range(len(factors)):
            factor = factors[each]
            if factor:
                own = weights[each * _BLOCK_COUNT * rows :]
                own[WEIGHTS * rows + row] += factor
                add_scaled(own[SUMS * rows : (SUMS + 1) * rows], values, factor)
                if task.gamma:
                    add_scaled(own[SIZES * rows : (SIZES + 1) * rows], values, abs(factor))
                weights[first_bias + each] += task.bias_gain * factor
        weights[first_bias - rows + row] += 1
        return rows

    return Body(score, move)
