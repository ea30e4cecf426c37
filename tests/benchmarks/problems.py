"""Data to time, and timing a run of ours beside a peer's."""

import numpy as np

from perceptron_tui import Dataset, Settings, fit
from tests.benchmarks.timing import best_of

AS_SKLEARN = {"formula": "signed", "tie": "mistake", "rate": 1}


def two_classes(rows, features, flipped=0.0):
    chance = np.random.default_rng([rows, features])
    X = chance.normal(size=(rows, features))
    y = X @ chance.normal(size=features) + 0.3 > 0
    return X, np.where(y != (chance.random(rows) < flipped), 1, -1)


def several_classes(rows, features, count):
    chance = np.random.default_rng([rows, features])
    X = chance.normal(size=(rows, features))
    directions = chance.normal(size=(features, count))
    return X, (X @ (directions / np.linalg.norm(directions, axis=0))).argmax(axis=1)


def race(X, y, options, peer, is_same=True, **timing_options):
    """Our time, with the making of the `Dataset`, and the peer's.

    `peer` is given the epochs that we used, since it may not stop on convergence. It returns its weights or counts.
    """

    def ours():
        model = fit(Dataset(X, y), Settings(**options))
        return model.epochs, model.counts if model.weights is None else model.weights

    epochs, learned = ours()
    assert not is_same or np.allclose(learned, peer(X, y, epochs))
    return best_of(ours, lambda: peer(X, y, epochs), **timing_options)
