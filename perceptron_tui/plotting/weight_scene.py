"""Weight space in a grid of cells."""

from itertools import pairwise
from typing import cast

import numpy as np

from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.axes import Caption, draw_axes, plot_area
from perceptron_tui.plotting.geometry import Axis, Point, Window, cell_of, clipped, is_inside, same_scale
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import HEAT_LEVELS, SHADES, Ink, Look, Paper
from perceptron_tui.plotting.weight_map import Surface, WeightMap

_MOST_EARLIER_STROKES = 24


def draw_weight_space(grid: Grid, space: WeightMap, window: Window, can_replay: bool) -> Caption:
    """Finding the last moves of a long run costs a replay, which fast play cannot spare."""
    if not space.run.rows:
        return Caption("weight space", [])
    earlier, recent = space.path.so_far(can_replay)
    x, y = space.axes(np.vstack([earlier, recent]))
    x, y = window.on(*same_scale(x, y, *plot_area(grid, y if space.is_plane else None)[2:]))
    area = plot_area(grid, y if space.is_plane else None)
    draw_axes(grid, area, x, y if space.is_plane else None, space.axis_names)
    plot = grid.part(*area)
    if not plot.codes.size:
        return Caption("", [])
    surface, has_error = space.surface(x, y, plot.width, 2 * plot.height), space.run.rule.error is not None
    legend = _draw_errors(plot, surface, space.is_slice) if has_error else _draw_mistakes(plot, surface)
    if (ends := space.flip_line(x, y)) and (step := space.experiment.step):
        strokes.draw_path(plot, ends, Ink.PINNED)
        legend.append([("─", Ink.PINNED), (f" row {step.row} flips", Ink.MUTED)])
    _draw_path(plot, x, y, earlier, recent)
    now: list[Span] = [("◉", Ink.STRONG), (" now", Ink.MUTED)]
    start: list[Span] = [("○", Ink.STRONG), (" start", Ink.MUTED)]
    return Caption(space.title, [now, _colour_bar(plot.look, "E" if has_error else "wrong"), *legend, start])


def _draw_errors(plot: Grid, surface: Surface, is_slice: bool) -> list[list[Span]]:
    _shade(plot, surface.heights)
    if surface.lowest is None:
        return [] if surface.stride == 1 else [[(f"E of 1 row in {surface.stride}", Ink.MUTED)]]
    if not is_inside(surface.lowest):
        return [[("least E is out of view", Ink.MUTED)]]
    plot.text(*cell_of(surface.lowest, plot.width, plot.height), "★", Ink.BEST)
    return [[("★", Ink.BEST), (" least E here" if is_slice else " least E", Ink.MUTED)]]


def _draw_mistakes(plot: Grid, surface: Surface) -> list[list[Span]]:
    is_solved = surface.values == 0
    _shade(plot, surface.heights, is_solved)
    ticked = is_solved[::2] & is_solved[1::2]
    if plot.look.has_tints and np.count_nonzero(ticked) > 30:
        ticked[1::2] = ticked[:, np.arange(plot.width) % 4 > 0] = False
    plot.codes[ticked], plot.inks[ticked] = plot.code("✓"), Ink.BEST
    whose = "all right" if surface.stride == 1 else f"1 row in {surface.stride}: all right"
    return [[("✓", Ink.BEST), (f" {whose}", Ink.MUTED)]] if is_solved.any() else []


def _draw_path(plot: Grid, x: Axis, y: Axis, earlier: Floats, recent: Floats) -> None:
    """The last moves are bright. The rest is a faint outline, or a long run would be one tangle."""

    def on_plot(path: Floats) -> list[Point]:
        return list(zip(x.share(path[:, 0]).tolist(), y.share(path[:, 1]).tolist(), strict=True))

    if len(earlier) > _MOST_EARLIER_STROKES:
        # The first moves are the longest, so more of them are kept.
        earlier = earlier[np.unique(np.geomspace(1, len(earlier), _MOST_EARLIER_STROKES).round().astype(np.intp) - 1)]
    is_star = plot.codes == plot.code("★")
    for path, ink, stand_in in ((earlier, Ink.TEXT, ":"), (recent, Ink.CHANGED, "o")):
        for start, end in pairwise(on_plot(path)):
            if ends := clipped(start, end):
                strokes.stamp(plot, strokes.ray_dots(*ends, plot.width, plot.height), ink, stand_in)
    plot.codes[is_star], plot.inks[is_star] = plot.code("★"), Ink.BEST
    for place, mark in ((on_plot(earlier)[0], "○"), (on_plot(recent)[-1], "◉")):
        if is_inside(place):
            plot.text(*cell_of(place, plot.width, plot.height), mark, Ink.STRONG)


def _shade(plot: Grid, heights: Floats, is_solved: Bools | None = None) -> None:
    """`heights` has two rows for each row of cells."""
    shares = heights / (heights.max() or 1)
    if not plot.look.has_tints:
        glyphs = np.array([plot.code(glyph) for glyph in SHADES])
        plot.codes[:] = glyphs[np.minimum(shares[::2] * len(SHADES), len(SHADES) - 1).astype(np.intp)]
        plot.inks[:] = Ink.FAINT
        return
    levels = np.minimum(shares * HEAT_LEVELS, HEAT_LEVELS - 1).astype(np.uint8)
    if is_solved is not None:
        levels[is_solved] = Paper.SOLUTION - Paper.HEAT
    plot.paint_halves(levels + int(Paper.HEAT))


def _colour_bar(look: Look, measure: str) -> list[Span]:
    if not look.has_tints:
        return [(f"denser: more {measure}", Ink.MUTED)]
    steps = [("█", cast(Ink, Ink.HEAT + level)) for level in range(0, HEAT_LEVELS, 3)]
    return [("less ", Ink.MUTED), *steps, (f" more {measure}", Ink.MUTED)]
