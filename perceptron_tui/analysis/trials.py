"""Trying a change of settings before it is recommended."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from perceptron_tui.learning import kernel
from perceptron_tui.learning.kernel import State
from perceptron_tui.learning.line import Line
from perceptron_tui.learning.options import LARGEST, SMALLEST
from perceptron_tui.learning.run import DEFAULT_RATE, Run, safe_rate
from perceptron_tui.learning.settings import MOST_EPOCHS
from perceptron_tui.learning.steps import arrive

# Counted in steps rather than seconds, so that every machine gives the same advice.
_MOST_STEPS = 100_000
_MOST_ROWS_RECOUNTED = 300_000

Changes = Mapping[str, Any]


@dataclass(frozen=True)
class Ending:
    sentence: str
    remedy: Changes = field(default_factory=dict)
    """Complete, so that the app and a command line with these options added make the same run."""
    offer: str = ""
    """What the remedy does, worded to follow "press f to"."""


class Trial(NamedTuple):
    changes: Changes
    run: Run
    end: State
    """Short of the run's end, if that takes more than a moment."""

    @property
    def has_converged(self) -> bool:
        return self.end.outcome == kernel.CONVERGED

    @property
    def epochs(self) -> int:
        return self.run.epoch(self.end.step)

    @property
    def result(self) -> Line:
        return self.run.result(self.end)

    def as_tried(self) -> Changes:
        """The changes, with a limit where the trial stopped, for a result that more epochs might spoil."""
        return self.changes if self.end.outcome else {**self.changes, "epochs": self.epochs}


def complete(run: Run, changes: Changes) -> dict[str, Any]:
    """The changes that alter something, and the starting weights and rate that must change with them."""
    old = run.settings
    changes = {name: value for name, value in changes.items() if value != getattr(old, name)}
    new = replace(old, **changes)
    if "init" not in changes and (init := old.init_for(new, len(run.dataset.inputs))) != old.init:
        changes["init"] = init
    if "rate" in changes:
        return changes
    # A preset's rate lapses with its rule, so a new rule's rate is named wherever it makes a difference.
    if "rule" in changes and not new.is_delta and (old.rate is not None or not run.starts_at_zero):
        changes["rate"] = DEFAULT_RATE if old.is_delta else run.rate
    elif new.is_delta and old.rate is not None and changes.keys() & {"rule", "scale", "lift", "bias"}:
        changes["rate"] = rate_for(Run(run.dataset, replace(old, **changes)))
    return changes


def rate_for(run: Run) -> float:
    """A delta rule's safe rate, short enough to type."""
    return short_rate(safe_rate(run.inputs.values, run.settings))


def short_rate(rate: float) -> float:
    return float(f"{min(max(rate, SMALLEST), LARGEST):.2g}")


def more_epochs(run: Run, times: int = 10) -> int:
    return min(times * run.settings.epochs, MOST_EPOCHS)


def attempt(run: Run, end: State, changes: Changes) -> Trial:
    """Whole epochs of the changed run, for a moment. If only the limit is raised, it goes on from `end`."""
    changes = complete(run, changes)
    changed = Run(run.dataset, replace(run.settings, **changes))
    goes_on = changes.keys() == {"epochs"} and end.outcome == kernel.LIMIT
    state = end._replace(outcome=kernel.RUNNING) if goes_on else changed.start
    if changed.settings.rule == "pocket":
        return Trial(changes, changed, _while_recounting_is_cheap(changed, state))
    return Trial(changes, changed, arrive(changed, state, state.step + max(_MOST_STEPS // run.rows, 1) * run.rows))


def _while_recounting_is_cheap(run: Run, state: State) -> State:
    """The pocket counts every row at each update, so its trial is bounded in updates too."""
    updates = max(_MOST_ROWS_RECOUNTED // run.rows, 3)
    return arrive(run, state, state.step + _MOST_STEPS, state.updates + updates)
