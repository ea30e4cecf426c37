"""Compares written numbers with a run, and finds the likely cause of a difference. The quiz and `check` share it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from perceptron_tui.learning.models import neurons_of
from perceptron_tui.learning.names import of_owner, symbol_of, weight_symbols
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import State
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.learning.working import working_names, working_values
from perceptron_tui.notation import listing
from perceptron_tui.teaching.answers import CLASS_VALUES, Answer, Tolerance
from perceptron_tui.teaching.slips import NO_SLIP, Slip, likely_slips

_ROWS_TO_RANK_BY = 30
_MOST_CAUSES = 3
_SPARE_STEPS = 1_000
_MOST_STEPS_WITH_A_SLIP = 500_000
_FLOAT_NOISE = 1e-11


class Place(NamedTuple):
    """What a written row stands for."""

    weights_after: int
    """The step after which the run has the row's weights."""
    step: int | None
    """The step that the row's sum and output belong to, if any."""


class Replay:
    """A run, true or with a slip, that written rows can be held against."""

    def __init__(self, timeline: Timeline, slip: Slip = NO_SLIP) -> None:
        self.timeline, self.slip = timeline, slip
        self._latest_weights: tuple[int, dict[str, float]] | None = None

    def with_slip(self, slip: Slip, state: State) -> Replay:
        """Go on from `state` with a slip, which may take somewhat longer than the true run, but not for ever."""
        run = self.timeline.run
        steps = min(2 * self.timeline.furthest.step + _SPARE_STEPS, state.step + _MOST_STEPS_WITH_A_SLIP)
        starts = [(weights.tolist(), bias) for weights, bias in neurons_of(run.learner(state))]
        slipped = slip.run_from(run, state, starts, epochs=run.epoch(steps) + 1)
        return Replay(Timeline(slipped), slip)

    @property
    def can_go_on_from_others(self) -> bool:
        """The dual form can only start from counts of 0."""
        return self.timeline.run.settings.kernel == "none"

    def going_on_from(self, step: int, written: Mapping[str, float]) -> Replay:
        """Go on from that step, using the written weights wherever there are some."""
        if not self.can_go_on_from_others:
            return self
        run, state = self.timeline.run, self.timeline.state(step)
        starts = []
        for (own, bias), (b, theta, *names) in zip(neurons_of(run.learner(state)), self.weight_names, strict=True):
            weights = [written.get(name, weight) for name, weight in zip(names, own.tolist(), strict=True)]
            starts.append((weights, -written[theta] if theta in written else written.get(b, bias)))
        return Replay(Timeline(NO_SLIP.run_from(run, state, starts, run.settings.epochs)))

    @cached_property
    def weight_names(self) -> list[list[str]]:
        """For each neuron, those of b, θ and the weights."""
        neurons = weight_symbols(self.timeline.run)
        return [[of_owner(symbol, owner) for symbol in ("b", "θ", *symbols)] for owner, symbols in neurons]

    @cached_property
    def _working_names(self) -> list[str]:
        return working_names(self.timeline.run)

    def values(self, place: Place) -> dict[str, float]:
        step = self.timeline.step(place.step) if place.step else None
        values = {} if step is None else dict(zip(self._working_names, working_values(step), strict=True))
        return values | self._weights(self.timeline.state(place.weights_after))

    def _weights(self, state: State) -> dict[str, float]:
        """The latest are kept, since most steps leave them as they were."""
        if self._latest_weights and self._latest_weights[0] == state.moved_at:
            return self._latest_weights[1]
        learner, values = self.timeline.run.learner(state), dict[str, float]()
        for (weights, bias), names in zip(neurons_of(learner), self.weight_names, strict=True):
            b = 0.0 - bias if self.slip.writes_minus_bias else bias
            values.update(zip(names, [b, 0.0 - b, *weights.tolist()], strict=True))
        self._latest_weights = state.moved_at, values
        return values

    def wrong(self, answer: Answer, place: Place, tolerance: Tolerance) -> list[str]:
        """The names of the written values that this run does not bear out."""
        run, right = self.timeline.run, self.values(place)
        descends = run.rule.error is not None

        def is_near(name: str, truth: float) -> bool:
            error = abs(answer.values[name] - truth) - _FLOAT_NOISE * abs(truth)
            return error <= 0 or error <= tolerance(answer, name) * (1 + 1e-6)

        def agrees(name: str, value: float) -> bool:
            if name not in right:
                return value == 0  # the row of starting weights has no sum, but may be filled out with zeros
            if name not in CLASS_VALUES:
                return is_near(name, right[name])
            if run.scheme:
                return value == right[name]
            # 0 and -1 both stand for the negative class, and a descent's y is often written as its o, or else its sum.
            is_class = value in (-1, 0, 1) and (value > 0) == (right[name] > 0)
            return is_class or (name == "y" and descends and is_near(name, right.get("o", right["sum"])))

        return [name for name, value in answer.values.items() if value != right.get(name) and not agrees(name, value)]

    def rows_right(self, rows: Iterable[tuple[Answer, Place]], tolerance: Tolerance) -> int:
        """How many rows agree before the first that does not."""
        return sum(1 for _ in takewhile(lambda row: not self.wrong(*row, tolerance), rows))


def likely_causes(truth: Replay, since: int, rows: Sequence[tuple[Answer, Place]], tolerance: Tolerance) -> list[str]:
    """Why the first of `rows` is wrong, given that all was right up to step `since`.

    Of the slips that give that row, those that also explain the most later rows win.
    """
    run = truth.timeline.run
    since -= since % run.steps_per_move  # a replay cannot be handed a change that is still pending
    state = truth.timeline.state(since)
    scores: dict[str, int] = {}
    for slip in likely_slips(run):
        score = truth.with_slip(slip, state).rows_right(rows[:_ROWS_TO_RANK_BY], tolerance)
        # Some other row nearly always fits one step by chance, so another order needs more evidence.
        if score > ("order" in slip.changes):
            scores[slip.cause] = max(score, scores.get(slip.cause, 0))
    return [cause for cause, score in scores.items() if score == max(scores.values())][:_MOST_CAUSES]


def tie_winner(run: Run) -> str:
    return {"first": "the first", "last": "the last", "mistake": "the wrong one"}[run.settings.class_tie]


def plain_slip(run: Run, names: Sequence[str]) -> str:
    """For a difference that no known slip explains."""
    if list(names) == ["y"]:
        if run.scheme:
            return f"The winner is the class with the top score, and a tie goes to {tie_winner(run)}."
        return "The output y does not follow from the sign of the sum."
    symbols = set(map(symbol_of, names))
    if "o" in symbols and "sum" not in symbols:
        meant = "softmax, exp(sum)/Σexp(sum)" if run.joint else "sigmoid of the sum, 1/(1 + exp(-sum))"
        return f"Your o is not the {meant}."
    if "target" in names:
        return "The target is not that of this step's sample."
    named = [{"sum": "the sum", "θ": "θ (theta)"}.get(name, name) for name in names if name != "y"]
    return f"There is a slip in the arithmetic of {listing(named)}."
