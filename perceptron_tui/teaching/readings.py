"""The ways in which the rows of a worked table can stand for the steps of a run."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.state import CONVERGED, NEVER
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.teaching.answers import Answer
from perceptron_tui.teaching.diagnosis import Place
from perceptron_tui.teaching.worksheet import Worksheet


class Reading(NamedTuple):
    """One way to map the rows of a table onto a run."""

    layout: TraceLayout
    counts_rows: bool
    """Whether a row's number counts rows of the layout, as opposed to being a step of the run."""
    offset: int


def possible_readings(sheet: Worksheet, epoch_steps: int, weights: str | None, rows: str | None) -> Iterator[Reading]:
    """The default first. `weights` and `rows` fix that part of the layout."""
    sides, kinds = (list(option.choices) for option in options_of(TraceLayout).values())
    if any(answer.has_working for answer in sheet.answers):
        kinds.remove("epochs")  # an epoch has no sum, so that reading would let any sum pass
    first = sheet.answers[0] if sheet.answers else Answer()
    if first.step is None:
        # The table may open with a row for the starting weights.
        numberings = [(True, 0)] + [(True, -1)] * (weights is None and not first.has_sum)
    else:
        numberings = [(False, 0), (True, 0)] + [(False, 1)] * (first.step == 0 and first.has_sum)
    ends_epochs = all((answer.step or 0) % epoch_steps == 0 for answer in sheet.answers[:-1])
    for (counts_rows, offset), kind, side in product(
        numberings, [rows] if rows else kinds, [weights] if weights else sides
    ):
        if counts_rows or kind != "epochs" or ends_epochs:
            yield Reading(TraceLayout(side, kind), counts_rows, offset)


class Placer:
    """Finds what each row of a table stands for, one row after another."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._count = 0
        self._update_steps = [0]

    def place(self, timeline: Timeline, answer: Answer) -> Place | None:
        """None for a row that lies beyond the run."""
        run, layout = timeline.run, self._reading.layout
        last = self.last_step(timeline, answer)
        span = (last - 1) % run.rows + 1 if layout.rows == "epochs" else 1
        weights_after = max(last - span, 0) if layout.weights == "before" else last
        # Asking for the step first spares working it out twice.
        reached = taken.state if span == 1 and (taken := timeline.step(last)) else timeline.state(last)
        if reached.step >= last:
            return Place(weights_after, last if last and layout.rows != "epochs" else None)
        if not answer.has_working:
            # Going on after convergence changes nothing, and the final weights may stand as a row of their own.
            is_closing_row = reached.step >= last - span + (layout.weights == "after")
            return Place(weights_after, None) if is_closing_row or reached.outcome == CONVERGED else None
        if reached.outcome == CONVERGED and run.settings.has_fixed_order:
            return Place(weights_after, reached.step - run.rows + (last - 1) % run.rows + 1)  # its last epoch, again
        return None

    def last_step(self, timeline: Timeline, answer: Answer) -> int:
        """The step that the next row ends with."""
        self._count = self._count + 1 if answer.step is None else answer.step
        rows, count = self._reading.layout.rows, self._count + self._reading.offset
        if not self._reading.counts_rows or rows == "steps":
            return count
        if rows == "epochs":
            return count * timeline.run.rows
        steps = self._update_steps
        while len(steps) <= count:
            if (step := _next_update(timeline, steps[-1])) is None:
                return timeline.furthest.step + 1
            steps.append(step)
        return steps[count]


def _next_update(timeline: Timeline, after: int) -> int | None:
    """The next step that a table of updates lists. Under a batch rule that includes the end of an epoch."""
    run, state = timeline.run, timeline.state(after)
    stop = run.epoch(after) * run.rows if state.has_pending_move else NEVER
    *_, reached = timeline.travel(stop, state.updates + 1)
    return reached.step if reached.updates > state.updates or reached.step == stop else None


def placed_rows(timeline: Timeline, answers: Sequence[Answer], reading: Reading) -> Iterator[tuple[Answer, Place]]:
    """Each row with what it stands for, up to the first that lies beyond the run."""
    placer = Placer(reading)
    for answer in answers:
        if (place := placer.place(timeline, answer)) is None:
            return
        yield answer, place


def covers_the_run(timeline: Timeline, sheet: Worksheet, reading: Reading, rows: str | None) -> bool:
    """Whether the table has a filled row for every step, or for just the updates, or for just the epochs.

    `rows` allows only one of those.
    """
    if not all(answer.values for answer in sheet.answers[-1:]):
        return False
    placer = Placer(reading)
    steps = [placer.last_step(timeline, answer) for answer in sheet.answers]
    reached = timeline.state(max(steps, default=0)).step
    written = {min(step, reached) for step, answer in zip(steps, sheet.answers, strict=True) if answer.values} - {0}
    kinds = [rows] if rows else options_of(TraceLayout)["rows"].choices
    return any(_are_listed(timeline, sorted(written), kind) for kind in kinds)


def _are_listed(timeline: Timeline, steps: Sequence[int], rows: str) -> bool:
    """Whether they are just those that the rows of a whole table of that kind end with."""
    last = max(steps, default=0)
    reaches_the_end = timeline.state(last + 1).step == last
    if rows != "updates":
        stride = timeline.run.rows if rows == "epochs" else 1
        return reaches_the_end and steps == [*range(stride, last, stride), last]
    step = 0
    for written in steps:
        if (following := _next_update(timeline, step)) is None:
            return reaches_the_end and written == last  # the final weights may stand as a row of their own
        if following != written:
            return False
        step = written
    return _next_update(timeline, step) is None
