"""The record of one step with a neuron for each class, from the scores and factors that the loop left."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.record import Step, Visit, common_fields, reason_for
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import FACTORS, SCORES, State
from perceptron_tui.learning.ties import best_rival, is_beaten, is_mistake


@dataclass(frozen=True, eq=False)
class ClassStep(Visit):
    """`target`, `y` and `rival` are places among the classes, and each array has an entry a class."""

    scores: Floats
    rival: int
    """The class other than the target with the top score."""
    lead: float
    """The target's score minus the rival's."""
    o: Floats | None
    """The softmax of the scores, or under one-vs-rest the sigmoid of each."""
    says_yes: Bools
    """What each neuron would answer on its own, as it does under one-vs-rest."""
    factors: Floats
    """Each class's update is its factor times x."""
    before: Line | Layer | Dual
    after: Line | Layer | Dual

    @cached_property
    def weights(self) -> Floats:
        return np.array([line.weights for line in self.after.lines])

    @cached_property
    def bias(self) -> Floats:
        return np.array([line.bias for line in self.after.lines])

    @cached_property
    def weights_before(self) -> Floats:
        return np.array([line.weights for line in self.before.lines])

    @cached_property
    def bias_before(self) -> Floats:
        return np.array([line.bias for line in self.before.lines])

    @property
    def updated_classes(self) -> list[int]:
        """The true class first."""
        return sorted(np.flatnonzero(self.factors).tolist(), key=lambda each: each != self.target)


AnyStep = Step | ClassStep


def record_class_step(run: Run, before: State, after: State) -> ClassStep:
    task, own = run.task, int(run.dataset.train.classes[after.row])
    totals, has_updated = after.working[SCORES], after.updates > before.updates
    rival = best_rival(totals, own, task.class_tie, run.zero)
    is_wrong = bool(is_beaten(totals, own, task.class_tie, run.zero))
    targets = np.where(np.arange(run.neurons) == own, 1, -1)
    are_wrong = is_mistake(totals, targets, task.tie, run.zero).astype(np.bool_)
    scores = _on_paper(run, totals)
    factors = [run.factor_on_paper(factor) + 0.0 if has_updated else 0.0 for factor in after.working[FACTORS].tolist()]
    return ClassStep(
        *common_fields(run, after),
        target=own,
        y=rival if is_wrong else own,
        reason=reason_for(run, after, is_wrong if run.competes else bool(are_wrong.any()), has_updated),
        scores=scores,
        rival=rival,
        lead=float(_on_paper(run, totals[own] - totals[rival])),
        o=_outputs(run, scores),
        says_yes=(targets > 0) != are_wrong,
        factors=np.array(factors),
        inner=run.inner_record(before, after),
        before=run.output(before),
        after=run.output(after),
    )


def _on_paper(run: Run, totals: Floats) -> Floats:
    return run.units.sum_of(np.where(np.abs(totals) > run.zero, totals, 0.0).astype(np.float64))


def _outputs(run: Run, scores: Floats) -> Floats | None:
    if run.joint:
        return run.joint.outputs(scores)
    return run.rule.output(scores) if run.rule.output and not run.competes else None
