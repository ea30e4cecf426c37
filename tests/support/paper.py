"""The learning rules in exact fractions, written from their definitions. Shares no code with the package."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple


class Row(NamedTuple):
    sum: Fraction
    y: int
    weights: list
    bias: Fraction


class Result(NamedTuple):
    outcome: str
    rows: list
    updates: int
    weights: list
    bias: Fraction


def exact(value):
    return Fraction(str(value))


def lift_row(x, lift):
    products = [a * b for i, a in enumerate(x) for b in x[i + 1 :]]
    squares = [a * a for a in x]
    return x + {"none": [], "product": products, "squares": squares, "quadratic": products + squares}[lift]


def standardised(X, centre):
    """Each column's deviations and variance. An input is deviation / sqrt(variance), which may be irrational."""
    columns = list(zip(*X, strict=True))
    means = [sum(column) / len(X) for column in columns]
    variances = [sum((v - m) ** 2 for v in c) / len(X) or Fraction(1) for c, m in zip(columns, means, strict=True)]
    return [[v - m * centre for v, m in zip(x, means, strict=True)] for x in X], variances


def root(fraction):
    top, bottom = isqrt(fraction.numerator), isqrt(fraction.denominator)
    return Fraction(top, bottom) if Fraction(top, bottom) ** 2 == fraction else Fraction(float(fraction) ** 0.5)


def train(
    X, labels, rule="perceptron", formula="binary", tie="positive", bias="learned", init="zeros", rate=0.1,
    epochs=100, order="given", scale="none", lift="none", visits=None,
):  # fmt: skip
    """`labels` are 0 and 1. `visits` gives the rows for a random order. Under scaling, `init` must be zeros."""
    X, rate = [lift_row([exact(v) for v in x], lift) for x in X], exact(rate)
    learns = bias in ("learned", "threshold")
    # Each weight is held multiplied by its column's deviation, so that only the variance ever appears.
    X, variances = standardised(X, learns) if scale == "standard" else (X, [Fraction(1)] * len(X[0]))
    numbers = [Fraction(0)] * (len(X[0]) + (bias != "none")) if init == "zeros" else [exact(v) for v in init]
    constant, w = (Fraction(0), numbers) if bias == "none" else (numbers[0], numbers[1:])
    bias_input = -1 if bias == "threshold" else 1
    is_delta, is_batch = "delta" in rule, rule.startswith("batch")
    low = 0 if formula == "binary" and not is_delta else -1

    def total(x):
        return sum(a * b / v for a, b, v in zip(w, x, variances, strict=True)) + constant * bias_input

    def errors():
        return sum(
            (total(x) > 0 or (total(x) == 0 and tie == "positive")) != bool(d) for x, d in zip(X, labels, strict=True)
        )

    def now():
        return [a / root(v) for a, v in zip(w, variances, strict=True)], constant * bias_input

    rows, updates, outcome = [], 0, "limit"
    pocket = (errors(), now()) if rule == "pocket" else None
    for epoch in range(epochs):
        indexes = range(len(X))[:: -1 if order == "reversed" else 1]
        indexes = visits[epoch * len(X) :][: len(X)] if visits is not None else indexes
        pending, pending_constant, before = [0] * len(w), 0, updates
        for place, index in enumerate(indexes):
            x, d, s = X[index], 1 if labels[index] else low, total(X[index])
            tied = {"positive": 1, "negative": low, "mistake": low if d == 1 else 1}[tie]
            y = 1 if s > 0 else low if s < 0 else tied
            factor = d - s if is_delta else (d if y != d else 0) if formula == "signed" else d - y
            updates += factor != 0
            pending = [p + rate * factor * v for p, v in zip(pending, x, strict=True)]
            pending_constant += rate * factor * bias_input * learns
            if not is_batch or place == len(X) - 1:
                w, constant = [a + p for a, p in zip(w, pending, strict=True)], constant + pending_constant
                pending, pending_constant = [0] * len(w), 0
            if pocket and factor and errors() < pocket[0]:
                pocket = errors(), now()
            rows.append(Row(s, y, *now()))
        if updates == before and rule != "averaged":
            outcome = "converged"
            break
    result = pocket[1] if pocket else now()
    if rule == "averaged":
        means = [sum(column) / len(rows) for column in zip(*(row.weights for row in rows), strict=True)]
        result = means, sum(row.bias for row in rows) / len(rows)
    return Result(outcome, rows, updates, *result)


AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
