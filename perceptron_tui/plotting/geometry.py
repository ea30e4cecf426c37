"""Axes, and lines within the unit square. Positions in it are called u (rightwards) and v (upwards)."""

import math
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.notation import number, plain, shortened

Point = tuple[float, float]
_NEGLIGIBLE = 1e-100
_LONGEST_TICK = 10
_ZOOMS = -30, 8
CELL_ASPECT = 2.0
"""A character cell is about twice as tall as it is wide."""


class Axis(NamedTuple):
    low: float
    high: float
    categories: tuple[str, ...] = ()
    """What 0, 1… stand for, on the axis of a category's input or of the classes."""

    @classmethod
    def around(cls, least: float, most: float, padding: float = 0.08) -> Axis:
        span = most - least
        if span <= 1e-13 * abs(most) + _NEGLIGIBLE:  # a constant column
            span, padding = abs(most) if abs(most) > _NEGLIGIBLE else 1.0, 0.5
        return cls(least - padding * span, most + padding * span)

    @property
    def span(self) -> float:
        return self.high - self.low

    def share(self, values: Floats) -> Floats:
        return (values - self.low) / self.span

    def at(self, share: float) -> float:
        return self.low + share * self.span

    def widened(self, span: float) -> Axis:
        return self._replace(low=self.at(0.5) - span / 2, high=self.at(0.5) + span / 2)

    def holds(self, values: Floats) -> bool:
        return bool(np.all((values >= self.low) & (values <= self.high)))

    def rounded_outwards(self) -> Axis:
        """So that the limits change seldom while the points move."""
        step = round_step(self.span / 8)
        return Axis(math.floor(self.low / step) * step, math.ceil(self.high / step) * step)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Up to about `most` round values, each with its share of the axis and its label."""
        if self.categories:
            named = [(value, name) for value, name in enumerate(self.categories) if self.low <= value <= self.high]
            return [((value - self.low) / self.span, shortened(plain(name), _LONGEST_TICK)) for value, name in named]
        step = round_step(self.span / max(most, 2))
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        digits = max(3, 2 + int(math.log10(max(abs(self.low), abs(self.high)) / step + 1)))
        return [((count * step - self.low) / self.span, number(count * step, digits)) for count in counts]


class Window(NamedTuple):
    """The part of a plot that is in view: how far it is zoomed in, and its centre within the whole."""

    zoom: int = 0
    u: float = 0.5
    v: float = 0.5

    @property
    def share(self) -> float:
        """Of each axis."""
        return 2.0**-self.zoom

    def zoomed(self, by: int) -> Window:
        return self._replace(zoom=min(max(self.zoom + by, _ZOOMS[0]), _ZOOMS[1]))

    def panned(self, across: int, up: int) -> Window:
        return self._replace(u=self.u + across * self.share / 4, v=self.v + up * self.share / 4)

    def on(self, x: Axis, y: Axis) -> tuple[Axis, Axis]:
        if self == Window():
            return x, y
        return self._part(x, self.u), self._part(y, self.v)

    def _part(self, axis: Axis, centre: float) -> Axis:
        middle = axis.at(centre)
        # Far from zero, a narrower range would fall between two floats.
        half = max(axis.span * self.share / 2, 1e-14 * abs(middle))
        return axis._replace(low=middle - half, high=middle + half)


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… at any scale that is at least `least`."""
    power = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= least * (1 - 1e-9))


def same_scale(x: Axis, y: Axis, width: float, height: float) -> tuple[Axis, Axis]:
    """Widen one axis so that a right angle looks like one."""
    per_column = max(x.span / width, y.span / (height * CELL_ASPECT))
    return x.widened(per_column * width), y.widened(per_column * height * CELL_ASPECT)


def cells(u: Floats, v: Floats, width: int, height: int) -> Ints:
    """The cell of each position, counted along the rows from the top left."""
    columns = np.clip(u * width, 0, width - 1).astype(np.int64)
    return (height - 1 - np.clip(v * height, 0, height - 1).astype(np.int64)) * width + columns


def cell_of(point: Point, width: int, height: int) -> tuple[int, int]:
    return int(min(max(point[0] * width, 0), width - 1)), height - 1 - int(min(max(point[1] * height, 0), height - 1))


def centres(width: int, height: int) -> tuple[Floats, Floats]:
    """u for each column as a row vector, and v for each row, from the top, as a column vector."""
    return (np.arange(width)[None, :] + 0.5) / width, 1 - (np.arange(height)[:, None] + 0.5) / height


class Slope(NamedTuple):
    """The sum across the unit square: along_u·u + along_v·v + level."""

    along_u: float
    along_v: float
    level: float

    @property
    def is_flat(self) -> bool:
        return not (self.along_u or self.along_v)

    def on_cells(self, width: int, height: int) -> Floats:
        u, v = centres(width, height)
        return self.along_u * u + self.along_v * v + self.level

    def zero_line(self) -> tuple[Point, Point] | None:
        """Where the sum is zero, clipped to the square; None if that is nowhere in it."""
        a, b, c = self
        crossings = [(edge, -(c + a * edge) / b) for edge in (0.0, 1.0) if b]
        crossings += [(-(c + b * edge) / a, edge) for edge in (0.0, 1.0) if a]
        inside = sorted(point for point in crossings if all(-1e-9 <= part <= 1 + 1e-9 for part in point))
        return (inside[0], inside[-1]) if inside and inside[0] != inside[-1] else None

    def uphill(self, width: int, height: int) -> Point:
        """The direction on screen in which the sum grows, as a unit vector measured in column widths."""
        across, up = self.along_u / width, self.along_v / (height * CELL_ASPECT)
        length = math.hypot(across, up) or 1.0
        return across / length, up / length


def arrow_glyph(direction: Point) -> str:
    return "→↗↑↖←↙↓↘"[round(math.atan2(direction[1], direction[0]) / (math.pi / 4)) % 8]


def is_inside(point: Point) -> bool:
    return all(0 <= part <= 1 for part in point)


def clipped(start: Point, end: Point) -> tuple[Point, Point] | None:
    """The part of a segment that lies in the square."""
    first, last = 0.0, 1.0
    for begins, ends in zip(start, end, strict=True):
        if begins != ends:
            enters, leaves = sorted((edge - begins) / (ends - begins) for edge in (0, 1))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= begins <= 1:
            return None

    def at(share: float) -> Point:
        u, v = (min(max(a + share * (b - a), 0), 1) for a, b in zip(start, end, strict=True))
        return u, v

    return (at(first), at(last)) if first <= last else None
