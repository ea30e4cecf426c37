"""The sigmoid neuron with squared error: backpropagation's rule for a single unit."""

from perceptron_tui.learning.elementary import Numbers
from perceptron_tui.learning.rules import logistic
from perceptron_tui.learning.rules.logistic import sigmoid
from perceptron_tui.learning.rules.rule import Error, Rule


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> Numbers:
    """t - o is d times the output for the wrong class, and that times the output for the right one is o(1 - o)."""
    for_wrong, for_right = sigmoid(-target * total), sigmoid(target * total)
    return rate * target * for_wrong * for_wrong * for_right


def error(total: Numbers, target: Numbers) -> Numbers:
    return 0.5 * sigmoid(-target * total) ** 2


RULE = Rule(
    "w += η(t - o)·o(1 - o)·x: the same sigmoid, with squared error.",
    factor,
    logistic.RULE.wording._replace(formula="η(t - o)·o(1 - o)·x", numbers="{rate}·({target} - {o})·{o}·(1 - {o})"),
    usual_scheme="one-vs-rest",
    waits_for_mistakes=False,
    error=Error(error),
    output=sigmoid,
)
