"""The mark of each cell that holds points: their class, and in a crowded plot how many and how mixed they are."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Bools, Classes, Floats, Ints
from perceptron_tui.plotting.geometry import cells
from perceptron_tui.plotting.grid import Codes, Grid, Inks, Span
from perceptron_tui.plotting.palette import MIXED_MARK, NEGATIVE_MARK, POSITIVE_MARK, Ink

OUT_OF_VIEW = -1
POSITIVE, MOSTLY_POSITIVE, EVEN, MOSTLY_NEGATIVE, NEGATIVE = range(5)
# Each of these tables has an entry for each of those five blends.
_MARKS = f"{POSITIVE_MARK}◕{MIXED_MARK}◔{NEGATIVE_MARK}"
_THIN_MARKS = f"∙◕{MIXED_MARK}◔▴"
_TEST_MARKS = "○◇◇◇△"
_INKS = np.array([Ink.POSITIVE] * 2 + [Ink.MIXED] + [Ink.NEGATIVE] * 2, np.uint8)
_FULL_INKS = np.array([Ink.FULL_POSITIVE] * 2 + [Ink.FULL_MIXED] + [Ink.FULL_NEGATIVE] * 2, np.uint8)
_WRONG_INKS = np.array([Ink.WRONG_POSITIVE] * 2 + [Ink.WRONG_MIXED] + [Ink.WRONG_NEGATIVE] * 2, np.uint8)
_CROWDED_POINTS_A_CELL = 1.5
_LEAST_CROWD = 200


class Marks(NamedTuple):
    cells: Ints
    """For each row of data, its cell or OUT_OF_VIEW."""
    occupied: Ints
    blends: Ints
    """This and the next two have an entry for each occupied cell."""
    codes: Codes
    inks: Inks
    crowd: tuple[int, int] | None
    """In a crowded plot, the most points of a thin cell and the fewest of a full one."""

    @classmethod
    def of(cls, plot: Grid, places: tuple[Floats, Floats], classes: Classes, training_rows: int) -> Marks:
        (u, v), size = places, plot.width * plot.height
        placed = cells(u, v, plot.width, plot.height)
        if len(u) and not (u.min() >= 0 and u.max() <= 1 and v.min() >= 0 and v.max() <= 1):
            placed[(u < 0) | (u > 1) | (v < 0) | (v > 1)] = OUT_OF_VIEW
        # The first pair of counts is that of the points out of view.
        counts = np.bincount(2 * (placed + 1) + classes, minlength=2 * (size + 1)).reshape(-1, 2)[1:]
        occupied = np.flatnonzero(counts.any(axis=1))
        totals = counts[occupied].sum(axis=1)
        blends = _blends(counts[occupied, 1] / totals)
        codes, inks, crowd = _codes(plot, _MARKS)[blends], _INKS[blends], _crowd(totals)
        if crowd is not None:
            codes = np.where(totals <= crowd[0], _codes(plot, _THIN_MARKS)[blends], codes)
            inks = np.where(totals >= crowd[1], _FULL_INKS[blends], inks)
        has_training = _cells_among(occupied, placed[:training_rows], size)
        return cls(
            placed, occupied, blends, np.where(has_training, codes, _codes(plot, _TEST_MARKS)[blends]), inks, crowd
        )

    def holding(self, is_chosen: Bools, plot: Grid) -> Bools:
        """For each occupied cell, whether one of the chosen rows is in it."""
        return _cells_among(self.occupied, self.cells[is_chosen], plot.width * plot.height)

    def inks_with_mistakes(self, is_wrong: Bools) -> Inks:
        return np.where(is_wrong, _WRONG_INKS[self.blends], self.inks)

    def legend(self) -> list[list[Span]]:
        entries: list[list[Span]] = []
        if self.crowd is not None:
            thin, full = self.crowd
            few = " 1 " if thin == 1 else f" ≤{thin} "
            entries.append(
                [("∙", Ink.POSITIVE), (few, Ink.MUTED), (POSITIVE_MARK, Ink.FULL_POSITIVE), (f" {full}+", Ink.MUTED)]
            )
        present = [blend for blend in (MOSTLY_POSITIVE, EVEN, MOSTLY_NEGATIVE) if (self.blends == blend).any()]
        if present:
            entries.append([*((_MARKS[blend], Ink(_INKS[blend])) for blend in present), (" both", Ink.MUTED)])
        return entries


def _codes(plot: Grid, marks: str) -> Codes:
    return np.array([plot.code(mark) for mark in marks], np.uint32)


def _blends(positive_shares: Floats) -> Ints:
    """From POSITIVE to NEGATIVE. A class has most of a cell from two thirds on."""
    steps = [positive_shares < 1, positive_shares < 2 / 3, positive_shares <= 1 / 3, positive_shares == 0]
    blends: Ints = np.sum(steps, axis=0)
    return blends


def _crowd(totals: Ints) -> tuple[int, int] | None:
    if totals.sum() < max(_LEAST_CROWD, _CROWDED_POINTS_A_CELL * len(totals)):
        return None
    most = int(totals.max())
    thin = int(most ** (1 / 4))
    return thin, max(round(most ** (2 / 3)), thin + 2)


def _cells_among(occupied: Ints, chosen: Ints, size: int) -> Bools:
    is_chosen = np.zeros(size + 1, np.bool_)  # the spare entry is OUT_OF_VIEW's
    is_chosen[chosen] = True
    return is_chosen[occupied]
