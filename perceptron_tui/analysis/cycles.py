"""Finds out whether a run under a fixed order has come back to earlier weights."""

from typing import NamedTuple

from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import RUNNING, State
from perceptron_tui.learning.steps import arrive

_MOST_EPOCHS = 3_000
_MOST_STEPS = 300_000


class Cycle(NamedTuple):
    first: int
    again: int
    """The weights after these two epochs are equal, with updates in between."""


def find_cycle(run: Run, state: State, last_epoch: int) -> Cycle | None:
    """Search the ends of epochs from `state` on, for a bounded time."""
    if not run.settings.has_fixed_order or not run.counts_exactly or run.settings.kernel != "none":
        return None
    first = run.epoch(state.step)
    seen: dict[tuple[float, ...], int] = {}
    for epoch in range(first, min(last_epoch, first + min(_MOST_EPOCHS, _MOST_STEPS // run.rows)) + 1):
        state = arrive(run, state, epoch * run.rows)
        if epoch > first and state.updated_at <= state.step - run.rows:
            return None
        if (earlier := seen.setdefault((*state.weights.tolist(), state.bias), epoch)) != epoch:
            return Cycle(earlier, epoch)
        if state.outcome != RUNNING:
            break
    return None
