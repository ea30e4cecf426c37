"""Any step is the same however it is reached, in bounded memory."""

import numpy as np

from perceptron_tui import Settings, load, steps
from perceptron_tui.learning.history import LEAST, MEAN, MISTAKES, MOST
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.timeline import Timeline


def test_shuffled_blocks_resume_anywhere():
    data, settings = load("overlap", samples=700), Settings(order="shuffle", epochs=60)
    skipping = steps(data, settings)
    next(skipping)
    timeline = Timeline(Run(data, settings))
    timeline.state(10**9)
    for _ in range(4):
        step = skipping.send(9001)
        assert timeline.step(step.number).weights.tolist() == step.weights.tolist()


def test_the_history_matches_counts_taken_step_by_step():
    data, settings = load("xor"), Settings(order="shuffle", epochs=4500)
    counts = np.array([step.updated for step in steps(data, settings)]).reshape(-1, 4).sum(axis=1)
    timeline = Timeline(Run(data, settings))
    for stop in (5, 4 * 1023, 4 * 1027 + 1, 9, 4 * 2051, 10**9):
        timeline.state(stop)
    for epochs, size in ((7, 1), (1024, 1), (1025, 2), (4500, 8)):
        series = timeline.history.series(epochs)
        grouped = counts[: epochs // size * size].reshape(-1, size)
        assert series.epochs_each == size
        for slot, reducer in ((LEAST, np.min), (MEAN, np.mean), (MOST, np.max)):
            assert series.buckets[:, slot, MISTAKES].tolist() == reducer(grouped, axis=1).tolist()
