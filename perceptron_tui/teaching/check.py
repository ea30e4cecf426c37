"""Finds the first wrong row of a worked exercise, whatever its layout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product, takewhile
from typing import NamedTuple

from perceptron_tui.errors import InputError
from perceptron_tui.files.trace import TraceLayout, entries
from perceptron_tui.learning.kernel import CONVERGED
from perceptron_tui.learning.options import as_arguments, options_of
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import counted, listing, number
from perceptron_tui.teaching.diagnosis import Place, Replay, likely_causes, plain_slip
from perceptron_tui.teaching.slips import NO_SLIP, Slip, likely_slips
from perceptron_tui.teaching.worksheet import Answer, Worksheet, tolerance


class Reading(NamedTuple):
    """One way to map the rows of a table onto a run."""

    layout: TraceLayout
    counts_rows: bool
    """Whether a row's number counts rows of the layout, as opposed to being a step of the run."""
    offset: int


@dataclass(frozen=True)
class Finding:
    layout: TraceLayout
    first_wrong_row: int | None = None
    place: Place | None = None
    comparison: Sequence[tuple[str, float, float]] = ()
    """For each value of the wrong row: its name, what was written, and what is right."""
    causes: Sequence[str] = field(default_factory=list)


def check(run: Run, sheet: Worksheet, weights: str | None = None, rows: str | None = None) -> Finding:
    """`weights` and `rows` fix the layout; otherwise any layout under which the table is right will do."""
    _require_fitting_columns(run, sheet)
    truth, limit = Replay(Timeline(run)), tolerance(sheet.places)
    readings = list(_readings(sheet, weights, rows))
    reach: dict[Reading, int] = {}
    for reading in readings:
        reach[reading] = _rows_right(truth, sheet, reading)
        if reach[reading] == len(sheet.answers):
            return Finding(reading.layout)
    reading = max(readings, key=reach.__getitem__)
    if reach[reading] == sum(1 for _ in _placed(truth.timeline, sheet.answers, reading)):
        return _past_the_end(truth, reading, reach[reading])

    causes: list[str] = []
    if habit := _whole_table_slip(truth, sheet, readings):
        causes, reading = habit
    else:
        reading = max(readings, key=lambda each: _evidence(truth, sheet, each, reach[each]))
    index, placed = reach[reading], list(_placed(truth.timeline, sheet.answers, reading))
    if index >= len(placed):
        return _past_the_end(truth, reading, index, causes)

    answer, place = placed[index]
    if not causes:
        known = [earlier.weights_after for written, earlier in placed[:index] if set(written.values) - {"sum", "y"}]
        since = min(max(known, default=0), place.weights_after, (place.step or place.weights_after + 1) - 1)
        causes = likely_causes(truth, since, placed[index:], limit) or [plain_slip(truth.wrong(answer, place, limit))]
        causes += _what_follows(truth, placed, index, limit)
    right = truth.values(place)
    comparison = [(name, value, right[name]) for name, value in answer.values.items() if name in right]
    return Finding(reading.layout, index + 1, place, comparison, causes)


def _past_the_end(truth: Replay, reading: Reading, index: int, causes: Sequence[str] = ()) -> Finding:
    ended = f"The run has ended before this row, at step {truth.timeline.furthest.step:,}"
    return Finding(reading.layout, index + 1, causes=causes or [f"{ended}; --epochs sets its limit."])


def _require_fitting_columns(run: Run, sheet: Worksheet) -> None:
    if extra := [name for name in sheet.columns if name[0] == "w" and int(name[1:]) > run.width]:
        raise InputError(f"The table has {listing(extra)}, but the run has {counted(run.width, 'input')}.")
    has_values = any(set(answer.values) for answer in sheet.answers)
    if not has_values and (sheet.answers or any(entries(run, "updates"))):
        raise InputError("The table has no rows of numbers to check.")


def _readings(sheet: Worksheet, weights: str | None, rows: str | None) -> Iterator[Reading]:
    """The default first."""
    choices = {name: list(option.choices) for name, option in options_of(TraceLayout).items()}
    first = sheet.answers[0] if sheet.answers else Answer()
    if first.step is None:
        # The table may open with a row for the starting weights.
        numberings = [(True, 0)] + [(True, -1)] * (weights is None and "sum" not in first.values)
    else:
        numberings = [(False, 0), (True, 0)] + [(False, 1)] * (first.step == 0 and "sum" in first.values)
    for (counts_rows, offset), kind, side in product(
        numberings, [rows] if rows else choices["rows"], [weights] if weights else choices["weights"]
    ):
        yield Reading(TraceLayout(side, kind), counts_rows, offset)


def _placed(timeline: Timeline, answers: Sequence[Answer], reading: Reading) -> Iterator[tuple[Answer, Place]]:
    """Each row with what it stands for, up to the first that lies beyond the run."""
    run, layout = timeline.run, reading.layout
    updates, update_steps = (entry.after.step for entry in entries(run, "updates") if entry), [0]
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


def _rows_right(replay: Replay, sheet: Worksheet, reading: Reading) -> int:
    limit, rows = tolerance(sheet.places), _placed(replay.timeline, sheet.answers, reading)
    return sum(1 for _ in takewhile(lambda row: not replay.wrong(*row, limit), rows))


def _evidence(truth: Replay, sheet: Worksheet, reading: Reading, right: int) -> tuple[int, int]:
    """How well a reading fits. Rows that merely repeat the starting weights fit too many to count."""
    limit = tolerance(sheet.places)
    has_moved = any(truth.wrong(answer, Place(0, None), limit) for answer in sheet.answers[:right])
    rows = _placed(truth.timeline, sheet.answers[:50], reading)
    return right * has_moved, sum(not truth.wrong(answer, place, limit) for answer, place in rows) // 2


def _whole_table_slip(truth: Replay, sheet: Worksheet, readings: Sequence[Reading]) -> tuple[list[str], Reading] | None:
    """One slip, or two conventions together, under which every row is right."""
    run = truth.timeline.run
    slips = list(likely_slips(run))
    pairs = [
        (one, other)
        for one, other in combinations((slip for slip in slips if slip.changes and slip.bias_factor == 1), 2)
        if not one.changes.keys() & other.changes.keys()
    ]
    for groups in ([(slip,) for slip in slips], pairs):
        joined = [
            group[0] if len(group) == 1 else Slip("", {**group[0].changes, **group[-1].changes}) for group in groups
        ]
        replays = [truth.with_slip(slip, run.start) for slip in joined]
        for reading, (group, replay) in product(readings, zip(groups, replays, strict=True)):
            if _rows_right(replay, sheet, reading) == len(sheet.answers):
                changes = replay.slip.changes
                verdict = f"is right under {as_arguments(changes)}" if changes else "follows from this"
                return [*(slip.cause for slip in group), f"The whole table {verdict}."], reading
    return None


def _what_follows(truth: Replay, placed: Sequence[tuple[Answer, Place]], index: int, limit: float) -> list[str]:
    (answer, place), later = placed[index], placed[index + 1 :]
    if not later:
        return []
    if truth.rows_right(later, limit) == len(later):
        return ["The later rows are right."]
    own = truth.with_slip(NO_SLIP, truth.timeline.state(place.weights_after), answer)
    following = own.rows_right(later, limit)
    if following == len(later):
        return ["The later rows follow from it correctly."]
    if following:
        return [f"The rows up to {number(index + 1 + following)} follow from it, but the next does not."]
    return ["The later rows do not follow from it."]
