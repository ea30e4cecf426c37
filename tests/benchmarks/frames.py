"""One frame of the plot, against plotext redrawing everything."""

import math
from itertools import count

from rich.text import Text

from perceptron_tui import Settings, load
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.line import Line
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.data_scene import Companion, DataScene, Overlay
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink, Look
from perceptron_tui.plotting.projection import Projection, Rule
from perceptron_tui.tui.tiles import Tile
from tests.benchmarks.timing import at_most, once, speedup

WIDTH, HEIGHT = 100, 35


def our_frames(data):
    """Each frame turns the line by 5°, recounts the mistakes, and ends as styled rows ready for Textual."""
    run = Experiment(data, Settings()).run
    grid, tile = Grid.blank(WIDTH, HEIGHT, Look()), Tile()
    scene, old, ghost = DataScene(Projection(run), grid.copy()), grid.copy(), None
    for turn in count():
        angle = math.radians(5.01 * turn)
        line = Line(run, run.start.weights + [100 * math.cos(angle), 100 * math.sin(angle)], 0.0)
        companions = [Companion(Rule.of(ghost or line), "", Ink.GHOST, ".", 2)]
        scene.draw(grid, Overlay(line, companions, turn % run.rows))
        tile.show(grid, grid.differs_from(old))
        old, ghost = grid.copy(), line
        yield [tile.render_line(y) for y in range(HEIGHT)]


def plotext_frames(data):
    """The same job in the usual way: rebuild the figure, and parse its colours for Textual."""
    classes = [(data.X[data.y == label].T.tolist(), mark) for label, mark in ((1, "●"), (0, "▲"))]
    for turn in count():
        figure = strokes.blank_figure(WIDTH, HEIGHT)
        for (x, y), mark in classes:
            figure.draw(figure.signal(x, y, marker=mark))
        angle = math.radians(5.01 * turn)
        figure.draw(
            figure.segment(
                (-math.cos(angle), math.cos(angle)), (-math.sin(angle), math.sin(angle)), marker="braille"
            )
        )
        yield Text.from_ansi(figure.build().string())


def mean_frame(frames, number):
    next(frames)
    return min(once(lambda: [next(frames) for _ in range(number)]) for _ in range(3)) / number


def measure():
    for points, target in ((100, 4), (1000, 8), (10_000, None), (100_000, None)):
        data = load("overlap", samples=points)
        ours, theirs = (
            mean_frame(our_frames(data), 72),
            mean_frame(plotext_frames(data), max(1, 2000 // points)),
        )
        yield speedup(f"{points:,} points, {WIDTH}×{HEIGHT} cells", ours, theirs, target)
        if points == 100_000:
            yield at_most("The slowest of those", ours, 0.005)
