"""Whether a neuron for each class can get every training row right: each on its own, or by the top score."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from perceptron_tui.analysis.two_classes import decide, eased, solve
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.learning.arrays import Classes, Floats, Ints
from perceptron_tui.learning.dataset import Rows
from perceptron_tui.learning.exact.inputs import prepare

MOST_VALUES = 40_000_000

Biases = Sequence[float] | None
"""Each class's fixed bias, in any one unit; or None if they learn."""


def decide_each(train: Rows, count: int, lift: str, biases: Biases, deadline: float) -> Verdict:
    """For one-vs-rest."""
    if train.X.size * count > MOST_VALUES:
        return Verdict(is_too_large=True)
    is_decided = True
    for own in range(count):
        against_the_rest = Rows(train.X, (train.classes == own).view(np.int8))
        verdict = decide(against_the_rest, lift, None if biases is None else biases[own], deadline)
        if verdict.separable is False:
            return replace(verdict, classes=(own,))
        is_decided &= bool(verdict.separable)
    return Verdict(is_decided or None)


def decide_together(train: Rows, count: int, lift: str, biases: Biases, deadline: float) -> Verdict:
    """For the top score. A pair of classes that no line parts is the plainest obstacle, so pairs come first."""
    if train.X.size * count > MOST_VALUES:
        return Verdict(is_too_large=True)
    for first, second in combinations(np.unique(train.classes).tolist(), 2):
        places = np.flatnonzero(np.isin(train.classes, (first, second)))
        pair = Rows(train.X[places], (train.classes[places] == second).view(np.int8))
        verdict = decide(pair, lift, None if biases is None else biases[second] - biases[first], deadline)
        if verdict.separable is False:
            return replace(verdict, witnesses=tuple(places[list(verdict.witnesses)].tolist()), classes=(first, second))
    counts = prepare(train.X, lift).counts
    if size_of_leads(counts, count) > MOST_VALUES:
        return Verdict(is_too_large=True)

    def rows_for(inputs: Floats) -> Floats:
        """Only the differences between classes count, so the first one's weights may as well be 0."""
        rows = lead_rows(inputs, train.classes, count, biases)
        return rows[:, inputs.shape[1] + (biases is None) :]

    def exact_rows(support: Ints) -> Floats:
        return rows_for(counts)[support]

    separable, support = solve(rows_for(eased(counts, biases is None)), exact_rows, deadline)
    witnesses = {row // (count - 1) for row in support} - {len(train)}
    return Verdict(separable, tuple(sorted(witnesses)))


def size_of_leads(inputs: Floats, count: int) -> int:
    return (inputs.size + len(inputs)) * count * (count - 1)


def lead_rows(inputs: Floats, classes: Classes, count: int, biases: Biases) -> Floats:
    """Kesler's construction: a row a for each sample and each rival, such that a·w is the lead over that rival.

    w holds each class's weights in turn. Fixed biases share one last weight, which a last row keeps positive.
    """
    if biases is None:
        inputs = np.column_stack([inputs, np.ones(len(inputs))])
    samples, rivals = np.nonzero(classes[:, None] != np.arange(count))
    blocks = np.zeros((len(samples), count, inputs.shape[1]))
    blocks[np.arange(len(samples)), classes[samples]] = inputs[samples]
    blocks[np.arange(len(samples)), rivals] = -inputs[samples]
    rows = blocks.reshape(len(samples), -1)
    if biases is None or len(set(biases)) == 1:
        return rows
    head_starts = np.take(biases, classes[samples]) - np.take(biases, rivals)
    return np.block([[rows, head_starts[:, None]], [np.zeros(rows.shape[1]), 1.0]])
