"""Follows a worked table row by row, exactly or rounding as the learner did, to see how far it is right."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import Enum, auto
from itertools import pairwise

from perceptron_tui.learning.class_record import ClassStep
from perceptron_tui.learning.names import for_each_neuron, symbol_of
from perceptron_tui.learning.record import factor_for_sum
from perceptron_tui.teaching.answers import MOST_PLACES, Answer, Precision, Tolerance, half_unit
from perceptron_tui.teaching.diagnosis import Place, Replay
from perceptron_tui.teaching.readings import Placer, Reading, placed_rows
from perceptron_tui.teaching.worksheet import Worksheet

_ROWS_TO_MEASURE = 50
# Nobody rounds more than this by hand, and each rounding starts a new run.
_MOST_ROUNDINGS = 2_000


class Rounding(Enum):
    NEVER = auto()
    EACH_ROW = auto()
    """The work goes on from the weights as they were written."""
    EACH_STEP = auto()
    """The same, and the steps between two rows were rounded too."""


@dataclass(frozen=True)
class Attempt:
    """One way to read a table, and how far the table is right that way."""

    sheet: Worksheet
    reading: Reading
    precision: Precision
    rounding: Rounding
    right: int
    replay: Replay
    """The run that the first wrong row was held against."""
    place: Place | None
    """What that row stands for; None if there is none, or it lies beyond the run."""
    has_checked_a_step: bool

    @property
    def is_whole(self) -> bool:
        return self.right == len(self.sheet.answers)


def attempts(truth: Replay, sheet: Worksheet, reading: Reading) -> Iterator[Attempt]:
    """Exact work first."""
    precision = precision_of(truth, sheet, reading)
    exact = _follow(truth, sheet, reading, precision, Rounding.NEVER)
    yield exact
    if exact.is_whole or exact.place is None or len(sheet.answers) > _MOST_ROUNDINGS:
        return
    yield _follow(truth, sheet, reading, precision, Rounding.EACH_ROW)
    if reading.layout.rows == "epochs" or sheet.answers[0].step is not None:
        yield _follow(truth, sheet, reading, precision, Rounding.EACH_STEP)


def precision_of(truth: Replay, sheet: Worksheet, reading: Reading) -> Precision:
    answers = sheet.answers[:_ROWS_TO_MEASURE]
    places = [Place(0, None), *(place for _, place in placed_rows(truth.timeline, answers, reading))]
    changes = list(pairwise(map(truth.values, places)))
    names = {name for answer in answers for name in answer.weights}
    weight_change = max((abs(new[name] - old[name]) for old, new in changes for name in names), default=0.0)
    sums = for_each_neuron(truth.timeline.run, ["sum"])
    sum_change = max((abs(new.get(name, 0) - old.get(name, 0)) for old, new in changes for name in sums), default=0.0)
    return Precision.of(answers, weight_change, sum_change)


def _follow(truth: Replay, sheet: Worksheet, reading: Reading, precision: Precision, rounding: Rounding) -> Attempt:
    replay, placer = truth, Placer(reading)
    places = weight_places(sheet, precision)
    known_at, has_checked_a_step = 0, False
    for index, answer in enumerate(sheet.answers):
        place = placer.place(replay.timeline, answer)
        if place is None:
            return Attempt(sheet, reading, precision, rounding, index, replay, None, has_checked_a_step)
        if rounding is Rounding.EACH_STEP and place.weights_after <= _MOST_ROUNDINGS:
            replay = _rounding_between(replay, known_at, place.weights_after, places)
        onwards, is_right = _judge(replay, answer, place, precision, rounding, places)
        if not is_right:
            return Attempt(sheet, reading, precision, rounding, index, replay, place, has_checked_a_step)
        replay, known_at = onwards, place.weights_after
        has_checked_a_step |= bool((answer.weights and place.weights_after) or (answer.has_working and place.step))
    return Attempt(sheet, reading, precision, rounding, len(sheet.answers), replay, None, has_checked_a_step)


def _judge(
    replay: Replay, answer: Answer, place: Place, precision: Precision, rounding: Rounding, places: int
) -> tuple[Replay, bool]:
    """The run that later rows go on from, and whether this row is right."""
    if rounding is Rounding.NEVER:
        return replay, not replay.wrong(answer, place, precision)
    wrong = replay.wrong(answer, place, _allowing_a_rounded_sum(replay, answer, place, precision, places))
    if any(name in answer.weights for name in wrong):
        return replay, False
    onwards = _carrying(replay, place.weights_after, answer.weights)
    if place.step is not None and place.step > place.weights_after:
        wrong = onwards.wrong(answer, place, precision)  # the sum was worked out from this row's own weights
    return onwards, not wrong


def _allowing_a_rounded_sum(
    replay: Replay, answer: Answer, place: Place, precision: Precision, places: int
) -> Tolerance:
    """A factor that is worked out from the sum, or from a rounded o, τ or rate, inherits that rounding."""
    run, step = replay.timeline.run, replay.timeline.step(place.weights_after)
    if step is None or run.counts_exactly:
        return precision
    if isinstance(step, ClassStep) or step.inner is not None:
        from_sum = min(2 * step.rate * half_unit(places), precision.greatest_slack) if step.updated else 0.0
    else:
        is_own_sum = place.step == step.number and "sum" in answer.values
        used = answer.values["sum"] if is_own_sum else _rounded(step.sum, places)
        from_sum = abs(factor_for_sum(run, step, used) - step.factor)
    has_rounded_term = step.updated and (step.o is not None or run.rule.uses_length or step.rate != run.rate)
    from_term = half_unit(places) * (1 if step.o is None else step.rate) if has_rounded_term else 0.0
    inputs = {"b": 1.0, "θ": 1.0, **{f"w{i + 1}": abs(value) for i, value in enumerate(step.x.tolist())}}

    def tolerance(written: Answer, name: str) -> float:
        size: float = inputs.get(symbol_of(name), 0.0) if step.inner is None else max(inputs.values())
        return precision(written, name) + from_sum * size + min(from_term * size, precision.greatest_slack)

    return tolerance


def _rounding_between(replay: Replay, first: int, last: int, places: int) -> Replay:
    for step in range(first + 1, last):
        weights = replay.values(Place(step, None))
        replay = _carrying(replay, step, {name: _rounded(value, places) for name, value in weights.items()})
    return replay


def _carrying(replay: Replay, step: int, written: Mapping[str, float]) -> Replay:
    """The run that goes on from rounded weights. A batch rule's can change only between epochs."""
    run, right = replay.timeline.run, replay.values(Place(step, None))
    is_rounded = any(abs(value - right[name]) > 1e-11 * abs(value) for name, value in written.items())
    if not is_rounded or step % run.steps_per_move:
        return replay
    return replay.going_on_from(step, written)


def weight_places(sheet: Worksheet, precision: Precision) -> int:
    """How many places the learner keeps."""
    answers = sheet.answers[:_ROWS_TO_MEASURE]
    return max((precision.places(answer, name) for answer in answers for name in answer.weights), default=MOST_PLACES)


def _rounded(value: float, places: int) -> float:
    """As at school, with halves away from zero."""
    decimal = Decimal(f"{value:.12g}")
    return float(decimal.quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=400)))
