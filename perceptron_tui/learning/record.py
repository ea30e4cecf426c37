"""The record of one step: the numbers that the loop really used. Teaching code only puts it into words."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.inner import InnerRecord
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import DIVERGED, OUTCOMES, State
from perceptron_tui.learning.ties import is_mistake


class Reason(StrEnum):
    """Why a step did or did not update."""

    MISTAKE = "mistake"
    MARGIN = "margin"
    ALWAYS = "always"
    RIGHT = "right"
    NOTHING_TO_ADD = "nothing to add"
    DIVERGED = "diverged"


@dataclass(frozen=True, eq=False)
class Visit:
    """One visit to one sample. Under scaling, the inputs and weights are in scaled units."""

    number: int
    epoch: int
    index: int
    """The sample's place among the training rows, from 0."""
    row: int
    """The sample's place among the data rows of its source, from 1."""
    x: Floats
    rate: float
    outcome: str | None
    """How the run ends, on its last step."""
    state: State
    target: int
    y: int
    reason: Reason
    inner: InnerRecord | None
    """With a kernel or a hidden layer. The step's weights are then those of the outputs."""

    @property
    def inputs(self) -> Floats:
        """What the outputs' weights multiply. Under a kernel, the weights of `inner.rows`."""
        return self.x if self.inner is None else self.inner.outputs

    @property
    def updated(self) -> bool:
        return self.reason in (Reason.MISTAKE, Reason.MARGIN, Reason.ALWAYS)

    @property
    def has_moved(self) -> bool:
        """Whether an update was applied. A batch rule's are applied when the epoch ends."""
        return self.state.moved_at == self.number

    @property
    def is_mistake(self) -> bool:
        return self.y != self.target


@dataclass(frozen=True, eq=False)
class Step(Visit):
    """A step of one neuron."""

    sum: float
    o: float | None
    """The sigmoid of the sum, under a rule that has one."""
    factor: float
    """The update is factor·x."""
    weights: Floats
    bias: float
    weights_before: Floats
    bias_before: float


def common_fields(run: Run, after: State) -> tuple[int, int, int, int, Floats, float, str | None, State]:
    """Those of a `Visit` up to its state."""
    index = after.row
    row = int(run.dataset.train.numbers[index])
    x = run.inputs.measures.sizes.times(run.inputs.counts[index]) + 0.0
    return after.step, run.epoch(after.step), index, row, x, run.rate_at(after.step), OUTCOMES.get(after.outcome), after


def record_step(run: Run, before: State, after: State) -> Step:
    negative, index = run.wording.negative, after.row
    target = float(run.dataset.train.targets[index])
    is_wrong = bool(is_mistake(after.total, target, run.task.tie, run.zero))
    has_updated = after.updates > before.updates
    total = run.units.sum_of(after.total) if abs(after.total) > run.zero else 0.0
    weights_before, bias_before = run.output_neuron(before)
    weights, bias = run.output_neuron(after)
    return Step(
        *common_fields(run, after),
        target=1 if target > 0 else negative,
        sum=total,
        o=float(run.rule.output(total)) if run.rule.output else None,
        y=1 if (target > 0) != is_wrong else negative,
        factor=run.factor_on_paper(after.factor) if has_updated else 0.0,
        reason=reason_for(run, after, is_wrong, has_updated),
        inner=run.inner_record(before, after),
        weights=weights.copy(),
        bias=bias,
        weights_before=weights_before.copy(),
        bias_before=bias_before,
    )


def squared_length(run: Run, step: Visit) -> float:
    """‖x‖², with the bias input if the bias learns."""
    return float(np.vdot(step.inputs, step.inputs)) + run.task.bias_length


def factor_for_sum(run: Run, step: Step, total: float) -> float:
    """What the rule would have made of another sum, such as a rounded one."""
    if not step.updated or run.rule.is_whole:
        return step.factor
    return run.rule.factor(total, 1 if step.target > 0 else -1, step.rate, True, squared_length(run, step))


def reason_for(run: Run, after: State, is_wrong: bool, has_updated: bool) -> Reason:
    if after.outcome == DIVERGED:
        return Reason.DIVERGED
    if not run.rule.waits_for_mistakes:
        return Reason.ALWAYS if has_updated else Reason.NOTHING_TO_ADD
    if not has_updated:
        return Reason.RIGHT
    return Reason.MISTAKE if is_wrong else Reason.MARGIN
