"""Finds the first wrong row of a worked exercise, whatever its layout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations

from perceptron_tui.errors import InputError
from perceptron_tui.files.trace import entries
from perceptron_tui.learning.names import weight_names
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.learning.working import working_names
from perceptron_tui.notation import counted, listing, number
from perceptron_tui.teaching.answers import Answer, Precision, places_to_show
from perceptron_tui.teaching.diagnosis import Place, Replay, likely_causes, plain_slip
from perceptron_tui.teaching.following import Attempt, Rounding, attempts
from perceptron_tui.teaching.readings import placed_rows, possible_readings
from perceptron_tui.teaching.slips import Slip, likely_slips
from perceptron_tui.teaching.worksheet import Worksheet

_ROWS_OF_EVIDENCE = 40
_ROUNDED = "The weights were rounded along the way, and the work goes on from the rounded ones."
_NOTHING_CHECKED = "Nothing was checked: the table has only the starting weights. Add the rows that follow."

Placed = Sequence[tuple[Answer, Place]]


@dataclass(frozen=True)
class Finding:
    attempt: Attempt
    """The reading of the table that the finding holds for."""
    agrees: bool
    causes: Sequence[str] = ()

    @property
    def first_wrong_row(self) -> int | None:
        return None if self.attempt.is_whole else self.attempt.right + 1

    @property
    def rows_checked(self) -> int:
        """Those with a value in them, up to and including the first wrong one."""
        return sum(bool(answer.values) for answer in self.attempt.sheet.answers[: self.first_wrong_row])

    def comparison(self) -> list[tuple[str, float, float]]:
        """For each value of the wrong row: its name, what was written, and what is right."""
        attempt = self.attempt
        if attempt.place is None:
            return []
        written, right = attempt.sheet.answers[attempt.right].values, attempt.replay.values(attempt.place)
        return [(name, value, right[name]) for name, value in written.items() if name in right]


def check(run: Run, sheets: Sequence[Worksheet], weights: str | None = None, rows: str | None = None) -> Finding:
    """`sheets` are the meanings of one table. Any layout will do, unless `weights` and `rows` fix it."""
    _require_fitting_columns(run, sheets[0])
    truth = Replay(Timeline(run))
    failed: list[Attempt] = []
    empty: list[Attempt] = []
    for sheet in sheets:
        for reading in possible_readings(sheet, run.rows, weights, rows):
            for attempt in attempts(truth, sheet, reading):
                # No rows at all are a true list of the updates of a run that has none.
                if attempt.is_whole and (attempt.has_checked_a_step or not sheet.answers):
                    return Finding(attempt, True, _remarks(attempt))
                (empty if attempt.is_whole else failed).append(attempt)
    if empty and (not failed or sum(bool(answer.values) for answer in sheets[0].answers) == 1):
        return Finding(empty[0], False, [_NOTHING_CHECKED])
    return _diagnose(truth, failed)


def _remarks(attempt: Attempt) -> list[str]:
    return [] if attempt.rounding is Rounding.NEVER else [_ROUNDED]


def _require_fitting_columns(run: Run, sheet: Worksheet) -> None:
    if sheet.unread:
        raise InputError(sheet.unread[0])
    known = {"step", *working_names(run), *chain(*Replay(Timeline(run)).weight_names)}
    if extra := [name for name in sheet.columns if name not in known]:
        has = counted(run.width, "input") if run.is_one_line else f"only {listing(weight_names(run), most=6)}"
        raise InputError(f"The table has {listing(extra)}, but the run has {has}.")
    has_values = any(answer.values for answer in sheet.answers)
    if not has_values and (sheet.answers or any(entries(run, "updates"))):
        raise InputError("The table has no rows of numbers to check.")


def _diagnose(truth: Replay, failed: Sequence[Attempt]) -> Finding:
    furthest = max(failed, key=lambda attempt: attempt.right)
    if furthest.place is None:
        return Finding(furthest, False, [_past_the_end(furthest)])
    exact = [attempt for attempt in failed if attempt.rounding is Rounding.NEVER]
    if habit := _whole_table_slip(truth, exact):
        return replace(habit, causes=[*habit.causes, *_too_coarse(habit.attempt)])
    # Rounding explains a table only if it carries it further than exact work does.
    is_exact = any(attempt.right == furthest.right for attempt in exact)
    attempt = max(exact, key=_evidence) if is_exact else furthest
    end = attempt.replay.timeline.end
    if attempt.place is None or (end is not None and attempt.place.weights_after > end.step + truth.timeline.run.rows):
        return Finding(attempt, False, [_past_the_end(attempt)])
    placed = _placed(truth, attempt, len(attempt.sheet.answers))
    causes = _too_coarse(attempt) or _causes(attempt, placed)
    return Finding(attempt, False, [*causes, *_what_follows(attempt, placed[1:]), *_remarks(attempt)])


def _placed(truth: Replay, attempt: Attempt, most: int) -> Placed:
    """The first wrong row, and up to that many after it."""
    assert attempt.place is not None
    answers, index = attempt.sheet.answers, attempt.right
    later = list(placed_rows(truth.timeline, answers[: index + 1 + most], attempt.reading))[index + 1 :]
    return [(answers[index], attempt.place), *later]


def _past_the_end(attempt: Attempt) -> str:
    timeline = attempt.replay.timeline
    ended = f"The run has {counted(timeline.furthest.step, 'step')}, and has ended before this row"
    option = "--steps" if timeline.run.last_step == timeline.run.settings.steps else "--epochs"
    return f"{ended}; {option} sets its limit." if timeline.furthest.step == timeline.run.last_step else f"{ended}."


def _too_coarse(attempt: Attempt) -> list[str]:
    """For a row that is the truth rounded, but rounded so far that an update could hide in it."""
    if attempt.place is None:
        return []
    answer = attempt.sheet.answers[attempt.right]
    if attempt.replay.wrong(answer, attempt.place, Precision(attempt.precision.assumed_places)):
        return []
    change = attempt.precision.change(attempt.replay.wrong(answer, attempt.place, attempt.precision)[0])
    places = counted(places_to_show(change), "decimal place")
    return [f"The numbers here change by only about {number(change, 2)}, so checking them takes {places} at least."]


def _causes(attempt: Attempt, placed: Placed) -> list[str]:
    replay, (answer, place) = attempt.replay, placed[0]
    earlier = placed_rows(replay.timeline, attempt.sheet.answers[: attempt.right], attempt.reading)
    known = [before.weights_after for written, before in earlier if written.weights]
    since = min(max(known, default=0), place.weights_after, (place.step or place.weights_after + 1) - 1)
    causes = likely_causes(replay, since, placed, attempt.precision)
    return causes or [plain_slip(replay.timeline.run, replay.wrong(answer, place, attempt.precision))]


def _evidence(attempt: Attempt) -> int:
    """How many rows a reading accounts for: those before the first wrong one, and those that follow from it."""
    truth, precision, following = attempt.replay, attempt.precision, 0
    if attempt.place is not None:
        (answer, place), *later = _placed(truth, attempt, _ROWS_OF_EVIDENCE)
        replays = truth, truth.going_on_from(place.weights_after, answer.weights)
        following = max(replay.rows_right(later, precision) for replay in replays)
    # Rows that only repeat the starting weights fit too many readings to count.
    before = attempt.sheet.answers[: attempt.right]
    is_telling = any(row.has_sum or truth.wrong(row, Place(0, None), precision) for row in before)
    return 2 * attempt.right * is_telling + following


def _whole_table_slip(truth: Replay, exact: Sequence[Attempt]) -> Finding | None:
    """One slip, or two conventions together, under which every row is right."""
    run = truth.timeline.run
    slips = list(likely_slips(run))
    conventions = [slip for slip in slips if slip.changes and slip.bias_factor == 1]
    pairs = [(one, other) for one, other in combinations(conventions, 2) if not one.changes.keys() & other.changes]
    for groups in ([(slip,) for slip in slips], pairs):
        joined = [_joined(group) for group in groups]
        replays = [truth.with_slip(slip, run.start) for slip in joined]
        for attempt in exact:
            fits = [i for i, replay in enumerate(replays) if _fits_every_row(replay, attempt)]
            # A convention explains more than a habit that merely gives the same numbers.
            if fits := ([i for i in fits if joined[i].changes] or fits)[:2]:
                options = ", or ".join(as_arguments(joined[i].changes) for i in fits if joined[i].changes)
                causes = dict.fromkeys(slip.cause for i in fits for slip in groups[i])
                verdict = f"is right under {options}" if options else "follows from this"
                return Finding(attempt, False, [*causes, f"The whole table {verdict}."])
    return None


def _joined(slips: Sequence[Slip]) -> Slip:
    return slips[0] if len(slips) == 1 else Slip("", {**slips[0].changes, **slips[1].changes})


def _fits_every_row(replay: Replay, attempt: Attempt) -> bool:
    answers = attempt.sheet.answers
    return replay.rows_right(placed_rows(replay.timeline, answers, attempt.reading), attempt.precision) == len(answers)


def _what_follows(attempt: Attempt, later: Placed) -> list[str]:
    assert attempt.place is not None
    # Work that rounds as it goes drifts from any run that does not, so nothing true could be said of it.
    if not later or attempt.rounding is not Rounding.NEVER:
        return []
    if attempt.replay.rows_right(later, attempt.precision) == len(later):
        return ["The later rows are right."]
    if not attempt.replay.can_go_on_from_others:
        return []
    written = attempt.sheet.answers[attempt.right].weights
    onwards = attempt.replay.going_on_from(attempt.place.weights_after, written)
    following = onwards.rows_right(later, attempt.precision)
    if following == len(later):
        return ["The later rows follow from it correctly."]
    if following:
        return [f"The rows up to {number(attempt.right + 1 + following)} follow from it, but the next does not."]
    return ["The later rows do not follow from it."]
