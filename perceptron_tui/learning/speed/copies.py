"""Copies of the samples in which a compiled loop reads them faster. None of them changes a sum."""

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.state import VECTORS, Task

NARROW = "int16"
_BYTES_IN_CACHE_LINE = 64
_VALUES_IN_LOAD = 32
_MOST_CACHED = 100_000
_LEAST_TO_NARROW, _EPOCHS_TO_REPAY_NARROWING = 4_000_000, 5
_VALUES_IN_BLOCK = 65_536


def aligned_copy(matrix: Floats) -> Floats:
    copy = _aligned_zeros(*matrix.shape)
    copy[:] = matrix
    return copy


def _aligned_zeros(rows: int, columns: int) -> Floats:
    """They start on a cache line, so that no load of a whole vector has to read two."""
    block = np.zeros(rows * columns + _BYTES_IN_CACHE_LINE)
    first = -block.ctypes.data % _BYTES_IN_CACHE_LINE // block.itemsize
    return block[first : first + rows * columns].reshape(rows, columns)


def padded(task: Task) -> tuple[Task, Floats] | None:
    """For long rows that fit the processor's cache: a copy padded to whole vector loads, and room for the vectors.

    Not for rules that count in floats, whose weights would then round differently in long calls and short ones.
    """
    rows, width = task.samples.shape
    wider = -(-width // _VALUES_IN_LOAD) * _VALUES_IN_LOAD
    if wider > 1.35 * width or rows * wider > _MOST_CACHED or task.zero or task.moves is not task.samples:
        return None
    block = _aligned_zeros(rows + len(VECTORS), wider)
    block[:rows, :width] = task.samples
    return _reading(task, block[:rows]), block[rows:]


def is_worth_narrowing(task: Task) -> bool:
    """A table too large for the processor's cache is trained on at the speed of the memory."""
    is_long = task.last_step >= _EPOCHS_TO_REPAY_NARROWING * len(task.targets)
    return task.samples.size >= _LEAST_TO_NARROW and is_long and task.moves is task.samples


def narrowed(task: Task) -> Task | None:
    """Whole counts in a quarter of the room, if all of them fit."""
    counts, limits = task.samples, np.iinfo(NARROW)
    narrow, rows = np.empty(counts.shape, NARROW), 1 + _VALUES_IN_BLOCK // counts.shape[1]
    for first in range(0, len(counts), rows):
        block = counts[first : first + rows]
        if block.max() > limits.max or block.min() < limits.min:
            return None
        narrow[first : first + rows] = block
    return _reading(task, narrow)


def _reading(task: Task, samples: Floats) -> Task:
    samples.flags.writeable = False
    return task._replace(samples=samples, moves=samples)
