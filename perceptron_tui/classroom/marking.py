"""Marks one table. A row counts if it is right, or if it follows rightly from the student's own row before it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from perceptron_tui.classroom.table import PLACES, asked_names
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import NEVER, RUNNING
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import listing
from perceptron_tui.teaching.answers import USUAL_PLACES, Answer, Tolerance, half_unit
from perceptron_tui.teaching.diagnosis import Place, Replay, likely_causes, plain_slip
from perceptron_tui.teaching.following import precision_of, weight_places
from perceptron_tui.teaching.readings import Reading
from perceptron_tui.teaching.worksheet import Worksheet

NOT_FINISHED = "The table is not finished."
_ROW_FOR_EACH_STEP = Reading(TraceLayout(), counts_rows=True, offset=0)


class Mark(NamedTuple):
    score: float
    first_wrong_row: int | None = None
    causes: Sequence[str] = ()
    """Those of the first wrong row that are equally likely."""


def mark_table(run: Run, sheet: Worksheet) -> Mark:
    truth = Replay(Timeline(run))
    answers = _by_step(sheet, truth)
    tolerance = _tolerance(truth, replace(sheet, answers=answers))
    asked, own, credits = asked_names(run), truth, []
    # Otherwise a table that only repeats the starting weights would follow from itself in half its rows.
    has_worked = any(truth.wrong(Answer(answer.weights), Place(0, None), _exactly) for answer in answers)
    for step, answer in enumerate(answers, 1):
        place = Place(step, step)
        is_right = any(not each.wrong(answer, place, tolerance) for each in dict.fromkeys([truth, own]))
        credits.append(1 - len(_left_empty(answer, asked)) / len(asked) if is_right else 0)
        if has_worked:
            own = _going_on(own, truth, answer, step)
    first = next((index for index, credit in enumerate(credits) if credit < 1), None)
    if first is None:
        return Mark(1)
    return Mark(sum(credits) / len(credits), first + 1, _causes(truth, answers, first, tolerance))


def _by_step(sheet: Worksheet, truth: Replay) -> list[Answer]:
    """One for each step of the run, with only the values that the run has. Any other rows are left out."""
    answers = sheet.answers
    if all(answer.step is None for answer in answers):
        opens_with_start = bool(answers and answers[0].weights and not answers[0].has_working)
        has_spare_row = len(answers) > truth.timeline.state(NEVER).step
        answers = [
            replace(answer, step=step)
            for step, answer in enumerate(answers, 0 if opens_with_start and has_spare_row else 1)
        ]
    known = truth.values(Place(1, 1)).keys()
    written = {answer.step: answer for answer in reversed(answers)}
    rows = [written.get(step, Answer()) for step in range(1, truth.timeline.state(NEVER).step + 1)]
    return [Answer({name: value for name, value in row.values.items() if name in known}, row.places) for row in rows]


def _tolerance(truth: Replay, sheet: Worksheet) -> Tolerance:
    """As in `check`. Where a student must round, a value also inherits the rounding of those that it comes from."""
    run, precision = truth.timeline.run, precision_of(truth, sheet, _ROW_FOR_EACH_STEP)
    if run.counts_exactly and round(run.rate, PLACES) == run.rate:
        return precision
    rounding = half_unit(max(weight_places(sheet, precision), USUAL_PLACES))
    inherited = rounding * max(run.rate, 1) * (1 + float(abs(run.inputs.values).sum(axis=1).max()))

    def tolerance(answer: Answer, name: str) -> float:
        return precision(answer, name) + min(inherited, precision.greatest_slack)

    return tolerance


def _exactly(_answer: Answer, _name: str) -> float:
    return 0


def _left_empty(answer: Answer, asked: Sequence[str]) -> list[str]:
    """Either of b and θ stands for the bias."""
    written = {re.sub("^θ", "b", name) for name in answer.values}
    return [name for name in asked if re.sub("^θ", "b", name) not in written]


def _going_on(own: Replay, truth: Replay, answer: Answer, step: int) -> Replay:
    """The run from the weights in this row. It does not stop at a clean epoch, since the table goes on."""
    if step % truth.timeline.run.steps_per_move:  # a batch rule's weights can change only between epochs
        return own
    state = own.timeline.state(step)
    if state.step < step:
        return truth.going_on_from(step, answer.weights)
    has_strayed = own.wrong(Answer(answer.weights), Place(step, None), _exactly)
    return own.going_on_from(step, answer.weights) if has_strayed or state.outcome != RUNNING else own


def _causes(truth: Replay, answers: Sequence[Answer], first: int, tolerance: Tolerance) -> list[str]:
    run, answer = truth.timeline.run, answers[first]
    placed = [(each, Place(step, step)) for step, each in enumerate(answers[first:], first + 1)]
    if wrong := truth.wrong(*placed[0], tolerance):
        return likely_causes(truth, first, placed, tolerance) or [plain_slip(run, wrong)]
    if not answer.values:
        return [NOT_FINISHED]
    return [f"There is no value for {listing(_left_empty(answer, asked_names(run)), most=4)}."]
