"""One frame of the plot, against plotext redrawing everything."""

import math
import statistics
import time
from functools import partial
from itertools import count

import numpy as np
from rich.text import Text

from perceptron_tui import Settings, load
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.companions import Companion
from perceptron_tui.plotting.data_scene import DataScene, Overlay
from perceptron_tui.plotting.geometry import Window
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.hidden_scene import HiddenScene
from perceptron_tui.plotting.palette import Ink, Look
from perceptron_tui.plotting.projection import Boundary, Projection
from perceptron_tui.tui.panes.overlay import overlay_for
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.canvas import strips_of
from tests.benchmarks.timing import at_most, best_of, speedup

WIDTH, HEIGHT = 100, 35


def our_frames(data):
    """Each frame turns the line by 5°, recounts the mistakes, and ends as styled rows ready for Textual."""
    run = Experiment(data, Settings()).run
    grid = Grid.blank(WIDTH, HEIGHT, Look())
    scene, old, ghost = DataScene(Projection(run), grid.copy(), run.line(run.start)), grid.copy(), None
    for turn in count():
        angle = math.radians(5.01 * turn)
        line = Line(run, 100 * np.array([math.cos(angle), math.sin(angle)]), 0.0)
        companions = [Companion(Boundary.of(ghost or line), "", "", Ink.GHOST, ".", 2)]
        scene.draw(grid, Overlay(line, companions, turn % run.rows))
        changed_rows = np.flatnonzero(grid.differs_from(old).any(axis=1)).tolist()
        old, ghost = grid.copy(), line
        yield strips_of(grid, changed_rows)


def curved_frames(settings, view):
    """The app's own overlay and scenes, one update after another. Training is not timed."""
    session = Session(None, Experiment(load("moons", samples=1000, noise=0.1), settings).go(3000), Look())
    experiment, grid, seconds = session.experiment, Grid.blank(WIDTH, HEIGHT, Look()), []
    scene, old = DataScene(Projection(experiment.run), grid.copy(), experiment.learner), grid.copy()
    for _ in range(60):
        *_, state = experiment.travel(updates=experiment.state.updates + 1)
        experiment.move_to(state)
        started, learner = time.perf_counter(), experiment.learner
        if view == "data":
            scene.draw(grid, overlay_for(session, learner, scene.projection.kind))
        else:
            HiddenScene(experiment.run, learner, Grid.blank(WIDTH, HEIGHT, Look()), Window()).draw(
                grid, Overlay(learner)
            )
        strips_of(grid, np.flatnonzero(grid.differs_from(old).any(axis=1)).tolist())
        old = grid.copy()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def plotext_frames(data):
    """The same job in the usual way: rebuild the figure, and parse its colours for Textual."""
    classes = [(data.X[data.y == label].T.tolist(), mark) for label, mark in ((1, "●"), (0, "▲"))]
    for turn in count():
        figure = strokes.blank_figure(WIDTH, HEIGHT)
        for (x, y), mark in classes:
            figure.draw(figure.signal(x, y, marker=mark))
        angle = math.radians(5.01 * turn)
        figure.draw(
            figure.segment((-math.cos(angle), math.cos(angle)), (-math.sin(angle), math.sin(angle)), marker="braille")
        )
        yield Text.from_ansi(figure.build().string())


def draw(frames, number):
    for _ in range(number):
        next(frames)


def measure():
    for points, target in ((100, 4), (1000, 8), (10_000, None), (100_000, None)):
        data = load("overlap", samples=points)
        redraws = max(1, 2000 // points)
        ours, theirs = best_of(partial(draw, our_frames(data), 72), partial(draw, plotext_frames(data), redraws))
        ours, theirs = ours / 72, theirs / redraws
        yield speedup(f"{points:,} points, {WIDTH}×{HEIGHT} cells", ours, theirs, target)
        if points == 100_000:
            yield at_most("Our frame at 100,000 points", ours, 0.005)
    network = Settings(hidden=8, rule="logistic")
    for name, settings, view in (
        ("the rbf kernel", Settings(kernel="rbf"), "data"),
        ("the polynomial kernel", Settings(kernel="polynomial", degree=3), "data"),
        ("8 hidden units", network, "data"),
        ("their hidden space", network, "hidden"),
    ):
        yield at_most(f"Our median frame, 1,000 noisy points, {name}", curved_frames(settings, view), 0.01)
