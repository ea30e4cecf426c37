"""Logistic regression, a sample at a time: gradient descent on the cross-entropy of a sigmoid's output."""

from perceptron_tui.learning.elementary import Numbers, exp, softplus
from perceptron_tui.learning.rules import softmax
from perceptron_tui.learning.rules.rule import Error, Rule, Wording


def sigmoid(total: Numbers) -> Numbers:
    return 1 / (1 + exp(-total))


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> Numbers:
    """t - o is written as d/(1 + exp(d·sum)), since subtracting would lose the digits of an output near 1."""
    return rate * target / (1 + exp(target * total))


def error(total: Numbers, target: Numbers) -> Numbers:
    """-ln of the probability that the output gives to the true class."""
    return softplus(-target * total)


RULE = Rule(
    "w += η(t - o)x, where o is the sigmoid of the sum and t is 0 or 1.",
    factor,
    Wording("η(t - o)x", "{rate}·({target} - {o})", where="o = 1/(1 + exp(-sum))", target="t", negative=0),
    joint=softmax.JOINT,
    waits_for_mistakes=False,
    error=Error(error),
    output=sigmoid,
)
