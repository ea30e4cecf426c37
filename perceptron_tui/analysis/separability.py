"""Whether a run's kind of model can get every training row strictly right, and by how wide a margin."""

from dataclasses import replace
from time import monotonic

import numpy as np

from perceptron_tui.analysis.margin import shortest_weights
from perceptron_tui.analysis.monomials import monomials
from perceptron_tui.analysis.several_classes import decide_each, decide_together, lead_rows
from perceptron_tui.analysis.two_classes import contradiction, decide, signed
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.learning.dataset import Rows
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.runs.network import BackpropagationRun, MachineRun

DEFAULT_SECONDS = 30.0
MOST_WEIGHTS_FOR_A_JOINT_MARGIN = 200


def decide_for(
    run: Run, deadline: float, *, lift: str = "", frees_bias: bool = False, competes: bool = False
) -> Verdict:
    """Without a margin. The keywords ask about another lift, a bias that learns, or the top score."""
    train, lift = run.dataset.train, lift or run.settings.lift
    if isinstance(run, DualRun):
        if (inputs := monomials(run)) is None:
            return Verdict(is_too_large=True)
        train, lift = Rows(inputs, train.classes), "none"
    # In the loop's units, where the differences between biases are exact.
    biases = None if frees_bias or run.settings.learns_bias else list(map(float, run.units.start_biases))
    if run.scheme is None:
        return decide(train, lift, None if biases is None else biases[0], deadline)
    several = decide_together if competes or run.competes else decide_each
    return several(train, run.neurons, lift, biases, deadline)


def judge(run: Run, seconds: float = DEFAULT_SECONDS) -> Verdict:
    """Margin and radius are measured on the run's inputs, with the bias input among them."""
    deadline, train = monotonic() + seconds, run.dataset.train
    if run.settings.is_curved:
        return _judge_curved(run, deadline)
    verdict = decide_for(run, deadline)
    if has_fixed_bias(run):  # a bias that cannot move is not a direction that a margin could be measured in
        return verdict
    bias = None if run.settings.learns_bias else 0.0
    if run.scheme is None:
        rows = signed(run.inputs.values, train.targets, bias)
    elif verdict.separable and run.competes and run.neurons * run.width <= MOST_WEIGHTS_FOR_A_JOINT_MARGIN:
        rows = lead_rows(run.inputs.values, train.classes, run.neurons, None if bias is None else [bias])
    else:
        return verdict
    verdict = replace(verdict, radius=float(np.sqrt(np.einsum("ij,ij->i", rows, rows).max())))
    widest = shortest_weights(rows, deadline) if verdict.separable else None
    if widest is None:
        return verdict
    verdict = replace(verdict, margin=1 / float(np.linalg.norm(widest)))
    return verdict if run.scheme else replace(verdict, widest=widest if bias is None else np.append(widest, 0.0))


def _judge_curved(run: Run, deadline: float) -> Verdict:
    """No margin is measured."""
    if pair := contradiction(run.dataset.train):
        return Verdict(False, pair, is_contradiction=True)
    if run.settings.kernel == "rbf":  # the Gram matrix of distinct rows can be inverted
        return Verdict(True)
    if isinstance(run, BackpropagationRun):
        return Verdict()
    return replace(decide_for(run.head if isinstance(run, MachineRun) else run, deadline), is_contradiction=False)


def has_fixed_bias(run: Run) -> bool:
    """One other than 0."""
    return not run.settings.learns_bias and any(run.units.start_biases)
