"""The generators over the loop: `walk` skips ahead in short slices, and `steps` reports every step."""

from collections.abc import Generator, Iterator
from time import perf_counter

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.class_record import AnyStep, record_class_step
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.history import History
from perceptron_tui.learning.record import record_step
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import NEVER, RUNNING, State

_SLICE_SECONDS = 0.004
_UNREAD_LOG = np.zeros(2)


def steps(dataset: Dataset, settings: Settings | None = None) -> Generator[AnyStep, int | None]:
    """Every step of a run, from step 1. `send(n)` skips ahead n steps, as fast as `fit` would."""
    require_rows(dataset)
    run = run_for(dataset, settings or Settings())
    return steps_after(run, run.start)


def steps_after(run: Run, state: State, history: History | None = None) -> Generator[AnyStep, int | None]:
    skip, record = 1, record_class_step if run.scheme else record_step
    while state.outcome == RUNNING and run.rows:
        before = state
        for reached in walk(run, state, state.step + skip - 1, history=history) if skip > 1 else ():
            if reached.outcome != RUNNING:  # the skip overshot, so stop one short of the end instead
                before = arrive(run, before, reached.step - 1)
                break
            before = reached
        *_, state = walk(run, before, before.step + 1, history=history)
        skip = max(1, (yield record(run, before, state)) or 1)


def walk(
    run: Run,
    state: State,
    stop: int = NEVER,
    stop_updates: int = NEVER,
    history: History | None = None,
    *,
    keeps_up: bool = True,
) -> Iterator[State]:
    """Go on from `state`, yielding every few milliseconds. Where the slices fall changes no result.

    With `keeps_up`, the keeper does its work along the way, so that a result is never long in coming.
    """
    stop = min(stop, run.last_step)
    while state.outcome == RUNNING and state.step < stop and state.updates < stop_updates:
        visits, block_end = run.visits.after(state.step)
        slice_end = state.step + run.slice_rows
        end = min(stop, block_end, slice_end, state.step + history.room * run.rows if history else NEVER)
        log = history.log if history else _UNREAD_LOG
        started = perf_counter()
        state = run.engine.advance(state, visits, log, (end, stop_updates, run.slice_rows))
        if keeps_up:
            run.keeper.catch_up(state)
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
    for reached in walk(run, state, stop, stop_updates, keeps_up=False):
        state = reached
    return state


def require_rows(dataset: Dataset) -> None:
    if not isinstance(dataset, Dataset):
        raise TypeError(f"Expected a Dataset, from Dataset(X, y) or load(name), not {type(dataset).__name__}.")
    if not len(dataset.train):
        raise InputError("There are no rows to train on. Add some in the app, or name other data.")
