"""Hebb's rule (1949): every sample is added or taken away, whether or not it was a mistake."""

from perceptron_tui.learning.rules.rule import Rule, Wording


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
    return rate * target


RULE = Rule(
    "w += η·d·x at every step, right or wrong, with d = ±1.",
    factor,
    Wording("η·d·x", "{rate}·{target}"),
    usual_scheme="one-vs-rest",
    waits_for_mistakes=False,
    is_whole=True,
)
