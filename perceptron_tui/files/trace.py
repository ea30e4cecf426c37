"""The steps of a run as rows of a table, in the layouts that courses ask for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from perceptron_tui.learning.kernel import RUNNING, State
from perceptron_tui.learning.options import choice, validate
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.steps import Step, steps_after, walk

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
    step: Step | None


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
            # A batch rule's weights move at the end of the epoch, whether or not its last sample adds a term.
            has_moved = run.settings.is_batch and step.state.moved_at == step.number and step.state.mistakes
            if rows == "steps" or step.updated or has_moved:
                yield Entry(state, step.state, step)
            elif step.number % _STEPS_BETWEEN_STATES == 0:
                yield step.state
            state = step.state
    yield state


def entries(run: Run, rows: str) -> Iterator[Entry]:
    return (each for each in progress(run, rows) if isinstance(each, Entry))


def headings(run: Run, layout: TraceLayout) -> list[str]:
    settings = run.settings
    weights = [name.replace("θ", "theta") for name in settings.weight_names(run.width)]
    weights += [f"{settings.result_name}_{name}" for name in weights if settings.result_name]
    units = ["units"] * (settings.scale != "none")
    if layout.rows == "epochs":
        scores = ["E"] * settings.is_delta + ["train_accuracy"] + ["test_accuracy"] * bool(len(run.dataset.test))
        return ["step", "epoch", "updates", "misclassified", *scores, *weights, *units]
    inputs = [f"x{i + 1}" for i in range(run.width)]
    return ["step", "epoch", "row", *inputs, "target", "sum", "y", *weights, *units]


def cells(run: Run, layout: TraceLayout, entry: Entry) -> list[str]:
    settings, step, is_after = run.settings, entry.step, layout.weights == "after"
    if step is None:
        line = run.line(entry.after if is_after else entry.before)
        counts = [entry.after.step, run.epoch(entry.after.step), entry.after.updates - entry.before.updates]
        scores = [line.squared_error] * settings.is_delta + [line.train.accuracy, line.test.accuracy]
        values = [line.wrong_count, *(score for score in scores if score is not None), *line.written]
    else:
        weights, bias = (step.weights, step.bias) if is_after else (step.weights_before, step.bias_before)
        counts = [step.number, step.epoch, step.row]
        values = [
            *step.x.tolist(),
            step.target,
            step.sum,
            step.y,
            *settings.as_written(weights.tolist(), bias),
        ]
    if settings.result_name:
        values += run.result(entry.after if is_after else entry.before).written
    # Twelve digits drop the rounding noise of floats and keep far more than paper does.
    return [
        *map(str, counts),
        *(f"{value:.12g}" for value in values),
        *["scaled"] * (settings.scale != "none"),
    ]
