"""A vector for each class, written from the definitions in fractions. Shares no code with the package."""

from fractions import Fraction
from typing import NamedTuple

from tests.support.family import DIGITS, decimal, exact, sigmoid


class Row(NamedTuple):
    index: int
    scores: list
    winner: int
    factors: list
    weights: list
    """For each class, its bias first."""


def scores_of(weights, x):
    return [sum(a * b for a, b in zip(vector, x, strict=True)) for vector in weights]


def top(scores, class_tie, among=None):
    among = range(len(scores)) if among is None else among
    best = [each for each in among if scores[each] == max(scores[other] for other in among)]
    return best[-1] if class_tie == "last" else best[0]


def train(
    X, labels, count, rule, multiclass, rate, epochs, init=None, class_tie="first", tie="positive", bias="learned",
    formula="binary", update_margin=0, order="given",
):  # fmt: skip
    """The rows of the run, and its outcome. `init` has a list for each class, with the bias first."""
    inputs = [[Fraction(bias != "none"), *map(exact, x)] for x in X]
    moving = [[Fraction(bias == "learned"), *x[1:]] for x in inputs]
    weights = [list(map(exact, vector)) for vector in init or [[0] * len(inputs[0])] * count]
    eta, margin, rows = exact(rate), exact(update_margin), []
    waits = rule not in ("hebb", "delta", "logistic")

    def is_due(lead, wins_ties, ties_are_mistakes):
        if rule == "passive-aggressive":
            return lead < 1
        return lead < 0 or (lead == 0 and not wins_ties) or lead < margin or (lead == margin and ties_are_mistakes)

    def size(lead, length):
        if rule in ("mira", "passive-aggressive"):
            return min(eta, (1 - lead) / length) if length else eta
        return {"delta": eta * (1 - lead), "logistic": eta * sigmoid(-lead)}.get(rule, eta)

    def look(index):
        own, scores, factors = labels[index], scores_of(weights, inputs[index]), [Fraction(0)] * count
        length, others = sum(v * v for v in moving[index]), [each for each in range(count) if each != own]
        rival = top(scores, class_tie, others)

        def wins_tie(other):
            return class_tie == ("first" if own < other else "last")

        is_right = scores[own] > scores[rival] or (scores[own] == scores[rival] and wins_tie(rival))
        if multiclass == "one-vs-rest":
            stride = 2 if formula == "bipolar" and rule in ("perceptron", "pocket", "averaged", "voted") else 1
            for each, score in enumerate(scores):
                d = 1 if each == own else -1
                if not waits or is_due(d * score, tie == ("positive" if d > 0 else "negative"), tie == "mistake"):
                    factors[each] = stride * d * size(d * score, length)
        elif rule == "logistic":
            powers = [Fraction(DIGITS.exp(decimal(score))) for score in scores]
            factors = [eta * ((each == own) - power / sum(powers)) for each, power in enumerate(powers)]
        else:
            due = [
                each for each in others if is_due(scores[own] - scores[each], wins_tie(each), class_tie == "mistake")
            ]
            if due or not waits:
                factors[own] = size(scores[own] - scores[rival], 2 * length)
                for each in {rival, *due} if multiclass == "rivals" else {rival}:
                    factors[each] = -factors[own]
        return Row(index, scores, own if is_right else rival, [f.limit_denominator(10**40) for f in factors], None)

    for step in range(len(X) * epochs + 1):
        if order == "first-mistake":
            row = next((row for row in map(look, range(len(X))) if any(row.factors)), None)
            if row is None:
                return rows, "converged"
        else:
            is_clean = step and step % len(X) == 0 and not any(any(row.factors) for row in rows[-len(X) :])
            if is_clean and rule not in ("averaged", "voted"):
                return rows, "converged"
            row = look(step % len(X))
        if step == len(X) * epochs:
            return rows, "limit"
        weights = [
            [w + factor * value for w, value in zip(vector, moving[row.index], strict=True)]
            for vector, factor in zip(weights, row.factors, strict=True)
        ]
        rows.append(row._replace(weights=weights))
    raise AssertionError("the last pass of the loop returns")


def predict(weights, x, class_tie):
    return top(scores_of(weights, [1, *map(exact, x)]), class_tie)


def vote(rows, x, class_tie):
    votes = [predict(row.weights, x, class_tie) for row in rows]
    return top([votes.count(each) for each in range(len(rows[0].weights))], class_tie)
