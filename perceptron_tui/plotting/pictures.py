"""One row of pixels, or of weights, as a small picture."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.notation import number
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import PIXEL_LEVELS, WEIGHT_LEVELS, Ink, Look, Paper

ZOOMS = (6, 5, 4, 3, 2, 1.5, 1, 0.75, 0.5, 0.4, 0.3, 0.2, 0.1)
"""In columns a pixel. A half block makes a pixel as high as a column is wide."""

# Where there are no tints. The middle glyph is that of a weight of 0.
_PIXEL_GLYPHS = " ∙░▒▓██"
_WEIGHT_GLYPHS = "==--   ░▒▓█"
_ROUND_SIZES = (1, 1.5, 2, 3, 5, 7, 10)
_SHARE_UNCLIPPED = 0.9
_LEAST_SIDE_OF_A_PICTURE = 8
_ROWS_TO_JUDGE_BY = 100


class Size(NamedTuple):
    """In cells."""

    width: int
    height: int

    @classmethod
    def of(cls, pixels: Sequence[int], zoom: float) -> Size:
        return cls(math.ceil(pixels[0] * zoom), math.ceil(pixels[1] * zoom / 2))


def is_of_pictures(dataset: Dataset) -> bool:
    """Whether the rows are plainly pictures, and not just of a square number of features."""
    is_large_square = min(dataset.about.picture_size, default=0) >= _LEAST_SIDE_OF_A_PICTURE
    return bool(dataset.about.image) or (is_large_square and bool((dataset.X[:_ROWS_TO_JUDGE_BY] >= 0).all()))


def draw_sample(grid: Grid, x: Floats, pixels: Sequence[int], among: Floats | None = None) -> None:
    """Over the whole grid, from blank for the least value or 0 to full for the greatest: of x, or of `among`."""
    among = x if among is None else among
    least = min(float(among.min()), 0.0)
    shares = (x - least) / (float(among.max()) - least or 1)
    _paint(grid, shares, pixels, Paper.PIXEL, PIXEL_LEVELS, _PIXEL_GLYPHS)


def draw_weights(grid: Grid, weights: Floats, pixels: Sequence[int], reach: float) -> None:
    shares = 0.5 + 0.5 * np.clip(np.nan_to_num(weights) / reach, -1, 1)
    _paint(grid, shares, pixels, Paper.WEIGHT, WEIGHT_LEVELS, _WEIGHT_GLYPHS)
    if not grid.look.has_tints:
        is_negative = np.isin(grid.codes, (ord("="), ord("-")))
        grid.inks[:] = np.where(is_negative, Ink.NEGATIVE, Ink.POSITIVE)


def reach_of(weights: Floats) -> float:
    """The size of weight that gets the strongest colour. It is round, so that most updates leave it as it is."""
    sizes = np.abs(weights[np.isfinite(weights) & (np.abs(weights) > 1e-100)])
    if not len(sizes):
        return 1.0
    size = min(float(np.quantile(sizes, _SHARE_UNCLIPPED)), 1e100)
    power = 10.0 ** math.floor(math.log10(size))
    return next(each * power for each in _ROUND_SIZES if each * power >= size * (1 - 1e-9))


def weight_legend(look: Look, reach: float) -> list[Span]:
    bar = [("█", cast(Ink, Ink.HEAT + Paper.WEIGHT - Paper.HEAT + level)) for level in range(WEIGHT_LEVELS)]
    if not look.has_tints:
        bar = [("=-", Ink.NEGATIVE), (" ", Ink.TEXT), ("░▒▓█", Ink.POSITIVE)]
    return [(f"weight ≤{number(-reach, 2)} ", Ink.MUTED), *bar, (f" ≥{number(reach, 2)}", Ink.MUTED)]


def _paint(grid: Grid, shares: Floats, pixels: Sequence[int], first: Paper, levels: int, glyphs: str) -> None:
    if not grid.codes.size:
        return
    rows = grid.height * (2 if grid.look.has_tints else 1)
    picture = _resampling(pixels[1], rows) @ shares.reshape(pixels[::-1]) @ _resampling(pixels[0], grid.width).T
    steps = np.rint(picture * (levels - 1)).astype(np.uint8)
    if grid.look.has_tints:
        grid.paint_halves(steps + int(first))
    else:
        grid.codes[:] = np.array([grid.code(glyph) for glyph in glyphs])[steps]
        grid.inks[:] = Ink.STRONG


@lru_cache(maxsize=32)
def _resampling(old: int, new: int) -> Floats:
    """New × old: how much of each new pixel each old one covers."""
    starts, places = np.arange(new)[:, None] * old / new, np.arange(old)
    overlaps: Floats = np.maximum(np.minimum(starts + old / new, places + 1) - np.maximum(starts, places), 0)
    return overlaps * new / old
