"""Logistic regression, a sample at a time: gradient descent on the cross-entropy of a sigmoid's output."""

import numpy as np

from perceptron_tui.learning.rules import softmax
from perceptron_tui.learning.rules.rule import Error, Numbers, Rule, Wording


def sigmoid(total: Numbers) -> Numbers:
    """1/(1 + exp(-s)), or for a negative sum the equal exp(s)/(1 + exp(s)), which cannot overflow."""
    small = np.exp(-np.abs(total))
    return np.maximum(small, total > 0) / (1 + small)


def miss(total: Numbers, target: Numbers) -> Numbers:
    """t - o, with t as 0 or 1. Subtracting would lose the digits of an output near 1."""
    return target * sigmoid(-target * total)


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
    return rate * float(miss(total, target))


def error(total: Numbers, target: Numbers) -> Numbers:
    """-ln of the probability that the output gives to the true class."""
    return np.logaddexp(0.0, -target * total)


RULE = Rule(
    "w += η(t - o)x, where o is the sigmoid of the sum and t is 0 or 1.",
    factor,
    Wording("η(t - o)x", "{rate}·({target} - {o})", where="o = 1/(1 + exp(-sum))", target="t", negative=0),
    joint=softmax.JOINT,
    waits_for_mistakes=False,
    error=Error(error),
    output=sigmoid,
)
