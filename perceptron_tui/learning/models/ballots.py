"""Counts the votes that many sets of weights give to each class, exactly, for training rows and for others."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.kernel_space import KernelSpace
from perceptron_tui.learning.lifts import lifted
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.classifier import DOUBT, is_close_call
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import winners
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import Matrix
from perceptron_tui.learning.ties import levelled, positive_side, top_classes

VOTES, BIAS, FIRST_WEIGHT = range(3)
"""The columns of the archive, which has a row for each set of weights that was replaced."""

Count = Callable[[Matrix], Floats]
"""Gives rows × classes for a part of the archive."""


class Ballots(NamedTuple):
    training: Count
    for_rows: Callable[[Floats, tuple[int, int] | None], Count]
    """It is told the grid's rows and columns, if the rows are the places of one."""


def ballots_of_weights(setup: Setup) -> Ballots:
    return Ballots(_training_count(setup), lambda X, _shape: _count_for(setup, X))


def ballots_of_duals(setup: Setup, space: KernelSpace) -> Ballots:
    """One voter at a time, since the dual form keeps each one's sums of the training rows anyway."""

    def counting(choose: Callable[[Dual], Classes], rows: int) -> Count:
        def count(voters: Matrix) -> Floats:
            votes = np.zeros((rows, len(setup.dataset.about.classes)), np.float32)
            for voter in voters if rows else ():
                votes[np.arange(rows), choose(Dual(setup, space, voter[FIRST_WEIGHT:]))] += float(voter[VOTES])
            return votes

        return count

    def for_rows(X: Floats, shape: tuple[int, int] | None) -> Count:
        return counting(lambda voter: winners(voter.survey(X, shape) if shape else voter.scores(X), setup), len(X))

    return Ballots(counting(lambda voter: voter.train_classes, setup.rows), for_rows)


def _training_count(setup: Setup) -> Count:
    """In the loop's units, where sums are exact."""

    def count(voters: Matrix) -> Floats:
        weights, biases = _neurons(setup, voters)
        sums = _products(setup.inputs.samples, weights)
        sums *= setup.units.scale
        sums += biases
        return _votes(setup, voters, sums)

    return count


def _count_for(setup: Setup, X: Floats) -> Count:
    """For rows in the user's units."""
    inputs, centres = lifted(X, setup.settings.lift), setup.inputs.scaling[0]
    reach = np.abs(inputs).max(axis=0, initial=0) + np.abs(centres)

    def count(voters: Matrix) -> Floats:
        weight_counts, bias_counts = _neurons(setup, voters.astype(np.float64))
        weights = setup.units.to_user_weights.times(weight_counts)
        biases = setup.units.sum_of(bias_counts) - np.vecdot(weights, centres)
        sums = _products(inputs, weights) + biases
        sizes = (np.abs(weights) @ reach + np.abs(biases)).max(axis=1, initial=0)
        is_doubtful = is_close_call(sums, sizes) if setup.scheme else np.abs(sums[..., 0]) < DOUBT * sizes + setup.zero
        for place in np.flatnonzero(is_doubtful.any(axis=0)):
            rows = is_doubtful[:, place]
            sums[rows, place] = _exact_sums(setup, voters[place], X[rows])
        return _votes(setup, voters, sums)

    return count


def _neurons(setup: Setup, voters: Matrix) -> tuple[Matrix, Matrix]:
    """Voters × neurons × inputs, and voters × neurons."""
    weights = voters[:, FIRST_WEIGHT : FIRST_WEIGHT + setup.neurons * setup.width]
    biases = voters[:, -setup.neurons :] if setup.scheme else voters[:, BIAS, None]
    return weights.reshape(len(voters), setup.neurons, setup.width), biases


def _products(inputs: Matrix, weights: Matrix) -> Floats:
    """Rows × voters × neurons. Where a voter has the same weights twice, they get the same product."""
    voters, neurons, width = weights.shape
    # In memory the neurons come first, since numpy is slow along a short last axis.
    by_neuron = weights.transpose(1, 0, 2).reshape(-1, width) @ inputs.T
    products: Floats = by_neuron.reshape(neurons, voters, len(inputs)).T
    for later in range(1, neurons):
        for voter, earlier in np.argwhere((weights[:, :later] == weights[:, later, None]).all(axis=2)):
            products[:, voter, later] = products[:, voter, earlier]
    return products


def _exact_sums(setup: Setup, voter: Matrix, X: Floats) -> Floats:
    if setup.scheme:
        return Layer(setup, voter[FIRST_WEIGHT:]).scores(X)
    return Line(setup, voter[FIRST_WEIGHT:], voter[BIAS]).classifier.sums(X)[:, None]


def _votes(setup: Setup, voters: Matrix, sums: Floats) -> Floats:
    """float32 halves the work, and holds every count within the vote's limit on steps exactly."""
    votes = voters[:, VOTES].astype(np.float32)
    if setup.scheme:
        chosen = top_classes(levelled(sums, setup.zero), setup.settings.class_tie)
        return np.column_stack([(chosen == each).astype(np.float32) @ votes for each in range(setup.neurons)])
    totals = np.where(np.abs(sums) > setup.zero, sums, 0.0) if setup.zero else sums
    ayes = positive_side(totals[..., 0], setup.settings.tie).astype(np.float32) @ votes
    return np.column_stack([votes.sum() - ayes, ayes])
