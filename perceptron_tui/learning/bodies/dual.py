"""The dual form (Aizerman, Braverman and Rozonoer, 1964): a sum is Σ α·d·K(row, x) + b, over the training rows.

Every row's sum is kept up to date. So a step costs nothing, an update costs one row of kernel values, and no whole
Gram matrix is needed. One vector holds blocks with an entry a row: for each neuron those in BLOCKS; then each row's
count of updates; and then the biases.
"""

from perceptron_tui.learning.elementary import Numbers
from perceptron_tui.learning.parts import Body, Layout, Parts
from perceptron_tui.learning.state import SCORES, Buffers, Matrix, Task, Vector
from perceptron_tui.learning.vectors import Tools

BLOCKS = WEIGHTS, SUMS, SIZES = range(3)
"""α·d; the sums without the bias; and under rbf, the same with every term made positive."""
SPARE = PRODUCTS, VALUES, LENGTHS, PLACES, USED = range(5)
"""The rows of the spare buffer: one sample's x·z and kernel value with each sample; each sample's ‖x‖²; the row that
keeps a sample's kernel values, or 0; and in its first cell, how many such rows are in use. They come after these."""

_NOISE = 1e-13
_BLOCK_COUNT, _FIRST_KEPT = len(BLOCKS), len(SPARE)


def without_noise(total: Numbers, size: Numbers) -> Numbers:
    """0 where the terms have cancelled. A far sample's sum is tiny too, but so are its terms."""
    return (abs(total) > _NOISE * size) * total


def bind_dual(parts: Parts, tools: Tools) -> Body:
    assert parts.kernel is not None
    kernel, add_scaled, dot_each = parts.kernel, tools.add_scaled, tools.dot_each

    def value_of(given: tuple[Task, float], product: Numbers, length: Numbers) -> Numbers:
        task, own_length = given
        return kernel(task, product, own_length + length)

    fill_values = tools.bind_fill(value_of)

    def place_of_values(task: Task, spare: Matrix, row: int, has_updated: bool) -> int:
        """The spare row with that sample's kernel values. They are kept from its second update on."""
        if spare[PLACES, row]:
            return int(spare[PLACES, row])
        place = _FIRST_KEPT + int(spare[USED, 0])
        if has_updated and place < len(spare):
            spare[PLACES, row] = place
            spare[USED, 0] += 1
        else:
            place = VALUES
        dot_each(task.samples, task.moves[row], spare[PRODUCTS])
        fill_values((task, spare[LENGTHS, row]), spare[PRODUCTS], spare[LENGTHS], spare[place])
        return place

    def lay_out(task: Task, buffers: Buffers, vector: Vector) -> Layout:
        rows, neurons = len(task.targets), len(buffers.working[SCORES])
        first_count, first_bias = neurons * _BLOCK_COUNT * rows, len(vector) - neurons
        blocks = vector[:first_count].reshape(neurons, _BLOCK_COUNT, rows)
        return blocks, vector[first_count:first_bias], vector[first_bias:], buffers.spare

    def score(task: Task, layout: Layout, row: int, scores: Vector) -> None:
        blocks, _, biases, _ = layout
        for each in range(len(scores)):
            total = task.scale * blocks[each, SUMS, row]
            if task.sums_bias:
                total += biases[each]
            scores[each] = without_noise(total, task.scale * blocks[each, SIZES, row]) if task.gamma else total

    def move(task: Task, layout: Layout, row: int, factors: Vector) -> int:
        blocks, counts, biases, spare = layout
        values = spare[place_of_values(task, spare, row, counts[row] > 0)]
        for each in range(len(factors)):
            factor = factors[each]
            if factor:
                blocks[each, WEIGHTS, row] += factor
                add_scaled(blocks[each, SUMS], values, factor)
                if task.gamma:
                    add_scaled(blocks[each, SIZES], values, abs(factor))
                biases[each] += task.bias_gain * factor
        counts[row] += 1
        return len(counts)

    return Body(lay_out, score, move)
