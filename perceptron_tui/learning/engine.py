"""Calls the kernel on whichever containers are fastest: arrays if compiled, else lists or numpy rows."""

import importlib.util
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property
from time import perf_counter
from typing import Any

import numpy as np

from perceptron_tui.learning import kernel
from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.compiler import COMPILER, Advance
from perceptron_tui.learning.kernel import State, Task
from perceptron_tui.learning.typed import Fractions

# Beyond this many inputs, one numpy call beats a Python loop.
_MOST_INPUTS_FOR_LISTS = 14
# Unpacking more into Python objects would take hundreds of megabytes.
_MOST_UNPACKED = 4_000_000
_UNPACKED_AT_ONCE = 8_192
_VALUES_IN_LOAD = 32
_MOST_CACHED = 100_000
_STEPS_TO_REPAY_ALIGNING = 5_000


class Engine:
    def __init__(self, task: Task) -> None:
        self.task = task
        self._unpacked: list[list[Any]] = [[], [], []]
        self._plain_task: Task | None = None

    def advance(
        self, state: State, visits: Ints, stop: int, stop_updates: int, scan_budget: int, epoch_log: Floats
    ) -> State:
        """One call of the kernel. The state passed in is left as it was."""
        weights, memory = state.weights.copy(), state.memory.copy()
        if weights.dtype == object:
            bounds = visits.data, stop, stop_updates, scan_budget, epoch_log.data
            advance = _kernel_with(np.dot, _add_scaled_exactly)
            return State(weights, memory, *advance(self._in_fractions, State(weights, memory, *state[2:]), *bounds))
        if COMPILER.advance is not None and COMPILER.enabled:
            limits = visits, stop, stop_updates, scan_budget, epoch_log
            if stop - state.step < _STEPS_TO_REPAY_ALIGNING or not self._aligned:
                return State(weights, memory, *COMPILER.advance(self.task, State(weights, memory, *state[2:]), *limits))
            task, vectors = self._aligned
            vectors[:, : len(weights)] = weights, memory
            rest = COMPILER.advance(task, State(vectors[0], vectors[1], *state[2:]), *limits)
            weights[:], memory[:] = vectors[:, : len(weights)]
            return State(weights, memory, *rest)
        started = perf_counter()
        uses_lists = len(weights) <= _MOST_INPUTS_FOR_LISTS
        task = self._plain_task or self._unpack(uses_lists, stop - state.step)
        plain_limits = visits.data, stop, stop_updates, scan_budget, epoch_log.data
        if uses_lists:
            own = State(weights.tolist(), memory.tolist(), *state[2:])
            rest = kernel.advance(task, own, *plain_limits)
            weights[:], memory[:] = own.weights, own.memory
        else:
            with np.errstate(over="ignore", invalid="ignore"):
                advance = _kernel_with(_numpy_dot, _numpy_add_scaled)
                rest = advance(task, State(weights, memory, *state[2:]), *plain_limits)
        COMPILER.note_plain_time(perf_counter() - started)
        return State(weights, memory, *rest)

    @cached_property
    def _in_fractions(self) -> Task:
        """Whole targets, since a fraction times a float is a float."""
        return self.task._replace(targets=self.task.targets.astype(int).tolist())

    @cached_property
    def _aligned(self) -> tuple[Task, Floats] | None:
        """For long rows that fit the processor's cache: a copy padded to whole vector loads, and room for weights.

        Not for the delta rules, whose weights would then round differently in long calls and short ones.
        """
        task = self.task
        rows, width = task.samples.shape
        padded = -(-width // _VALUES_IN_LOAD) * _VALUES_IN_LOAD
        if padded > 1.35 * width or rows * padded > _MOST_CACHED or task.zero or task.moves is not task.samples:
            return None
        block = np.zeros((rows + 3) * padded)
        block = block[-block.ctypes.data % 64 // 8 :][: (rows + 2) * padded].reshape(-1, padded)
        block[:rows, :width] = task.samples
        samples = block[:rows]
        samples.flags.writeable = False
        return task._replace(samples=samples, moves=samples), block[rows:]

    def _unpack(self, uses_lists: bool, steps: int) -> Task:
        """The task in Python's own containers. A large one is unpacked a piece a call, so no call is long."""
        task = self.task
        rows, width = task.samples.shape
        is_affordable = rows * (width if uses_lists else 4) <= _MOST_UNPACKED
        if is_affordable and (rows <= _UNPACKED_AT_ONCE or steps > 1):
            samples, moves, targets = self._unpacked
            piece = slice(len(samples), len(samples) + _UNPACKED_AT_ONCE)
            unpack = np.ndarray.tolist if uses_lists else list
            samples += unpack(task.samples[piece])
            targets += task.targets[piece].tolist()
            if task.moves is not task.samples:
                moves += unpack(task.moves[piece])
            if len(samples) == rows:
                self._plain_task = Task(samples, moves or samples, targets, *task[3:])
                return self._plain_task
        if not uses_lists:
            return task._replace(targets=task.targets.data)
        return Task(_RowLists(task.samples), _RowLists(task.moves), task.targets.data, *task[3:])


class _RowLists:
    """Hands out the rows of an array as lists."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix

    def __getitem__(self, row: int) -> Any:
        return self._matrix[row].tolist()


def _numpy_dot(weights: Floats, sample: Floats) -> float:
    return float(weights.dot(sample))


def _numpy_add_scaled(weights: Floats, sample: Floats, factor: float) -> None:
    if factor == 1:
        weights += sample
    elif factor == -1:
        weights -= sample
    else:
        weights += factor * sample


def _add_scaled_exactly(weights: Fractions, sample: Fractions, factor: float) -> None:
    weights += sample * np.array(Fraction(factor))


@cache
def _kernel_with(dot: Callable[..., Any], add_scaled: Callable[..., None]) -> Advance:
    """Another instance of the kernel module, with its two primitives swapped."""
    spec = kernel.__spec__
    assert spec is not None and spec.loader is not None
    twin = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(twin)
    vars(twin).update(dot=dot, add_scaled=add_scaled)
    advance: Advance = twin.advance
    return advance
