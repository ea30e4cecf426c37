"""The sigmoid neuron with squared error: backpropagation's rule for a single unit."""

from perceptron_tui.learning.rules import logistic
from perceptron_tui.learning.rules.logistic import miss, sigmoid
from perceptron_tui.learning.rules.rule import Error, Numbers, Rule


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
    slope = sigmoid(total) * sigmoid(-total)  # o(1 - o)
    return rate * float(miss(total, target) * slope)


def error(total: Numbers, target: Numbers) -> Numbers:
    return 0.5 * miss(total, target) ** 2


RULE = Rule(
    "w += η(t - o)·o(1 - o)·x: the same sigmoid, with squared error.",
    factor,
    logistic.RULE.wording._replace(formula="η(t - o)·o(1 - o)·x", numbers="{rate}·({target} - {o})·{o}·(1 - {o})"),
    usual_scheme="one-vs-rest",
    waits_for_mistakes=False,
    error=Error(error),
    output=sigmoid,
)
