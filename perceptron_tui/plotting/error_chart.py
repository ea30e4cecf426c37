"""Bars for the mistakes made in each epoch, with curves for E and for a pinned run."""

from typing import NamedTuple

import numpy as np

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.history import ERROR, MEAN, MISTAKES, MOST, Series
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import number
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.geometry import round_step
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink

_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Epochs(NamedTuple):
    """What a chart of the errors holds."""

    series: Series
    so_far: int | None
    """The count in an unfinished epoch."""
    counted: str
    """What the bars stand for."""

    @classmethod
    def of(cls, experiment: Experiment) -> Epochs:
        run = experiment.run
        epochs, steps_into_next = divmod(experiment.position, max(run.rows, 1))
        so_far = experiment.state.mistakes if steps_into_next else None
        return cls(experiment.timeline.history.series(epochs), so_far, _counted(run))


def _counted(run: Run) -> str:
    if run.settings.updates_are_mistakes:
        return "summed terms" if run.steps_per_move > 1 else "updates made"
    return "some neuron wrong" if run.scheme and not run.competes else "mistakes"


def draw_errors(
    grid: Grid, series: Series, so_far: int | None, shows_error: bool, pinned: tuple[Series, bool] | None
) -> None:
    """`so_far` is the count in an unfinished epoch. The pinned run comes with whether it too has an E."""
    runs = [series] if pinned is None else [series, pinned[0]]
    epochs = max(len(each.buckets) * each.epochs_each for each in runs) + (so_far is not None)
    last = int(round_step(max(epochs, 10)))
    top = max(1.0, so_far or 0, *(float(each.buckets[:, MOST, MISTAKES].max(initial=0)) for each in runs))
    top_error = max(float(each.buckets[:, MOST, ERROR].max(initial=0)) for each in runs) if shows_error else 0.0
    left = len(number(top)) + 1
    right = len(number(top_error, 2)) + 1 if shows_error else 0
    plot = grid.part(left, 0, grid.width - left - right, grid.height - 1)
    if not plot.codes.size:
        return
    grid.part(left - 1, 0, 1, plot.height).fill("│", Ink.FAINT)
    for row, label in ((plot.height - 1, "0"), (0, number(top))):
        grid.right(row, label, Ink.MUTED, left - 1)
    grid.text(left, plot.height, "1", Ink.MUTED)
    grid.right(plot.height, f"epoch {last:,}", Ink.MUTED, left + plot.width)
    _draw_bars(plot, series, so_far, last, top, Ink.FAINT if shows_error else Ink.CHANGED)
    if pinned is not None:
        measure, scale = (ERROR, top_error) if shows_error and pinned[1] else (MISTAKES, top)
        _draw_curve(plot, pinned[0], measure, last, scale, Ink.PINNED, ":")
    if top_error:
        for row, label in ((plot.height - 1, "0"), (0, number(top_error, 2))):
            grid.text(left + plot.width + 1, row, label, Ink.BEST)
        _draw_curve(plot, series, ERROR, last, top_error, Ink.BEST, "*")


def _draw_bars(plot: Grid, series: Series, so_far: int | None, last: int, top: float, ink: Ink) -> None:
    """Where a column holds several epochs its bar is their mean, with their most behind it."""
    count = len(series.buckets)
    edges = np.arange(plot.width + 1) * last // (plot.width * series.epochs_each)
    starts = edges[:-1]
    is_gap = (edges[1:] != starts) & (plot.width >= 2 * last)
    if so_far is not None and series.epochs_each == 1:
        _fill(plot, np.where((starts == count) & ~is_gap, so_far / top, 0), Ink.MUTED)
    if not count:
        return
    shown = starts[starts < count]
    sizes = np.maximum(np.diff(np.append(shown, count)), 1)
    means = np.add.reduceat(series.buckets[:, MEAN, MISTAKES], shown) / sizes
    most = np.maximum.reduceat(series.buckets[:, MOST, MISTAKES], shown)
    for values, shade in ((most, Ink.FAINT), (means, ink)):
        _fill(plot, np.where(is_gap[: len(shown)], 0, values / top), shade)
    # An epoch without a mistake is marked, so that it does not look like one still to come.
    clean = np.flatnonzero((most == 0) & ~is_gap[: len(shown)])
    plot.codes[-1, clean], plot.inks[-1, clean] = ord("_"), Ink.TEXT


def _fill(plot: Grid, shares: Floats, ink: Ink) -> None:
    eighths = np.where(shares > 0, np.maximum(np.rint(shares * plot.height * 8), 1), 0).astype(np.intp)
    levels = np.clip(eighths[None, :] - 8 * np.arange(plot.height)[::-1, None], 0, 8)
    bars = plot.part(0, 0, len(shares), plot.height)
    bars.codes[levels > 0] = np.array([plot.code(glyph) for glyph in _EIGHTHS])[levels[levels > 0]]
    bars.inks[levels > 0] = ink


def _draw_curve(plot: Grid, series: Series, measure: int, last: int, top: float, ink: Ink, stand_in: str) -> None:
    values = series.buckets[:, MEAN, measure]
    if len(values):
        picked = np.unique(np.linspace(0, len(values) - 1, 2 * plot.width).astype(np.intp))
        u, v = (picked + 0.5) * series.epochs_each / last, values[picked] / (top or 1)
        strokes.draw_path(plot, list(zip(u.tolist(), v.tolist(), strict=True)), ink, stand_in)
