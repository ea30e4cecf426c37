"""Whether any line puts every training row strictly on its own side, with a proof either way."""

from dataclasses import dataclass, replace
from time import monotonic

import numpy as np

from perceptron_tui.analysis import proofs, solver
from perceptron_tui.analysis.margin import shortest_weights
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Rows
from perceptron_tui.learning.exact.inputs import column_reach, prepare
from perceptron_tui.learning.run import Run

DEFAULT_SECONDS = 30.0


@dataclass(frozen=True, eq=False)
class Verdict:
    separable: bool | None = None
    """None is undecided: the solver ran out of time, or its answer did not survive the check."""
    witnesses: tuple[int, ...] = ()
    """Places among the training rows of a few that no line can separate."""
    is_contradiction: bool = False
    """Whether the witnesses are one point in both classes."""
    radius: float | None = None
    margin: float | None = None
    widest: Floats | None = None
    """The weights of the line with the widest margin and then its bias, scaled so that the margin is sum = ±1."""

    def mistake_bound(self, run: Run) -> float | None:
        """(R/γ)², where Novikoff's theorem holds for the run."""
        if self.margin is None or self.radius is None or why_no_bound(run):
            return None
        return float(f"{(self.radius / self.margin) ** 2:.10g}")


def why_no_bound(run: Run) -> str | None:
    if not run.rule.has_mistake_bound:
        return "it holds for single perceptron updates only"
    if run.settings.margin or run.settings.decay != "none":
        return "it does not hold under an update margin or a decay"
    return None if run.starts_at_zero else "it holds from zero weights only"


def decide(train: Rows, lift: str, bias: float | None, deadline: float) -> Verdict:
    """The verdict without a margin. `bias` is its fixed value, or None if it learns.

    Scaling cannot change the answer, so it is left out.
    """
    counts = prepare(train.X, lift).counts
    eased = counts - np.median(counts[:: len(counts) // 500 + 1], axis=0) if bias is None else counts
    reach = column_reach(eased)
    rows = _signed(eased / np.where(reach > 0, reach, 1), train.targets, bias)
    lengths = np.abs(rows).max(axis=1)
    lengths[lengths == 0] = 1
    rows /= lengths[:, None]
    found = solver.deepest_in_box(rows, deadline)
    if found is None:
        return Verdict()
    support = found.support[found.support < len(train)]
    if proofs.separates(rows, found.weights):
        return Verdict(True)
    if pair := _contradiction(train):
        return Verdict(False, pair, is_contradiction=True)
    exact = _signed(counts[support], train.targets[support], bias)[: len(found.support)]
    is_proved = proofs.cancel_out(rows[found.support], exact, found.multipliers / lengths[found.support])
    return Verdict(False, tuple(support.tolist())) if is_proved else Verdict()


def judge(run: Run, seconds: float = DEFAULT_SECONDS) -> Verdict:
    """Margin and radius are measured on the run's inputs, with the bias input among them."""
    deadline, train = monotonic() + seconds, run.dataset.train
    bias = fixed_bias(run)
    verdict = decide(train, run.settings.lift, bias, deadline)
    if bias:  # a bias that cannot move is not a direction that a margin could be measured in
        return verdict
    rows = _signed(run.inputs.values, train.targets, bias)
    verdict = replace(verdict, radius=float(np.sqrt(np.einsum("ij,ij->i", rows, rows).max())))
    widest = shortest_weights(rows, deadline) if verdict.separable else None
    if widest is None:
        return verdict
    margin = 1 / float(np.linalg.norm(widest))
    return replace(verdict, margin=margin, widest=widest if bias is None else np.append(widest, 0.0))


def fixed_bias(run: Run) -> float | None:
    return None if run.settings.learns_bias else run.line(run.start).bias


def _signed(inputs: Floats, targets: Floats, bias: float | None) -> Floats:
    """Rows a with a·w > 0 where w is right. A fixed bias is a free one that must keep its sign."""
    rows = inputs if bias == 0 else np.column_stack([inputs, np.ones(len(inputs))])
    rows = rows * targets[:, None]
    return np.vstack([rows, np.append(np.zeros(inputs.shape[1]), np.sign(bias))]) if bias else rows


def _contradiction(train: Rows) -> tuple[int, ...]:
    """Equal rows have equal fingerprints, so sorting by fingerprint brings them together."""
    fingerprints = (train.X * np.sqrt(np.arange(2, train.X.shape[1] + 2) + np.pi)).sum(axis=1)
    order = np.argsort(fingerprints)
    for place in np.flatnonzero((np.diff(fingerprints[order]) == 0) & (np.diff(train.targets[order]) != 0)):
        first, second = sorted(order[place : place + 2].tolist())
        if np.array_equal(train.X[first], train.X[second]):
            return first, second
    return ()
