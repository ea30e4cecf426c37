"""The steps of a run as rows of a table, in the layouts that courses ask for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.names import weight_names
from perceptron_tui.learning.options import choice, validate
from perceptron_tui.learning.record import Step
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import RUNNING, State
from perceptron_tui.learning.steps import steps_after, walk
from perceptron_tui.learning.working import working_names, working_values

_STEPS_BETWEEN_STATES = 64


@dataclass(frozen=True)
class TraceLayout:
    weights: str = choice(
        "Which weights a row of the table holds.",
        {"after": "The weights after the row's update.", "before": "The weights that the row's sum uses."},
    )
    rows: str = choice(
        "Which rows the table has.",
        {
            "steps": "One for every step.",
            "updates": "One for every update.",
            "epochs": "One for every epoch.",
        },
    )

    def __post_init__(self) -> None:
        validate(self)


class Entry(NamedTuple):
    """A row of the table. A row for an epoch has no step of its own."""

    before: State
    after: State
    step: AnyStep | None


def progress(run: Run, rows: str) -> Iterator[Entry | State]:
    """The rows in order. States come in between wherever much work gave no row, and the run's last state ends it."""
    state = run.start
    if rows == "epochs":
        while state.outcome == RUNNING and run.rows:
            before = state
            for state in walk(run, before, before.step + run.rows):
                if state.step % run.rows:
                    yield state
            yield Entry(before, state, None)
    else:
        for step in steps_after(run, state):
            if rows == "steps" or step.updated or step.has_moved:
                yield Entry(state, step.state, step)
            elif step.number % _STEPS_BETWEEN_STATES == 0:
                yield step.state
            state = step.state
    yield state


def entries(run: Run, rows: str) -> Iterator[Entry]:
    return (each for each in progress(run, rows) if isinstance(each, Entry))


def headings(run: Run, layout: TraceLayout) -> list[str]:
    settings = run.settings
    weights = weight_names(run, settings.bias_symbol.replace("θ", "theta"))
    if run.keeper.has_own_weights:
        weights += [f"{run.keeper.name}_{name}" for name in weights]
    units = ["units"] if settings.scale != "none" else []
    if layout.rows == "epochs":
        return ["step", "epoch", "updates", *_epoch_scores(run, run.start), *weights, *units]
    inputs = [f"x{i + 1}" for i in range(run.width)]
    rate = [] if settings.decay == "none" else ["rate"]
    return ["step", "epoch", "row", *inputs, *working_names(run), *rate, *weights, *units]


def _epoch_scores(run: Run, state: State) -> dict[str, float]:
    learner = run.learner(state)
    scores = {
        "misclassified": learner.wrong_count,
        "E": learner.error if run.rule.error else None,
        "train_accuracy": learner.train.accuracy,
        "test_accuracy": learner.test.accuracy,
    }
    return {name: score for name, score in scores.items() if score is not None}


def cells(run: Run, layout: TraceLayout, entry: Entry, class_names: Sequence[str]) -> list[str]:
    """`class_names` are as the format must spell them."""
    step, is_after = entry.step, layout.weights == "after"
    state = entry.after if is_after else entry.before
    values: list[float | str]
    if step is None:
        counts = [entry.after.step, run.epoch(entry.after.step), entry.after.updates - entry.before.updates]
        values = [*_epoch_scores(run, state).values(), *run.learner(state).written]
    else:
        counts = [step.number, step.epoch, step.row]
        rate = [] if run.settings.decay == "none" else [step.rate]
        values = [*step.x.tolist(), *_working(run, step, class_names), *rate, *_weights(run, entry, is_after)]
    if run.keeper.has_own_weights:
        values += run.result_weights(state).written
    units = ["scaled"] if run.settings.scale != "none" else []
    return [*map(str, counts), *map(_cell, values), *units]


@lru_cache(maxsize=4096)
def _cell(value: float | str) -> str:
    """Twelve digits drop the rounding noise of floats and keep far more than paper does."""
    return value if isinstance(value, str) else f"{value + 0.0:.12g}"


def _working(run: Run, step: AnyStep, class_names: Sequence[str]) -> Sequence[float | str]:
    if not isinstance(step, ClassStep):
        return working_values(step)
    named = zip(working_names(run), working_values(step), strict=True)
    return [class_names[int(value)] if name in ("target", "y") else value for name, value in named]


def _weights(run: Run, entry: Entry, is_after: bool) -> list[float]:
    if not isinstance(step := entry.step, Step) or step.inner is not None:
        return run.learner(entry.after if is_after else entry.before).written
    weights, bias = (step.weights, step.bias) if is_after else (step.weights_before, step.bias_before)
    return run.settings.as_written(weights.tolist(), bias)
