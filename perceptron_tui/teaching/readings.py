"""The ways in which the rows of a worked table can stand for the steps of a run."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from perceptron_tui.files.trace import TraceLayout, entries
from perceptron_tui.learning.kernel import CONVERGED
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.teaching.diagnosis import Place
from perceptron_tui.teaching.worksheet import Answer, Worksheet


class Reading(NamedTuple):
    """One way to map the rows of a table onto a run."""

    layout: TraceLayout
    counts_rows: bool
    """Whether a row's number counts rows of the layout, as opposed to being a step of the run."""
    offset: int


def possible_readings(sheet: Worksheet, epoch_steps: int, weights: str | None, rows: str | None) -> Iterator[Reading]:
    """The default first. `weights` and `rows` fix that part of the layout."""
    sides, kinds = (list(option.choices) for option in options_of(TraceLayout).values())
    if any(answer.values.keys() & {"sum", "y"} for answer in sheet.answers):
        kinds.remove("epochs")  # an epoch has no sum, so that reading would let any sum pass
    first = sheet.answers[0] if sheet.answers else Answer()
    if first.step is None:
        # The table may open with a row for the starting weights.
        numberings = [(True, 0)] + [(True, -1)] * (weights is None and "sum" not in first.values)
    else:
        numberings = [(False, 0), (True, 0)] + [(False, 1)] * (first.step == 0 and "sum" in first.values)
    ends_epochs = all((answer.step or 0) % epoch_steps == 0 for answer in sheet.answers[:-1])
    for (counts_rows, offset), kind, side in product(
        numberings, [rows] if rows else kinds, [weights] if weights else sides
    ):
        if counts_rows or kind != "epochs" or ends_epochs:
            yield Reading(TraceLayout(side, kind), counts_rows, offset)


def placed_rows(timeline: Timeline, answers: Sequence[Answer], reading: Reading) -> Iterator[tuple[Answer, Place]]:
    """Each row with what it stands for, up to the first that lies beyond the run."""
    run, layout = timeline.run, reading.layout
    updates, update_steps = (entry.after.step for entry in entries(run, "updates")), [0]
    count = 0
    for answer in answers:
        count = count + 1 if answer.step is None else answer.step
        last = count + reading.offset
        if reading.counts_rows and layout.rows == "epochs":
            last *= run.rows
        elif reading.counts_rows and layout.rows == "updates":
            while len(update_steps) <= last and (step := next(updates, None)):
                update_steps.append(step)
            last = update_steps[last] if last < len(update_steps) else run.last_step + 1
        span = (last - 1) % run.rows + 1 if layout.rows == "epochs" else 1
        # Asking for the step first spares working it out twice.
        reached = taken.state if span == 1 and (taken := timeline.step(last)) else timeline.state(last)
        # Going on after convergence changes nothing, and the final weights may stand as a row of their own.
        is_closing_row = reached.step >= last - span + (layout.weights == "after")
        if reached.step < last and reached.outcome != CONVERGED and not is_closing_row:
            return
        weights_after = max(last - span, 0) if layout.weights == "before" else last
        yield answer, Place(weights_after, last if last and layout.rows != "epochs" else None)
