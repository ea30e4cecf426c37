"""Checks of the solver's answers against the data."""

import math
from fractions import Fraction

import numpy as np

from perceptron_tui.learning.arrays import Floats

_MOST_ROWS_FOR_FRACTIONS = 130


def separates(rows: Floats, weights: Floats) -> bool:
    """Whether every a·w is positive by more than rounding could explain."""
    return bool(np.all(rows @ weights > 1e-13 * (np.abs(rows) @ np.abs(weights))))


def cancel_out(rows: Floats, exact_rows: Floats, multipliers: Floats) -> bool:
    """Whether some positive mix of the rows is zero, so that no w can make every a·w positive (Gordan).

    `rows` is `exact_rows` in better units.
    """
    return _cancel_robustly(rows) or (
        len(rows) <= _MOST_ROWS_FOR_FRACTIONS and _cancel_exactly(exact_rows, multipliers)
    )


def _cancel_robustly(rows: Floats) -> bool:
    """The usual case: the rows are the corners of a simplex with the origin well inside it."""
    system = np.vstack([rows[:, rows.any(axis=0)].T, np.ones(len(rows))])
    if system.shape[0] != system.shape[1]:
        return False
    spread = np.linalg.svd(system, compute_uv=False)
    if spread[-1] < 1e-11 * spread[0]:
        return False
    mix = np.linalg.solve(system, np.eye(len(rows))[-1])
    return bool(mix.min() > 1e-14 * math.sqrt(len(rows)) * spread[0] / spread[-1])


def _cancel_exactly(rows: Floats, multipliers: Floats) -> bool:
    """Bareiss elimination in whole numbers; the free unknowns take the solver's values."""
    equations = np.array([_whole(column) for column in rows.T], dtype=object)
    pivots: list[int] = []
    previous = 1
    for unknown in range(len(rows)):
        top = len(pivots)
        if (found := next((i for i in range(top, len(equations)) if equations[i, unknown]), None)) is None:
            continue
        equations[[top, found]] = equations[[found, top]]
        pivot_row = equations[top].copy()
        equations = (equations * pivot_row[unknown] - np.outer(equations[:, unknown], pivot_row)) // previous
        equations[top], previous = pivot_row, pivot_row[unknown]
        pivots.append(unknown)
    free = [unknown for unknown in range(len(rows)) if unknown not in pivots]
    return bool(free) and all(
        sum(equations[i, j] * Fraction(multipliers[j]) for j in free) * equations[i, unknown] <= 0
        for i, unknown in enumerate(pivots)
    )


def _whole(values: Floats) -> list[int]:
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    common = max(bottom for _, bottom in ratios)
    return [top * (common // bottom) for top, bottom in ratios]
