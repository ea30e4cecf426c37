"""The generators over the kernel: `walk` skips ahead in short slices, and `steps` reports every step."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.history import History
from perceptron_tui.learning.kernel import RUNNING, State, is_mistake
from perceptron_tui.learning.run import NEVER, OUTCOMES, Run
from perceptron_tui.learning.settings import Settings

_SLICE_SECONDS = 0.004
_UNREAD_LOG = np.zeros(2)


@dataclass(frozen=True, eq=False)
class Step:
    """One visit to one sample. Under scaling, the inputs and weights are in scaled units."""

    number: int
    epoch: int
    index: int
    """The sample's place among the training rows, from 0."""
    row: int
    """The sample's place among the data rows of its source, from 1."""
    x: Floats
    target: int
    sum: float
    y: int
    updated: bool
    weights: Floats
    bias: float
    weights_before: Floats
    bias_before: float
    outcome: str | None
    """How the run ends, on its last step."""
    state: State

    @property
    def is_mistake(self) -> bool:
        return self.y != self.target


def steps(dataset: Dataset, settings: Settings | None = None) -> Generator[Step, int | None, None]:
    """Every step of a run, from step 1. `send(n)` skips ahead n steps, as fast as `fit` would."""
    require_both_classes(dataset)
    run = Run(dataset, settings or Settings())
    return steps_after(run, run.start)


def steps_after(run: Run, state: State, history: History | None = None) -> Generator[Step, int | None, None]:
    skip = 1
    while state.outcome == RUNNING and run.rows:
        before = state
        for reached in walk(run, state, state.step + skip - 1, history=history):
            if reached.outcome != RUNNING:  # the skip overshot, so stop one short of the end instead
                before = arrive(run, before, reached.step - 1)
                break
            before = reached
        *_, state = walk(run, before, before.step + 1, history=history)
        skip = max(1, (yield _describe(run, before, state)) or 1)


def walk(
    run: Run, state: State, stop: int = NEVER, stop_updates: int = NEVER, history: History | None = None
) -> Iterator[State]:
    """Go on from `state`, yielding every few milliseconds. Where the slices fall changes no result."""
    while state.outcome == RUNNING and state.step < stop and state.updates < stop_updates and run.rows:
        visits, block_end = run.visits(state.step)
        slice_end = state.step + run.slice_rows
        end = min(stop, block_end, slice_end, state.step + history.room * run.rows if history else NEVER)
        log = history.log if history else _UNREAD_LOG
        started = perf_counter()
        state = run.engine.advance(state, visits, end, stop_updates, run.slice_rows, log)
        seconds = perf_counter() - started
        if seconds > 2 * _SLICE_SECONDS:
            run.slice_rows = max(1, run.slice_rows // 2)
        elif seconds < _SLICE_SECONDS / 2 and (state.step == slice_end or state.step < end) and not state.outcome:
            run.slice_rows *= 2 if state.updates < stop_updates else 1
        if history:
            history.absorb(state, run.rows)
        yield state


def arrive(run: Run, state: State, stop: int = NEVER, stop_updates: int = NEVER) -> State:
    """The state at step `stop`, at update `stop_updates` or at the end of the run, whichever comes first."""
    for reached in walk(run, state, stop, stop_updates):
        state = reached
    return state


def require_both_classes(dataset: Dataset) -> None:
    if not isinstance(dataset, Dataset):
        raise TypeError(f"Expected a Dataset, from Dataset(X, y) or load(name), not {type(dataset).__name__}.")
    if not dataset.has_both_classes:
        raise InputError("Training needs rows of both classes. Add some in the app, or name other data.")


def _describe(run: Run, before: State, after: State) -> Step:
    negative, index = run.settings.negative_output, after.row
    target = float(run.dataset.train.targets[index])
    is_wrong = is_mistake(after.total, target, run.tie, run.zero)
    old, new = run.line(before), run.line(after)
    return Step(
        number=after.step,
        epoch=run.epoch(after.step),
        index=index,
        row=int(run.dataset.train.numbers[index]),
        x=run.inputs.measures.sizes.times(run.inputs.counts[index]) + 0.0,
        target=1 if target > 0 else negative,
        sum=run.units.sum_of(after.total) if abs(after.total) > run.zero else 0.0,
        y=1 if (target > 0) != is_wrong else negative,
        updated=after.updates > before.updates,
        weights=new.weights,
        bias=new.bias,
        weights_before=old.weights,
        bias_before=old.bias,
        outcome=OUTCOMES.get(after.outcome),
        state=after,
    )
