"""Finds the first wrong row of a worked exercise, whatever its layout."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, takewhile

from perceptron_tui.errors import InputError
from perceptron_tui.files.trace import TraceLayout, entries
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import counted, listing, number
from perceptron_tui.teaching.diagnosis import Place, Replay, likely_causes, plain_slip
from perceptron_tui.teaching.readings import Reading, placed_rows, possible_readings
from perceptron_tui.teaching.slips import NO_SLIP, Slip, likely_slips
from perceptron_tui.teaching.worksheet import Answer, Worksheet, tolerance

_ROWS_OF_EVIDENCE = 40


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
    readings = list(possible_readings(sheet, run.rows, weights, rows))
    reach: dict[Reading, int] = {}
    for reading in readings:
        reach[reading] = _rows_right(truth, sheet, reading)
        if reach[reading] == len(sheet.answers):
            return Finding(reading.layout)
    reading = max(readings, key=reach.__getitem__)
    if reach[reading] == sum(1 for _ in placed_rows(truth.timeline, sheet.answers, reading)):
        return _past_the_end(truth, reading, reach[reading])

    causes: list[str] = []
    if habit := _whole_table_slip(truth, sheet, readings):
        causes, reading = habit
    else:
        reading = max(readings, key=lambda each: _evidence(truth, sheet, each, reach[each]))
    index, placed = reach[reading], list(placed_rows(truth.timeline, sheet.answers, reading))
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


def _rows_right(replay: Replay, sheet: Worksheet, reading: Reading) -> int:
    limit, rows = tolerance(sheet.places), placed_rows(replay.timeline, sheet.answers, reading)
    return sum(1 for _ in takewhile(lambda row: not replay.wrong(*row, limit), rows))


def _evidence(truth: Replay, sheet: Worksheet, reading: Reading, right: int) -> int:
    """How many rows a reading accounts for: those before the first wrong one, and those that follow from it."""
    limit = tolerance(sheet.places)
    placed = list(placed_rows(truth.timeline, sheet.answers[: right + _ROWS_OF_EVIDENCE], reading))
    following = 0
    if later := placed[right + 1 :]:
        following = max(each.rows_right(later, limit) for each in (truth, _going_on_from(truth, *placed[right])))
    # Rows that only repeat the starting weights fit too many readings to count.
    is_telling = any("sum" in row.values or truth.wrong(row, Place(0, None), limit) for row in sheet.answers[:right])
    return 2 * right * is_telling + following


def _going_on_from(truth: Replay, answer: Answer, place: Place) -> Replay:
    return truth.with_slip(NO_SLIP, truth.timeline.state(place.weights_after), answer)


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
        for reading in readings:
            fits = [i for i, replay in enumerate(replays) if _rows_right(replay, sheet, reading) == len(sheet.answers)]
            # A convention explains more than a habit that merely gives the same numbers.
            if fits := ([i for i in fits if joined[i].changes] or fits)[:2]:
                options = ", or ".join(as_arguments(joined[i].changes) for i in fits if joined[i].changes)
                causes = dict.fromkeys(slip.cause for i in fits for slip in groups[i])
                verdict = f"is right under {options}" if options else "follows from this"
                return [*causes, f"The whole table {verdict}."], reading
    return None


def _what_follows(truth: Replay, placed: Sequence[tuple[Answer, Place]], index: int, limit: float) -> list[str]:
    (answer, place), later = placed[index], placed[index + 1 :]
    if not later:
        return []
    if truth.rows_right(later, limit) == len(later):
        return ["The later rows are right."]
    following = _going_on_from(truth, answer, place).rows_right(later, limit)
    if following == len(later):
        return ["The later rows follow from it correctly."]
    if following:
        return [f"The rows up to {number(index + 1 + following)} follow from it, but the next does not."]
    return ["The later rows do not follow from it."]
