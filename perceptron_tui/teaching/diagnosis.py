"""Compares written numbers with a run, and finds the likely cause of a difference. The quiz and `check` share it."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron_tui.learning.kernel import State
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import listing
from perceptron_tui.teaching.slips import NEGLIGIBLE, NO_SLIP, Slip, likely_slips
from perceptron_tui.teaching.worksheet import Answer

_ROWS_TO_RANK_BY = 30
_MOST_CAUSES = 3


class Place(NamedTuple):
    """What a written row stands for."""

    weights_after: int
    """The step after which the run has the row's weights."""
    step: int | None
    """The step that the row's sum and output belong to, if any."""


class Replay:
    """A run, true or with a slip, that written rows can be held against."""

    def __init__(self, timeline: Timeline, slip: Slip = NO_SLIP, start_bias: float = 0.0) -> None:
        self.timeline, self.slip, self._start_bias = timeline, slip, start_bias

    def with_slip(self, slip: Slip, state: State, written: Answer | None = None) -> "Replay":
        """Go on from `state`, using the written weights wherever there are some."""
        run = self.timeline.run
        line, own = run.line(state), written.values if written else {}
        weights = [own.get(f"w{i + 1}", weight) for i, weight in enumerate(line.weights.tolist())]
        bias = -own["θ"] if "θ" in own else own.get("b", line.bias)
        return Replay(Timeline(slip.run_from(run, state, weights, bias)), slip, bias)

    def values(self, place: Place) -> dict[str, float]:
        step = self.timeline.step(place.step) if place.step else None
        line = self.timeline.run.line(self.timeline.state(place.weights_after))
        bias = self.slip.written_bias(line.bias, self._start_bias)
        working = {} if step is None else {"sum": step.sum, "y": step.y}
        if step is not None and 0 < abs(step.sum) < NEGLIGIBLE:
            working["y"] = self.timeline.run.tie or (-1 if step.target > 0 else 1)
        weights = {f"w{i + 1}": weight for i, weight in enumerate(line.weights.tolist())}
        return {**working, "b": bias, "θ": 0.0 - bias, **weights}

    def wrong(self, answer: Answer, place: Place, tolerance: float) -> list[str]:
        """The names of the written values that this run does not bear out."""
        right = self.values(place)

        def agrees(name: str, value: float) -> bool:
            if name == "y":
                # 0 and -1 both stand for the negative class, and Adaline's output is often written as its sum.
                is_class = value in (-1, 0, 1) and (value > 0) == (right["y"] > 0)
                return is_class or (self.timeline.run.settings.is_delta and agrees("sum", value))
            return abs(value - right[name]) <= tolerance * (1 + 1e-6) + 1e-11 * abs(right[name])

        return [name for name, value in answer.values.items() if name in right and not agrees(name, value)]

    def rows_right(self, rows: Sequence[tuple[Answer, Place]], tolerance: float) -> int:
        """How many rows agree before the first that does not."""
        return next((i for i, (answer, place) in enumerate(rows) if self.wrong(answer, place, tolerance)), len(rows))


def likely_causes(truth: Replay, since: int, rows: Sequence[tuple[Answer, Place]], tolerance: float) -> list[str]:
    """Why the first of `rows` is wrong, given that all was right up to step `since`.

    Of the slips that give that row, those that also explain the most later rows win.
    """
    run = truth.timeline.run
    if run.settings.is_batch:  # a replay cannot be handed the change that is pending within an epoch
        since -= since % run.rows
    state = truth.timeline.state(since)
    scores: dict[str, int] = {}
    for slip in likely_slips(run):
        score = truth.with_slip(slip, state).rows_right(rows[:_ROWS_TO_RANK_BY], tolerance)
        # Some other row nearly always fits one step by chance, so another order needs more evidence.
        if score > ("order" in slip.changes):
            scores[slip.cause] = max(score, scores.get(slip.cause, 0))
    return [cause for cause, score in scores.items() if score == max(scores.values())][:_MOST_CAUSES]


def plain_slip(names: Sequence[str]) -> str:
    """For a difference that no known slip explains."""
    if list(names) == ["y"]:
        return "The output y does not follow from the sign of the sum."
    named = [{"sum": "the sum", "θ": "θ (theta)"}.get(name, name) for name in names if name != "y"]
    return f"There is a slip in the arithmetic of {listing(named)}."
