"""Curves of the training and the test accuracy, by epoch."""

import math
from collections.abc import Sequence

from perceptron_tui.analysis.accuracy import Accuracy
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.geometry import cell_of, round_step
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink

_CURVES = (("train", "training", Ink.TEXT, "*"), ("test", "test", Ink.BEST, "o"))
_LABEL_WIDTH = 5


def draw_accuracy(grid: Grid, points: Sequence[Accuracy]) -> list[list[Span]]:
    """Returns the legend. Once an epoch is done, the start no longer stretches the scale."""
    plot = grid.part(_LABEL_WIDTH, 0, grid.width - _LABEL_WIDTH, grid.height - 1)
    if not plot.codes.size or not points:
        return []
    if points[-1].epoch > 1:
        points = [point for point in points if point.epoch]
    last = round_step(max(points[-1].epoch, 1))
    least = min(share for point in points for share in point[1:] if share is not None)
    floor = min(math.floor(least * 20) / 20, 0.95)
    grid.part(_LABEL_WIDTH - 1, 0, 1, plot.height).fill("│", Ink.FAINT)
    for row, share in ((plot.height - 1, floor), (0, 1)):
        grid.right(row, f"{share:.0%}", Ink.MUTED, _LABEL_WIDTH - 1)
    grid.text(_LABEL_WIDTH, plot.height, "0", Ink.MUTED)
    grid.right(plot.height, f"epoch {last:,.0f}", Ink.MUTED)
    legend: list[list[Span]] = []
    for field, name, ink, stand_in in _CURVES:
        shares = [(point.epoch, share) for point in points if (share := getattr(point, field)) is not None]
        if not shares:
            continue
        path = tuple((epoch / last, (share - floor) / (1 - floor)) for epoch, share in shares)
        strokes.draw_path(plot, path, ink, stand_in)
        if not plot.look.colours:
            column, row = cell_of(path[-1], plot.width, plot.height)
            plot.text(max(column - len(name) + 1, 0), row, name, ink)
        legend.append([(stand_in if plot.look.is_ascii else "─", ink), (f" {name}", Ink.MUTED)])
    return legend
