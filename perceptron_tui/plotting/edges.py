"""Edges between two columns of a diagram: thick for a large weight, and dashed for a negative one."""

from collections.abc import Sequence

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink

EDGE_LEGEND: list[list[Span]] = [
    [("━", Ink.POSITIVE), (" positive", Ink.MUTED)],
    [("- -", Ink.NEGATIVE), (" negative", Ink.MUTED)],
    [("thick: large weight", Ink.MUTED)],
]


def draw_edges(area: Grid, starts: Sequence[int], ends: Sequence[int], weights: Floats) -> None:
    """Across the area, from rows on its left to rows on its right. `weights` is ends × starts."""
    if not (area.codes.size and weights.size):
        return
    shares = np.nan_to_num(weights / (np.abs(weights).max() or 1))
    edges = [(float(shares[j, i]), start, end) for j, end in enumerate(ends) for i, start in enumerate(starts)]
    # The heaviest go last, and so lie on top.
    for share, start, end in sorted(edges, key=lambda edge: abs(edge[0])):
        thickness = 2 if abs(share) > 0.5 else 1
        line = strokes.thick_line(area, strokes.in_dots(0, start), strokes.in_dots(area.width - 1, end), thickness)
        ink = Ink.POSITIVE if share > 0 else Ink.NEGATIVE if share < 0 else Ink.FAINT
        stand_in = "#" if thickness > 1 else "-" if share else "."
        strokes.stamp(area, strokes.packed_dots(line), ink, stand_in, dashes=4 if share < 0 else 0)
