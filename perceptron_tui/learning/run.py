"""A setup with its loop, its order and its keeper. A run holds no position: states do."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.bodies.layer import bind_layer
from perceptron_tui.learning.counting import ROWS_IN_A_BLOCK
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.decay import DECAYS, decayed
from perceptron_tui.learning.exact.typed import as_typed
from perceptron_tui.learning.exact.units import Starts
from perceptron_tui.learning.inner import InnerRecord
from perceptron_tui.learning.keepers import KEEPERS
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.ballots import Ballots, ballots_of_weights
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.orders import PICKING, Visits
from perceptron_tui.learning.parts import Parts
from perceptron_tui.learning.picking import falls_short
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.learning.rules.rule import Rule
from perceptron_tui.learning.schemes.joint import bind_joint
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.speed.engine import Engine
from perceptron_tui.learning.state import (
    AT_RANDOM,
    CONVERGED,
    EPOCH_START,
    FIRST_FOUND,
    IN_TURN,
    LIMIT,
    RUNNING,
    VECTORS,
    WEIGHTS,
    WORKING,
    State,
    Task,
)
from perceptron_tui.learning.ties import CLASS_TIE_SIDES, TIE_SIDES, tie_between

_DIVERGED_GROWTH = 1e12
_NO_SPARE = np.zeros((0, 0))
_DECAY_CODES = {name: code for code, name in enumerate(DECAYS)}


class Run(Setup):
    """Of one neuron, or of one for each class. `runs.run_for` also makes those of the other models."""

    _latest_output: tuple[int, tuple[Floats, float]] | None = None

    def __init__(self, dataset: Dataset, settings: Settings, rule: Rule | None = None, starts: Starts = ()) -> None:
        super().__init__(dataset, settings, rule, starts)
        self._prepare_loop()

    def _prepare_loop(self) -> None:
        rule, settings = self.rule, self.settings
        self.keeper = KEEPERS[rule.keeper](self, self._ballots)
        self.visits = Visits(settings.order, settings.seed, self.dataset.train)
        self.task = self._task()
        self.engine = Engine(self.task, self._parts(), self.keeper.archive, self._spare(), self.inputs)
        self.slice_rows = 1 + 32_768 // (self.neurons * (self.width + 10))
        """How many rows one call of the loop may scan. `walk` tunes it to the clock."""
        self.start = self._first_state()

    def _parts(self) -> Parts:
        rule = self.rule
        error = rule.error.of_sample if rule.error else None
        parts = Parts(rule.factor, error, rule.uses_length, rule.is_whole, rule.is_batch, self.keeper.bind)
        if self.joint:
            return parts._replace(body=bind_layer, scheme=bind_joint, joint=self.joint.fill_factors)
        return parts._replace(body=bind_layer, scheme=self.scheme.bind) if self.scheme else parts

    def _spare(self) -> Floats:
        if self.keeper.scans_rows:
            return np.zeros((1, ROWS_IN_A_BLOCK), self.inputs.samples.dtype)
        return _NO_SPARE

    def _ballots(self) -> Ballots:
        return ballots_of_weights(self)

    def _task(self) -> Task:
        rule, settings, units, train = self.rule, self.settings, self.units, self.dataset.train
        held = type(units.scale)
        samples = read_only(self.inputs.samples)
        wanted = settings.update_margin or rule.margin
        margin = held(as_typed(wanted) / units.sum_unit if wanted else 0)
        includes_edge = self.margin_includes_edge
        noise = held(self.zero)
        return Task(
            samples=samples,
            moves=samples if units.column_gains is None else read_only(samples * units.column_gains),
            targets=train.classes.astype(np.float64) if self.scheme else train.targets,
            picking=PICKING.get(settings.order, IN_TURN),
            scale=units.scale,
            gain=units.gain,
            bias_gain=units.bias_gain * held(rule.bias_stride),
            bias_length=float(settings.learns_bias),
            sums_bias=rule.sums_bias,
            rate=held(1 if self.counts_exactly else self.rate * self.wording.stride),
            decay=_DECAY_CODES[settings.decay],
            decay_steps=settings.decay_steps or 0,
            tie=TIE_SIDES[settings.tie],
            class_tie=CLASS_TIE_SIDES[settings.class_tie],
            loser_stride=held(rule.loser_stride),
            zero=self.zero,
            margin_edge=margin + noise if includes_edge else margin - noise,
            includes_edge=includes_edge,
            safe_lead=margin + noise if rule.waits_for_mistakes else math.inf,
            error_ceiling=self._error_ceiling(),
            stops=rule.stops,
            last_step=self.last_step,
        )

    def _error_ceiling(self) -> float:
        """The error within one epoch at which a descent has diverged."""
        if self.rule.error is None:
            return math.inf
        if self.starts_at_zero:
            return _DIVERGED_GROWTH * self.rows * self.neurons * float(self.rule.error.of_sample(0.0, 1.0))
        return _DIVERGED_GROWTH * max(self.make_learner(*self.start_counts).error, 0.5)

    def _first_state(self) -> State:
        weights, bias = self.start_counts
        vectors = np.zeros((len(VECTORS), len(weights)), weights.dtype)
        if not self.starts_at_zero:
            vectors[WEIGHTS] = vectors[EPOCH_START] = weights
        nothing = type(bias)(0)
        state = State(vectors, bias, nothing, bias, nothing, self.keeper.first_count)
        if not self.is_one_line:
            state = state._replace(working=np.zeros((len(WORKING), self.neurons), weights.dtype))
        if not (self.task.picking and self.rows):
            return state
        due = np.flatnonzero(self._are_due(self._train_sums(state)))
        if not len(due):
            return state._replace(outcome=CONVERGED) if self.rule.stops else state._replace(next_row=0)
        if self.task.picking == AT_RANDOM:
            return state._replace(next_row=int(stream(self.settings.seed, Purpose.ORDER).choice(due)))
        return state._replace(next_row=int(due[0]))

    def _train_sums(self, state: State) -> Floats:
        """In the loop's units: one for each row, or with a scheme one for each row and class."""
        output = self.output(state)
        return output.train_sums if self.scheme else output.train_sums.ravel()

    def _are_due(self, sums: Floats) -> Any:
        """Which training rows are wrong or within the margin."""
        task, train = self.task, self.dataset.train
        if not self.scheme:
            return falls_short(task, sums, train.targets, task.tie)
        if not self.competes:
            return falls_short(task, sums, train.targets_by_class(self.neurons), task.tie).any(axis=1)
        classes = range(self.neurons)
        ties = np.array([[tie_between(own, other, task.class_tie) for other in classes] for own in classes])
        leads = sums[np.arange(self.rows), train.classes, None] - sums
        is_rival = train.targets_by_class(self.neurons) < 0
        return (falls_short(task, leads, 1, ties[train.classes]) & is_rival).any(axis=1)

    def begin_at(self, other: State) -> None:
        """Make the starting weights stand at another run's step, from where this one then goes on."""
        start, step = self.start, other.step
        if self.task.picking != FIRST_FOUND:
            start = start._replace(next_row=max(other.next_row, 0), outcome=RUNNING)
        # A pretended update keeps the rest of the epoch from being taken for a clean one.
        outcome = start.outcome if step < self.last_step else LIMIT
        self.start = start._replace(step=step, updated_at=step, moved_at=step, outcome=outcome)

    def without_keeper(self, **changes: Any) -> Run:
        """The same steps with only the last weights kept, which costs the least."""
        return type(self)(self.dataset, replace(self.settings, **changes), replace(self.rule, keeper="last"))

    def takes_the_steps_of(self, other: Run) -> bool:
        """Whether the two rules differ in nothing but what they keep."""
        ours, theirs = (vars(replace(each.rule, summary="", keeper="last")) for each in (self, other))
        return ours == theirs

    def learner(self, state: State) -> Learner:
        """The weights that are learning."""
        return self.make_learner(state.weights, state.bias)

    def make_learner(self, counts: Floats, bias_count: float, divisor: int = 1) -> Learner:
        return Layer(self, counts, divisor) if self.scheme else Line(self, counts, bias_count, divisor)

    def output(self, state: State) -> Line | Layer | Dual:
        """The learner without any hidden layer."""
        learner = self.learner(state)
        return learner.output if isinstance(learner, Network) else learner

    def output_neuron(self, state: State) -> tuple[Floats, float]:
        """The weights and bias of a single output. The latest are kept, since most steps leave them as they were."""
        latest = self._latest_output
        if latest is None or latest[0] != state.moved_at:
            (line,) = self.output(state).lines
            latest = self._latest_output = state.moved_at, (line.weights, line.bias)
        return latest[1]

    def inner_record(self, before: State, after: State) -> InnerRecord | None:
        """What a step worked out on the way to its output's sum."""
        return None

    def line(self, state: State) -> Line:
        """The same, in a run of one neuron."""
        assert self.is_one_line
        return Line(self, state.weights, state.bias)

    def result(self, state: State) -> Predictor:
        """What the run would hand over if it stopped here."""
        return self.keeper.result(self.make_learner, state)

    def result_weights(self, state: State) -> Learner:
        """The weights that are reported with the result: for a vote, the last."""
        return self.keeper.weights(self.make_learner, state)

    def rate_at(self, step: int) -> float:
        return decayed(self.rate, self.task.decay, step, self.rows, self.task.decay_steps)

    def factor_on_paper(self, factor: float) -> float:
        """In whole numbers the loop counts a factor in strides of η."""
        return float(factor) * self.rate * self.wording.stride if self.counts_exactly else factor


def read_only(matrix: Floats) -> Floats:
    """A compiled loop takes one kind of array, and the user's own may be read-only."""
    view = np.ascontiguousarray(matrix).view()
    view.setflags(write=False)
    return view
