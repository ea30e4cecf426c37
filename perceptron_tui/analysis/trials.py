"""Trying a change of settings before it is recommended."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.options import LARGEST, SMALLEST
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.settings import MOST_EPOCHS
from perceptron_tui.learning.state import CONVERGED, LIMIT, RUNNING, State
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
    others: Mapping[str, Changes] = field(default_factory=dict)
    """Other models to try, by name. Nothing is promised of them."""


class Trial(NamedTuple):
    changes: Changes
    run: Run
    end: State
    """Short of the run's end, if that takes more than a moment."""

    @property
    def has_converged(self) -> bool:
        return self.end.outcome == CONVERGED

    @property
    def epochs(self) -> int:
        return self.run.epoch(self.end.step)

    @property
    def result(self) -> Predictor:
        return self.run.result(self.end)

    def as_tried(self) -> Changes:
        """The changes, with a limit where the trial stopped, for a result that more epochs might spoil."""
        return self.changes if self.end.outcome else {**self.changes, "epochs": self.epochs}


def complete(run: Run, changes: Changes) -> dict[str, Any]:
    """The changes that alter something, and the other options that must change with them."""
    old = run.settings
    changes = {name: value for name, value in changes.items() if value != getattr(old, name)}
    changes |= old.lapsed_by(changes)
    if changes and old.steps is not None and old.steps < run.rows * changes.get("epochs", old.epochs):
        changes["steps"] = "none"
    new = replace(old, **changes)
    inputs, classes = len(run.dataset.inputs), len(run.dataset.about.classes)
    if "init" not in changes and (init := old.init_for(new, inputs, classes)) != old.init:
        changes["init"] = init
    if "rate" in changes:
        return changes
    # A preset's rate lapses with its rule, so a new rule's rate is named wherever it makes a difference.
    rule = new.definition
    if "rule" in changes and not rule.safe_rate and (old.rate is not None or not run.starts_at_zero):
        changes["rate"] = run.rate if run.rule.is_whole else rule.default_rate
    elif rule.safe_rate and old.rate is not None and changes.keys() & {"rule", "scale", "lift", "bias"}:
        changes["rate"] = rate_for(run_for(run.dataset, replace(old, **changes)))
    return changes


def rate_for(run: Run) -> float:
    """A descent's safe rate, short enough to type."""
    return short_rate(run.safe_rate())


def short_rate(rate: float) -> float:
    return float(f"{min(max(rate, SMALLEST), LARGEST):.2g}")


def more_epochs(run: Run, times: int = 10) -> int:
    return min(times * run.settings.epochs, MOST_EPOCHS)


def attempt(run: Run, end: State, changes: Changes, most_steps: int = _MOST_STEPS) -> Trial:
    """Whole epochs of the changed run, for a moment. If only the limit is raised, it goes on from `end`."""
    changes = complete(run, changes)
    changed = run_for(run.dataset, replace(run.settings, **changes))
    goes_on = changes.keys() - {"steps"} == {"epochs"} and end.outcome == LIMIT and not run.keeper.archive.size
    state = end._replace(outcome=RUNNING) if goes_on else changed.start
    if changed.keeper.scans_rows:
        return Trial(changes, changed, _while_recounting_is_cheap(changed, state))
    return Trial(changes, changed, arrive(changed, state, state.step + max(most_steps // run.rows, 1) * run.rows))


def _while_recounting_is_cheap(run: Run, state: State) -> State:
    """The pocket counts every row at each update, so its trial is bounded in updates too."""
    updates = max(_MOST_ROWS_RECOUNTED // run.rows, 3)
    return arrive(run, state, state.step + _MOST_STEPS, state.updates + updates)
