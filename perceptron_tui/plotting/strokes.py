"""Axes, points, and lines in braille dots. This is the only module that calls plotext."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import plotext

from perceptron_tui.learning.arrays import Bools, Classes, Ints
from perceptron_tui.plotting.geometry import CELL_ASPECT, Point, cells
from perceptron_tui.plotting.grid import Codes, Grid
from perceptron_tui.plotting.palette import Ink

Ticks = tuple[tuple[float, str], ...]
"""Each with its share of the axis and its label."""
_BRAILLE = 0x2800
_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint32)
_EDGE = 1e-4


def blank_figure(width: int, height: int) -> Any:
    """plotext has only one figure, so this also ends the kept canvas."""
    _canvas.cache_clear()
    plotext.terminal.limit(False, False)
    plotext.figure.clear()
    plotext.figure.plot_size(width, height)
    return plotext.figure


@lru_cache(maxsize=1)
def _canvas(width: int, height: int) -> Any:
    """A bare figure of the unit square, kept because setting it up costs more than a line."""
    figure = blank_figure(width, height)
    figure.axes(False)
    for name in "xy":
        figure.ruler(name).lim(0, 1).alignment(lim="edge").ticks([])
    return figure


@lru_cache(maxsize=32)
def path_dots(points: tuple[Point, ...], width: int, height: int) -> Codes:
    """The dots of each cell on the path through these points of the unit square."""
    # A point far outside the limits, or one that is not finite, makes plotext abort the process.
    inside = np.clip(np.nan_to_num(np.array(points)), _EDGE, 1 - _EDGE)
    figure = _canvas(width, height)
    figure.clear.data()
    figure.draw(figure.signal(*inside.T.tolist(), marker="braille").lines())
    codes = _cells_of(figure, width, height)
    return np.where(codes > _BRAILLE, codes - _BRAILLE, 0).astype(np.uint32)


def _cells_of(figure: Any, width: int, height: int) -> Codes:
    rows = figure.build().string(colorless=True).split("\n")[:height]
    text = "".join(row.ljust(width)[:width] for row in rows).ljust(width * height)
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).reshape(height, width)


def scatter(occupied: Ints, marks: Codes, width: int, height: int) -> Codes:
    """A mark in each of these cells. Points are binned first, since plotext takes 20 microseconds for each."""
    figure = _canvas(width, height)
    figure.clear.data()
    rows, columns = np.divmod(occupied, width)
    u, v = (columns + 0.5) / width, 1 - (rows + 0.5) / height
    for mark in np.unique(marks).tolist():
        figure.draw(figure.signal(u[marks == mark].tolist(), v[marks == mark].tolist(), marker=chr(mark)))
    return _cells_of(figure, width, height)


@lru_cache(maxsize=32)
def axis_lines(across: Ticks, up: Ticks, width: int, height: int) -> list[str]:
    """A left and a lower axis around an empty plot. Without ticks upwards there is no left one."""
    figure = blank_figure(width, height)
    figure.axes(False, side=1)
    figure.axes(bool(up), axis="y", side=0)
    for name, ticks in (("x", across), ("y", up)):
        shares = [share for share, _ in ticks]
        figure.ruler(name).lim(0, 1).alignment(lim="edge").ticks(shares, [label for _, label in ticks])
    lines: list[str] = figure.build().string(colorless=True).split("\n")
    return lines[:height]


def ray_dots(start: Point, end: Point, width: int, height: int) -> Codes:
    """A stroke within the square. Building a plotext figure for it would cost a quarter of the frame."""
    shares = np.linspace(0, 1, 2 + int(max(abs(end[0] - start[0]) * 2 * width, abs(end[1] - start[1]) * 4 * height)))
    u, v = (a + shares * (b - a) for a, b in zip(start, end, strict=True))
    rows, columns = np.divmod(cells(u, v, 2 * width, 4 * height), 2 * width)
    dots = np.zeros((height, width), np.uint32)
    np.bitwise_or.at(dots, (rows // 4, columns // 2), _DOT_BITS[rows % 4, columns % 2])
    return dots


def edge_dots(regions: Bools | Classes) -> Codes:
    """The dots along the edges of regions that are given at dot resolution: four rows and two columns a cell."""
    edge = np.zeros(regions.shape, np.bool_)
    edge[1:] = regions[1:] != regions[:-1]
    edge[:, 1:] |= regions[:, 1:] != regions[:, :-1]
    return packed_dots(edge)


def in_dots(column: float, row: float) -> Point:
    """The middle of a cell. Braille dots are about as far apart across as upwards."""
    return 2 * column + 0.5, 4 * row + 1.5


def thick_line(grid: Grid, start: Point, end: Point, thickness: float) -> Bools:
    y, x = np.ogrid[: 4 * grid.height, : 2 * grid.width]
    across, down = end[0] - start[0], end[1] - start[1]
    along = np.clip(((x - start[0]) * across + (y - start[1]) * down) / (across**2 + down**2 or 1), 0, 1)
    # The quarter of a dot makes a level stroke exactly as many dots thick as was asked.
    is_dot: Bools = np.hypot(x - start[0] - along * across, y + 0.25 - start[1] - along * down) <= thickness / 2
    return is_dot


def packed_dots(is_dot: Bools) -> Codes:
    by_cell = is_dot.reshape(len(is_dot) // 4, 4, -1, 2)
    dots: Codes = np.einsum("aibj,ij->ab", by_cell.astype(np.uint32), _DOT_BITS)
    return dots


def stamp(grid: Grid, dots: Codes, ink: Ink, stand_in: str, *, dashes: int = 0) -> None:
    """Draw dots, or in ASCII the `stand_in` for them. `dashes` leaves out one cell in that many."""
    rows, columns = np.divmod(np.flatnonzero(dots != 0), dots.shape[1])
    if dashes and len(rows):
        along = columns if np.ptp(columns) >= np.ptp(rows) else rows
        rows, columns = rows[along % dashes != 0], columns[along % dashes != 0]
    grid.codes[rows, columns] = ord(stand_in) if grid.look.is_ascii else dots[rows, columns] + _BRAILLE
    grid.inks[rows, columns] = ink


def draw_path(grid: Grid, points: Sequence[Point], ink: Ink, stand_in: str | None = None) -> None:
    if points and grid.codes.size:
        stand_in = stand_in or slant(points[0], points[-1], grid)
        stamp(grid, path_dots(tuple(points), grid.width, grid.height), ink, stand_in)


def slant(start: Point, end: Point, grid: Grid) -> str:
    angle = math.atan2((end[1] - start[1]) * grid.height * CELL_ASPECT, (end[0] - start[0]) * grid.width)
    return "-/|\\"[round(angle / (math.pi / 4)) % 4]


def bar_chart(
    positions: Sequence[float],
    heights: Sequence[int],
    ticks: Sequence[tuple[float, str]],
    size: tuple[int, int],
) -> list[str]:
    """Bars at positions between 0 and 1, with axes, as plain lines."""
    figure = blank_figure(*size)
    figure.draw(figure.bar(list(positions), list(heights), marker="█", width=0.7))
    figure.ruler("x").lim(0, 1).ticks([share for share, _ in ticks], [label for _, label in ticks])
    figure.ruler("y").lim(0, max(heights)).ticks([0, max(heights)], ["0", str(max(heights))])
    text = figure.build().string(colorless=True)
    return [line.rstrip() for line in text.splitlines()]
