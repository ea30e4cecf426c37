"""The mark of each cell that holds points: their class, and in a crowded plot how many and how mixed they are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Bools, Classes, Floats, Ints
from perceptron_tui.plotting.geometry import cells
from perceptron_tui.plotting.grid import Codes, Grid, Inks, Span
from perceptron_tui.plotting.palette import CLASS_INKS, MIXED_MARK, NEGATIVE_MARK, POSITIVE_MARK, WRONG_INKS, Ink
from perceptron_tui.plotting.symbols import Symbol

OUT_OF_VIEW = MIXED = NO_MISTAKE = -1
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
    classes: Ints
    """The one class in each occupied cell, or MIXED. The next three also have an entry for each."""
    codes: Codes
    inks: Inks
    wrong_inks: Inks
    legend: list[list[Span]]

    @classmethod
    def of(
        cls, plot: Grid, places: tuple[Floats, Floats], classes: Classes, training_rows: int, symbols: Sequence[Symbol]
    ) -> Marks:
        (u, v), size, count = places, plot.width * plot.height, len(symbols)
        placed = cells(u, v, plot.width, plot.height)
        if len(u) and not (u.min() >= 0 and u.max() <= 1 and v.min() >= 0 and v.max() <= 1):
            placed[(u < 0) | (u > 1) | (v < 0) | (v > 1)] = OUT_OF_VIEW
        # The first row of counts is that of the points out of view.
        counts = np.bincount(count * (placed + 1) + classes, minlength=count * (size + 1)).reshape(-1, count)[1:]
        occupied = np.flatnonzero(counts.any(axis=1))
        counts, has_training = counts[occupied], _cells_among(occupied, placed[:training_rows], size)
        only = np.where(np.count_nonzero(counts, axis=1) == 1, counts.argmax(axis=1), MIXED)
        looks = _of_two(plot, counts, has_training) if count == 2 else _of_several(plot, counts, has_training, symbols)
        return cls(placed, occupied, only, *looks)

    def mistaken_for(self, predicted: Classes, actual: Classes, plot: Grid) -> Ints:
        """For each occupied cell, the class that one of its rows is wrongly taken for, or else NO_MISTAKE."""
        is_wrong = predicted != actual
        found = np.full(plot.width * plot.height + 1, NO_MISTAKE)  # the spare entry is OUT_OF_VIEW's
        found[self.cells[is_wrong]] = predicted[is_wrong]
        return found[self.occupied]


Looks = tuple[Codes, Inks, Inks, list[list[Span]]]


def _of_two(plot: Grid, counts: Ints, has_training: Bools) -> Looks:
    totals = counts.sum(axis=1)
    blends = _blends(counts[:, 1] / totals)
    codes, inks = _codes(plot, _MARKS)[blends], _INKS[blends]
    legend: list[list[Span]] = []
    if crowd := _crowd(totals):
        thin, full = crowd
        codes = np.where(totals <= thin, _codes(plot, _THIN_MARKS)[blends], codes)
        inks = np.where(totals >= full, _FULL_INKS[blends], inks)
        few = " 1 " if thin == 1 else f" ≤{thin} "
        legend.append(
            [("∙", Ink.POSITIVE), (few, Ink.MUTED), (POSITIVE_MARK, Ink.FULL_POSITIVE), (f" {full}+", Ink.MUTED)]
        )
    if present := [blend for blend in (MOSTLY_POSITIVE, EVEN, MOSTLY_NEGATIVE) if (blends == blend).any()]:
        legend.append([*((_MARKS[blend], Ink(_INKS[blend])) for blend in present), (" both", Ink.MUTED)])
    return np.where(has_training, codes, _codes(plot, _TEST_MARKS)[blends]), inks, _WRONG_INKS[blends], legend


def _of_several(plot: Grid, counts: Ints, has_training: Bools, symbols: Sequence[Symbol]) -> Looks:
    """A mixed cell has a mark of its own, in the colour of its commonest class."""
    commonest, is_mixed = counts.argmax(axis=1), np.count_nonzero(counts, axis=1) > 1
    chosen = np.where(is_mixed, len(symbols), commonest)
    marks = _codes(plot, "".join(each.mark for each in symbols) + MIXED_MARK)
    test_marks = _codes(plot, "".join(each.test_mark for each in symbols) + _TEST_MARKS[EVEN])
    inks, wrong_inks = (np.array(table, np.uint8).take(commonest, mode="wrap") for table in (CLASS_INKS, WRONG_INKS))
    legend: list[list[Span]] = [[(MIXED_MARK, Ink.TEXT), (" mixed", Ink.MUTED)]] if is_mixed.any() else []
    return np.where(has_training, marks[chosen], test_marks[chosen]), inks, wrong_inks, legend


def _codes(plot: Grid, marks: str) -> Codes:
    return np.array([plot.code(mark) for mark in marks], np.uint32)


def _blends(positive_shares: Floats) -> Ints:
    """From POSITIVE to NEGATIVE. A class has most of a cell from two thirds on."""
    steps = [positive_shares < 1, positive_shares < 2 / 3, positive_shares <= 1 / 3, positive_shares == 0]
    blends: Ints = np.sum(steps, axis=0)
    return blends


def _crowd(totals: Ints) -> tuple[int, int] | None:
    """In a crowded plot, the most points of a thin cell and the fewest of a full one."""
    if totals.sum() < max(_LEAST_CROWD, _CROWDED_POINTS_A_CELL * len(totals)):
        return None
    most = int(totals.max())
    thin = int(most ** (1 / 4))
    return thin, max(round(most ** (2 / 3)), thin + 2)


def _cells_among(occupied: Ints, chosen: Ints, size: int) -> Bools:
    is_chosen = np.zeros(size + 1, np.bool_)  # the spare entry is OUT_OF_VIEW's
    is_chosen[chosen] = True
    return is_chosen[occupied]
