"""A student who fills in work.csv with plain arithmetic, and who can be made to slip."""

import csv
import math
from fractions import Fraction
from pathlib import Path


def read(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def hand_in(path, rows):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def perceptron(total, d, is_wrong, length):
    return d if is_wrong else 0


def mira(total, d, is_wrong, length):
    return min(1, (1 - d * total) / length) * d if is_wrong else 0


def passive_aggressive(total, d, is_wrong, length):
    return mira(total, d, d * total < 1, length)


def hebb(total, d, is_wrong, length):
    return d


def delta(total, d, is_wrong, length):
    return (d - total) / 10


def logistic(total, d, is_wrong, length):
    return Fraction(round(((d > 0) - 1 / (1 + math.exp(-total))) * 1000), 10_000)


def work(blank, factor=perceptron, *, tie=1, bias_input=1, bias_moves=1, slip=None, places=None, epoch=1):
    """`slip` is a step after which w1 is 1 too large. `tie` is what a sum of 0 gives, or 0 for a mistake."""
    rows = read(blank)
    negative = min(int(row["target"]) for row in rows)
    names = ["b" if bias_input == 1 else "theta", "w1", "w2"]
    weights, pending = [Fraction(0)] * 3, [0] * 3

    def written(value):
        return value if places is None else round(value, places)

    def text(value):
        return str(value) if places is None else f"{float(value):.{places}f}"

    for step, row in enumerate(rows, 1):
        x, d = [bias_input, int(row["x1"]), int(row["x2"])], 1 if int(row["target"]) > 0 else -1
        total = written(sum(weight * value for weight, value in zip(weights, x, strict=True)))
        side = (1 if total > 0 else -1) if total else tie or -d
        move = factor(total, d, side != d, sum(value * value for value in x))
        pending = [sofar + move * value for sofar, value in zip(pending, [bias_moves * x[0], *x[1:]], strict=True)]
        if step % epoch == 0:
            weights, pending = [written(a + b) for a, b in zip(weights, pending, strict=True)], [0] * 3
        weights[1] += step == slip
        row.update(zip(names, map(text, weights), strict=True), sum=text(total), y=1 if side > 0 else negative)
        if "o" in row:
            row["o"] = text(1 / (1 + math.exp(-total)))
    return rows
