"""Any step is the same however it is reached, in bounded memory."""

import random

import numpy as np
import pytest

from perceptron_tui import Settings, load, steps
from perceptron_tui.learning import timeline as timeline_module
from perceptron_tui.learning.history import LEAST, MEAN, MISTAKES, MOST
from perceptron_tui.learning.orders import ORDERS
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.timeline import Timeline


def plain(state):
    return [value.tolist() if isinstance(value, np.ndarray) else value for value in state]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("order", ORDERS)
def test_going_back_and_forth_changes_nothing(rule, order, monkeypatch):
    monkeypatch.setattr(timeline_module, "_MOST_RECENT", 3)
    monkeypatch.setattr(timeline_module, "_MOST_CHECKPOINTS", 4)
    data, settings = load("overlap", samples=13), Settings(rule=rule, order=order, epochs=60, init="uniform")
    in_order = list(steps(data, settings))
    chance, timeline = random.Random(rule + order), Timeline(Run(data, settings))
    for _ in range(40):
        timeline.run.slice_rows = chance.choice([1, 7, 50, 5000])
        step = chance.choice(in_order)
        assert plain(timeline.state(step.number)) == plain(step.state)
        assert timeline.step(step.number).sum == step.sum
    assert timeline.state(10**9).step == len(in_order)
    assert len(timeline.checkpoints) <= 4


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
