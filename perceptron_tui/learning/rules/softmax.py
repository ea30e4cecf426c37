"""Softmax regression: the logistic rule where classes compete. The scores become probabilities that add up to 1."""

import math

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.elementary import Numbers
from perceptron_tui.learning.rules.rule import Joint, Wording


def fill_factors(scores: Numbers, own: int, rate: float, factors: Numbers) -> float:
    # Taking the top score from all of them changes no probability, and keeps exp from overflowing.
    top = max(scores)
    others = 0.0
    for each in range(len(scores)):
        factors[each] = math.exp(scores[each] - top)
        if each != own:
            others += factors[each]
    total = others + factors[own]
    for each in range(len(scores)):
        factors[each] *= -rate / total  # η(0 - o)
    factors[own] = rate * others / total  # η(1 - o), without losing the digits of an o near 1
    return float(math.log(total) + top - scores[own])


def outputs(scores: Floats) -> Floats:
    probabilities: Floats = np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))
    return probabilities


def errors(scores: Floats, own_scores: Floats) -> Floats:
    """-ln of the true class's probability."""
    losses: Floats = np.logaddexp.reduce(scores - own_scores[:, None], axis=1)
    return losses


JOINT = Joint(
    fill_factors,
    outputs,
    errors,
    Wording("η(t - o)x", "{rate}·({target} - {o})", where="o = exp(sum)/Σexp(sum)", target="t", negative=0),
)
