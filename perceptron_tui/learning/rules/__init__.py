"""The table of learning rules. Start with perceptron.py."""

from dataclasses import replace

from perceptron_tui.learning.rules import delta, hebb, logistic, mira, passive_aggressive, perceptron, sigmoid

RULES = {
    "perceptron": perceptron.RULE,
    "delta": delta.RULE,
    "batch-delta": delta.BATCH_RULE,
    "batch-perceptron": replace(
        perceptron.RULE, summary="The perceptron's updates, added up and applied once an epoch.", is_batch=True
    ),
    "pocket": replace(
        perceptron.RULE,
        summary="The perceptron; the result is the weights with the fewest errors so far.",
        keeper="pocket",
    ),
    "averaged": replace(
        perceptron.RULE,
        summary="The perceptron; the result is the mean of the weights after every step.",
        keeper="mean",
        stops=False,
    ),
    "voted": replace(
        perceptron.RULE,
        summary="The perceptron; the weights after each step cast one vote each.",
        keeper="vote",
        stops=False,
    ),
    "hebb": hebb.RULE,
    "mira": mira.RULE,
    "passive-aggressive": passive_aggressive.RULE,
    "logistic": logistic.RULE,
    "sigmoid": sigmoid.RULE,
}
