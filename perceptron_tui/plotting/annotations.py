"""What is drawn around the points: tints, the weight arrow, brackets, names and notes.

`occupied` lists the cells that hold points, which these keep clear of.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from perceptron_tui.learning.arrays import Bools, Classes, Floats, Ints
from perceptron_tui.notation import quoted
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.geometry import (
    CELL_ASPECT,
    Point,
    Slope,
    arrow_glyph,
    cell_of,
)
from perceptron_tui.plotting.grid import SPACE, Codes, Grid
from perceptron_tui.plotting.palette import CLASS_INKS, OUTPUT_LEVELS, Ink, Look, Paper

_ZOOM_HINT = "; O zooms out"
_LONGEST_NAME = 14


def tint(plot: Grid, is_positive: Bools) -> None:
    if plot.look.has_tints:
        plot.papers[:] = np.where(is_positive, Paper.POSITIVE, Paper.NEGATIVE)
        return
    rows, columns = np.indices(is_positive.shape)
    where = is_positive & (rows % 2 == 0) & (columns % 4 == rows % 4) & (plot.codes == SPACE)
    plot.codes[where], plot.inks[where] = ord("+"), Ink.FAINT


def region_papers(classes: Ints | Classes, count: int) -> Ints:
    if count == 2:
        return np.where(classes, Paper.POSITIVE, Paper.NEGATIVE)
    return classes.astype(np.int64) % len(CLASS_INKS) + Paper.REGION


def name_regions(plot: Grid, regions: Classes, names: Sequence[str], occupied: Ints) -> None:
    """Each name goes near the middle of its region, on blank cells that all belong to it."""
    is_free = plot.codes == SPACE
    is_free[np.divmod(occupied, plot.width)] = False
    for own in np.unique(regions).tolist():
        name = quoted(names[own], _LONGEST_NAME)
        if (size := plot.measure(name)) > plot.width:
            continue
        starts = np.argwhere(sliding_window_view(is_free & (regions == own), size, axis=1).all(axis=2))
        if len(starts):
            distances = np.abs(starts - starts.mean(axis=0)) @ (CELL_ASPECT, 1)
            row, column = starts[distances.argmin()].tolist()
            plot.text(column, row, name, Ink.MUTED)


def shade_output(plot: Grid, outputs: Floats) -> None:
    """A sigmoid's output, from 0 to 1. Without tints, dots mark where it is in doubt."""
    if plot.look.has_tints:
        plot.papers[:] = Paper.OUTPUT + np.minimum(outputs * OUTPUT_LEVELS, OUTPUT_LEVELS - 1).astype(np.uint8)
        return
    is_in_doubt = np.abs(outputs - 0.5) < 0.25
    plot.codes[is_in_doubt], plot.inks[is_in_doubt] = plot.code("∙"), Ink.FAINT
    tint(plot, outputs > 0.5)


def output_legend(look: Look) -> tuple[str, Ink, str]:
    if not look.has_tints:
        return "∙", Ink.FAINT, "o 0.25 to 0.75"
    return "", Ink.MUTED, "bluer: o nearer 1"


def draw_arrow(plot: Grid, occupied: Ints, slope: Slope, start: Point) -> None:
    """w, at a right angle to the line as it appears on screen."""
    across, up = slope.uphill(plot.width, plot.height)
    reach = min(plot.width, plot.height * CELL_ASPECT) / 4
    step_u, step_v = across / plot.width, up / (plot.height * CELL_ASPECT)
    for place, step in ((start[0], step_u), (start[1], step_v)):
        if step:
            reach = min(reach, ((0.99 if step > 0 else 0.01) - place) / step)
    if reach < 1:
        return

    def is_free(tip: Point) -> bool:
        column, row = cell_of(tip, plot.width, plot.height)
        return row * plot.width + column not in occupied

    # Points are drawn over the arrow, so it stops short where one would hide its head.
    tips = [(start[0] + share * reach * step_u, start[1] + share * reach * step_v) for share in (1, 0.85, 0.7, 0.55)]
    tip = next(filter(is_free, tips), tips[0])
    shaft = strokes.ray_dots(start, tip, plot.width, plot.height)
    strokes.stamp(plot, shaft, Ink.ACCENT, strokes.slant(start, tip, plot))
    column, row = cell_of(tip, plot.width, plot.height)
    plot.text(column, row, arrow_glyph((across, up)), Ink.ACCENT)
    plot.text(
        column + 2 if (across >= 0 and column + 2 < plot.width) or column < 2 else column - 2,
        row,
        "w",
        Ink.ACCENT,
    )


def name_line(plot: Grid, dots: Codes, name: str, ink: Ink, occupied: Ints) -> None:
    """Write the name on the line, at the first place from the left where no point would cover it.

    The top row is kept for notes.
    """
    size = len(name)
    for column, row in np.argwhere(dots.T).tolist() if size and dots.any() else ():
        start = column - size // 2
        cells = row * plot.width + start + np.arange(size)
        if row and 0 < start < plot.width - size and not np.isin(cells, occupied).any():
            plot.text(start, row, name, ink)
            return


def label_cell(plot: Grid, occupied: Ints, cell: int, label: str, ink: Ink) -> None:
    """Write beside a point, or else under or over it, where that touches no other point and no other label."""
    row, column = divmod(cell, plot.width)
    size = plot.measure(label)
    centred = min(max(column - size // 2, 0), plot.width - size)
    for x, y in ((column + 2, row), (column - size - 1, row), (centred, row + 1), (centred, row - 1)):
        is_inside = 0 <= x <= plot.width - size and 0 <= y < plot.height
        touched = y * plot.width + np.arange(max(x - 1, 0), min(x + size + 1, plot.width))
        if is_inside and not np.isin(touched, occupied).any() and not _has_label(plot.part(x, y, size, 1), ink):
            plot.text(x, y, label, ink)
            return


def _has_label(place: Grid, ink: Ink) -> bool:
    return bool(((place.inks == ink) & (place.codes != SPACE)).any())


def write_note(plot: Grid, note: str, occupied: Ints) -> None:
    """Centred, on the highest row where the fewest points would cover it."""
    rows, columns = np.divmod(occupied, plot.width)
    covering = np.append(rows[np.abs(2 * columns - plot.width) <= len(note) + 4], np.nonzero(plot.inks == Ink.BEST)[0])
    plot.centre(int(np.bincount(covering, minlength=plot.height).argmin()), note, Ink.CHANGED)


def why_no_line(has_weights: bool, slope: Slope | None, plot: Grid) -> str:
    if not has_weights:
        return "no line yet: w is 0"
    if slope is None or slope.is_flat:
        return "the boundary is out of view"
    across, up = slope.uphill(plot.width, plot.height)
    sign = -1 if slope.along_u / 2 + slope.along_v / 2 + slope.level > 0 else 1
    note = f"the line is out of view {arrow_glyph((sign * across, sign * up))}"
    return note + _ZOOM_HINT if plot.measure(note + _ZOOM_HINT) <= plot.width else note


def bracket(plot: Grid, occupied: Ints, cell: int, pair: str, ink: Ink, insists: bool = False) -> None:
    """A bracket gives way to a neighbouring point, unless it insists and neither side is free."""
    row, column = divmod(cell, plot.width)
    sides = [
        (column + offset, glyph)
        for offset, glyph in zip((-1, 1), pair, strict=True)
        if 0 <= column + offset < plot.width
    ]
    free = [(x, glyph) for x, glyph in sides if row * plot.width + x not in occupied]
    for x, glyph in free or (sides if insists else ()):
        plot.text(x, row, glyph, ink)
