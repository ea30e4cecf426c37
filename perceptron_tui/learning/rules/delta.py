"""The delta rule, or Adaline (Widrow and Hoff, 1960): gradient descent on the squared distance from sum to target."""

from dataclasses import replace

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.elementary import Numbers
from perceptron_tui.learning.rules.rule import Error, Rule, Wording

_LEAST_SIZE = 1e-60


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
    return rate * (target - total)


def error(total: Numbers, target: Numbers) -> Numbers:
    gap = target - total
    return 0.5 * gap * gap


def safe_rate(inputs: Floats, learns_bias: bool) -> float:
    """0.1/max‖x‖², so that no step closes more than a tenth of its gap."""
    longest = float(np.einsum("ij,ij->i", inputs, inputs).max()) + learns_bias
    return _inverse(10 * longest)


def safe_batch_rate(inputs: Floats, learns_bias: bool) -> float:
    """1/λmax(XᵀX), at which every epoch lowers the error."""
    design = np.column_stack([inputs, np.ones(len(inputs))]) if learns_bias else inputs
    return _inverse(float(np.linalg.eigvalsh(design.T @ design)[-1]))


def _inverse(size: float) -> float:
    return 1 / size if size > _LEAST_SIZE else RULE.default_rate


RULE = Rule(
    "Adaline: w += η(t - sum)x at every step, with t = ±1.",
    factor,
    Wording("η(t - sum)x", "{rate}·({target} - {sum})", target="t"),
    usual_scheme="one-vs-rest",
    waits_for_mistakes=False,
    error=Error(error, is_quadratic=True),
    safe_rate=safe_rate,
)
BATCH_RULE = replace(
    RULE,
    summary="Gradient descent on E = ½Σ(t - sum)²: the delta terms, applied once an epoch.",
    is_batch=True,
    safe_rate=safe_batch_rate,
)
