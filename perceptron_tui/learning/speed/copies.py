"""Copies of the samples in which a compiled loop reads them faster. None of them changes a sum."""

from weakref import WeakKeyDictionary

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.exact.inputs import Inputs
from perceptron_tui.learning.state import VECTORS, Task

NARROW = "int16"
BYTES_IN_CACHE_LINE = 64
_VALUES_IN_LOAD = 32
_MOST_CACHED = 100_000
_LEAST_TO_NARROW, _EPOCHS_TO_REPAY_NARROWING = 4_000_000, 5
_VALUES_IN_BLOCK = 65_536
_NARROW_COUNTS: WeakKeyDictionary[Inputs, Floats | None] = WeakKeyDictionary()


def aligned_copy(matrix: Floats) -> Floats:
    copy = _aligned_zeros(*matrix.shape)
    copy[:] = matrix
    return copy


def _aligned_zeros(rows: int, columns: int) -> Floats:
    """They start on a cache line, so that no load of a whole vector has to read two."""
    block = np.zeros(rows * columns + BYTES_IN_CACHE_LINE)
    first = -block.ctypes.data % BYTES_IN_CACHE_LINE // block.itemsize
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


def narrowed(task: Task, inputs: Inputs) -> Task | None:
    """A table too large for the processor's cache is read at the speed of the memory, so its counts are made small.

    The runs on one table share the copy, which is thus made when the table is opened and not when a key is pressed.
    """
    is_long = task.last_step >= _EPOCHS_TO_REPAY_NARROWING * len(task.targets)
    if not (task.samples.size >= _LEAST_TO_NARROW and is_long and inputs.is_whole and task.moves is task.samples):
        return None
    if inputs not in _NARROW_COUNTS:
        _NARROW_COUNTS[inputs] = _narrow_copy(inputs.counts)
    narrow = _NARROW_COUNTS[inputs]
    return None if narrow is None else _reading(task, narrow)


def _narrow_copy(counts: Floats) -> Floats | None:
    """None unless all of them fit."""
    narrow, limits = np.empty(counts.shape, NARROW), np.iinfo(NARROW)
    rows = 1 + _VALUES_IN_BLOCK // counts.shape[1]
    for first in range(0, len(counts), rows):
        block = counts[first : first + rows]
        if block.max() > limits.max or block.min() < limits.min:
            return None
        narrow[first : first + rows] = block
    return narrow


def _reading(task: Task, samples: Floats) -> Task:
    samples.flags.writeable = False
    return task._replace(samples=samples, moves=samples)
