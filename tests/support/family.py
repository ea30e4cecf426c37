"""The later rules and options, written from their definitions. Shares no code with the package.

Everything is in fractions, apart from the exponential and the square root, which are taken to 50 digits.
"""

from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

DIGITS = Context(prec=50)


class Row(NamedTuple):
    index: int
    sum: Fraction
    is_wrong: bool
    factor: Fraction
    weights: list
    """The bias first."""


def exact(value):
    return Fraction(str(value))


def decimal(fraction):
    return DIGITS.divide(Decimal(fraction.numerator), Decimal(fraction.denominator))


def sigmoid(total):
    return Fraction(DIGITS.divide(1, DIGITS.add(1, DIGITS.exp(decimal(-total)))))


def train(
    X, labels, rule, rate, epochs, tie="positive", bias="learned", init=None, formula="binary", order="given",
    update_margin=0, decay="none", decay_steps=None, steps=None,
):  # fmt: skip
    """The rows of the run, and its outcome. `bias` is learned, fixed or none, and `init` always has the bias first."""
    inputs = [[Fraction(bias != "none"), *map(exact, x)] for x in X]
    moving = [[Fraction(bias == "learned"), *x[1:]] for x in inputs]
    w = [exact(value) for value in init or [0] * len(inputs[0])]
    targets, margin, count, rows = [2 * label - 1 for label in labels], exact(update_margin), len(X), []

    def look(index):
        s, d = sum(a * b for a, b in zip(w, inputs[index], strict=True)), targets[index]
        is_wrong = d * s < 0 or (s == 0 and tie != ("positive" if d > 0 else "negative"))
        is_due = is_wrong or d * s < margin or (d * s == margin and tie == "mistake")
        return s, d, is_wrong, d * s < 1 if rule == "passive-aggressive" else is_due

    for step in range(min(count * epochs, steps or 10**9) + 1):
        if order == "first-mistake":
            index = next((i for i in range(count) if look(i)[3]), None)
            if index is None:
                return rows, "converged"
        else:
            index = step % count if order == "given" else order[step % count] - 1
            if step and step % count == 0 and rule != "voted" and not any(row.factor for row in rows[-count:]):
                return rows, "converged"
        if step == min(count * epochs, steps or 10**9):
            break
        s, d, is_wrong, is_due = look(index)
        k = Fraction(step, decay_steps) if decay_steps else Fraction(step // count)
        eta = exact(rate) / {"none": 1, "inverse": 1 + k, "sqrt": Fraction(DIGITS.sqrt(decimal(1 + k)))}[decay]
        if rule in ("perceptron", "voted"):
            factor = is_due * eta * d * (2 if formula == "bipolar" else 1)
        elif rule == "hebb":
            factor = eta * d
        elif rule in ("mira", "passive-aggressive"):
            length = sum(v * v for v in moving[index])
            factor = is_due * d * (min(eta, (1 - d * s) / length) if length else eta)
        else:
            o = sigmoid(s)
            factor = (eta * (labels[index] - o) * (o * (1 - o) if rule == "sigmoid" else 1)).limit_denominator(10**45)
        w = [a + factor * b for a, b in zip(w, moving[index], strict=True)]
        rows.append(Row(index, s, is_wrong, factor, w))
    return rows, "limit"


def vote(rows, x, tie, has_bias=True):
    """The class that the weights after each step elect for a point."""

    def side(total):
        return 1 if total > 0 or (total == 0 and tie == "positive") else -1

    point = [Fraction(has_bias), *map(exact, x)]
    return int(side(sum(side(sum(a * b for a, b in zip(row.weights, point, strict=True))) for row in rows)) > 0)
