"""Play on a simulated clock."""

from itertools import pairwise

import numpy as np
import pytest

from perceptron_tui import Settings, load, steps
from perceptron_tui.experiment import Experiment
from perceptron_tui.tui.state import hurry, playback


def play(monkeypatch, experiment, speed=None):
    """The time and the position after each turn, until the run ends."""
    now, seen = 0.0, []
    for module in (hurry, playback):
        monkeypatch.setattr(module, "monotonic", lambda: now)
    player = playback.Playback(experiment)
    if speed:
        player.hold_speed(speed)
    player.play()
    while (wait := player.next_turn()) is not None:
        now += wait + 1e-6
        player.tick()
        seen.append((now, experiment.position))
    return seen


@pytest.mark.parametrize("settings", [Settings(), Settings(order="shuffle"), Settings(rule="batch-delta", epochs=4)])
def test_the_line_moves_about_every_two_seconds_and_each_move_is_shown(monkeypatch, settings):
    data = load("iris")
    moves = [step.number for step in steps(data, settings) if step.has_moved]
    times = {position: time for time, position in play(monkeypatch, Experiment(data, settings))}
    assert max(np.diff([*moves, max(times)])) > 20 and set(moves) <= set(times)
    waits = [later - earlier for earlier, later in pairwise([0, *map(times.get, moves), max(times.values())])]
    assert 1.5 < max(waits) < 2.3


def test_a_given_speed_is_kept(monkeypatch):
    seen = play(monkeypatch, Experiment(load("iris"), Settings(epochs=1)), speed=4)
    assert [position for _, position in seen] == list(range(1, 101)) and seen[-1][0] == pytest.approx(99 / 4, abs=0.01)
