"""Calls the loop on whichever containers are fastest: arrays if compiled, else lists or numpy rows."""

from functools import cached_property, lru_cache
from time import perf_counter
from typing import Any

import numpy as np

from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.exact.inputs import Inputs
from perceptron_tui.learning.loop import Advance, make_loop
from perceptron_tui.learning.parts import Parts
from perceptron_tui.learning.speed import copies
from perceptron_tui.learning.speed.compiler import current_compiler, is_available
from perceptron_tui.learning.speed.numpy_tools import FOR_ARRAYS, FOR_FRACTIONS, FOR_LISTS
from perceptron_tui.learning.state import Buffers, Matrix, State, Task

# Beyond this many inputs, one numpy call beats a Python loop.
_MOST_INPUTS_FOR_LISTS = 14
# Unpacking more into Python objects would take hundreds of megabytes.
_MOST_UNPACKED = 4_000_000
_UNPACKED_AT_ONCE = 8_192
_STEPS_TO_REPAY_ALIGNING = 5_000
_NO_ROWS = np.zeros(0, np.int64)

_loop_for = lru_cache(maxsize=64)(make_loop)
Limits = tuple[int, int, int]
"""The step and the update to stop at, and how many rows may be searched."""


class Engine:
    def __init__(self, task: Task, parts: Parts, archive: Matrix, spare: Matrix, inputs: Inputs) -> None:
        self._task, self._parts, self._archive = task, parts, archive
        self._for_blocks = spare, task.samples, task.targets
        self._every_row = np.arange(len(task.targets)) if task.picking else _NO_ROWS
        self._unpacked: tuple[list[Any], list[Any], list[Any]] = [], [], []
        self._plain_task: Task | None = None
        self.narrow = copies.narrowed(task, inputs) if parts.body is None and is_available() else None
        self._to_compile = parts._replace(sample_type=copies.NARROW) if self.narrow else parts

    def advance(self, state: State, visits: Ints, epoch_log: Floats, limits: Limits) -> State:
        """One call of the loop. The state passed in is left as it was."""
        compiler, has_working = current_compiler(), self._parts.body is not None
        is_in_fractions = state.vectors.dtype.hasobject
        if not is_in_fractions and (compiled := compiler.loop_for(self._to_compile)):
            working = state.working.copy() if has_working else state.working
            buffers = Buffers(visits, self._every_row, epoch_log, self._archive, working, *self._for_blocks)
            reached = self._compiled(compiled, state, buffers, limits)
            return reached._replace(working=working) if has_working else reached
        # A memory view hands out Python's own numbers, which are faster to work with than numpy's.
        lists = state.working.tolist()
        buffers = Buffers(visits.data, self._every_row.data, epoch_log.data, self._archive, lists, *self._for_blocks)
        if is_in_fractions:
            vectors, loop = state.vectors.copy(), _loop_for(self._parts, FOR_FRACTIONS)
            reached = State(vectors, *loop(self._in_fractions, state, vectors, buffers, *limits))
        else:
            started = perf_counter()
            reached = self._plain(state, buffers, limits)
            compiler.note_plain_time(self._to_compile, perf_counter() - started)
        return reached._replace(working=np.array(buffers.working, state.vectors.dtype)) if has_working else reached

    def _compiled(self, loop: Advance, state: State, buffers: Buffers, limits: Limits) -> State:
        if self.narrow:
            vectors, narrow = state.vectors.copy(), buffers._replace(samples=self.narrow.samples)
            return State(vectors, *loop(self.narrow, state, vectors, narrow, *limits))
        if limits[0] - state.step < _STEPS_TO_REPAY_ALIGNING or self._parts.body or not self.aligned:
            vectors = copies.aligned_copy(state.vectors) if self._parts.body else state.vectors.copy()
            return State(vectors, *loop(self._task, state, vectors, buffers, *limits))
        task, padded = self.aligned
        width = state.vectors.shape[1]
        padded[:, :width] = state.vectors
        rest = loop(task, state, padded, buffers._replace(samples=task.samples), *limits)
        return State(padded[:, :width].copy(), *rest)

    def _plain(self, state: State, buffers: Buffers, limits: Limits) -> State:
        # One of several neurons is moved through a slice, and a slice of a list would be a copy.
        uses_lists = state.vectors.shape[1] <= _MOST_INPUTS_FOR_LISTS and not self._parts.body
        task = self._plain_task or self._unpack(uses_lists, limits[0] - state.step)
        if uses_lists:
            lists = state.vectors.tolist()
            rest = _loop_for(self._parts, FOR_LISTS)(task, state, lists, buffers, *limits)
            return State(np.array(lists), *rest)
        vectors = state.vectors.copy()
        with np.errstate(over="ignore", invalid="ignore"):
            rest = _loop_for(self._parts, FOR_ARRAYS)(task, state, vectors, buffers, *limits)
        return State(vectors, *rest)

    @cached_property
    def _in_fractions(self) -> Task:
        """Whole targets, since a fraction times a float is a float."""
        return self._task._replace(targets=self._task.targets.astype(int).tolist())

    @cached_property
    def aligned(self) -> tuple[Task, Floats] | None:
        return copies.padded(self._task)

    def _unpack(self, uses_lists: bool, steps: int) -> Task:
        """The task in Python's own containers. A large one is unpacked a piece a call, so no call is long."""
        task = self._task
        rows, width = task.samples.shape
        is_affordable = rows * (width if uses_lists else 4) <= _MOST_UNPACKED
        if self._parts.kernel:  # it takes all the samples at once
            return task._replace(targets=task.targets.data)
        if is_affordable and (rows <= _UNPACKED_AT_ONCE or steps > 1):
            samples, moves, targets = self._unpacked
            piece = slice(len(samples), len(samples) + _UNPACKED_AT_ONCE)
            unpack = np.ndarray.tolist if uses_lists else list
            samples += unpack(task.samples[piece])
            targets += task.targets[piece].tolist()
            if task.moves is not task.samples:
                moves += unpack(task.moves[piece])
            if len(samples) == rows:
                self._plain_task = task._replace(samples=samples, moves=moves or samples, targets=targets)
                return self._plain_task
        if not uses_lists:
            return task._replace(targets=task.targets.data)
        return task._replace(samples=_RowLists(task.samples), moves=_RowLists(task.moves), targets=task.targets.data)


class _RowLists:
    """Hands out the rows of an array as lists."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix

    def __getitem__(self, row: int) -> Any:
        return self._matrix[row].tolist()
