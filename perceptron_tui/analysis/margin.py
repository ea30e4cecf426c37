"""The widest margin of separable rows, by Goldfarb and Idnani's dual active-set method.

HiGHS can solve this too, but on badly scaled rows its quadratic solver prints to the terminal or aborts the process.
"""

from time import monotonic

import numpy as np

from perceptron_tui.learning.arrays import Floats

_CLOSE_ENOUGH = 1e-7
_CONFIRMED_TO = 1e-5


def shortest_weights(rows: Floats, deadline: float) -> Floats | None:
    """The shortest w with a·w ≥ 1 for every row a, if it can be shown to be the shortest. The margin is 1/‖w‖."""
    # QR is most accurate with the largest inputs first.
    order = np.argsort(-np.abs(rows[:: len(rows) // 500 + 1]).max(axis=0))
    weights: Floats = np.zeros(len(order))
    active: Floats = np.zeros((0, len(order)))
    multipliers: Floats = np.zeros(0)
    back = np.argsort(order)
    with np.errstate(all="ignore"):  # numbers that overflow fail the check below
        for _ in range(100 + 30 * len(order)):
            sums = rows @ weights[back]
            if not sums.min() < 1 - _CLOSE_ENOUGH or monotonic() > deadline:
                break
            if (tightened := _admit(rows[sums.argmin()][order], weights, active, multipliers)) is None:
                break
            weights, active, multipliers = tightened
        least = float((rows @ weights[back]).min())
        # No margin can exceed the length of any weighted mean of the rows.
        ceiling = np.linalg.norm(multipliers @ active) / multipliers.sum()
        is_confirmed = least > 0 and least / np.linalg.norm(weights) >= ceiling * (1 - _CONFIRMED_TO)
    return weights[back] / least if is_confirmed else None


def _admit(row: Floats, weights: Floats, active: Floats, multipliers: Floats) -> tuple[Floats, Floats, Floats] | None:
    """Move w until `row` has a·w = 1, letting go of each active row whose multiplier falls to 0 on the way."""
    own = 0.0
    while True:
        basis, triangle = np.linalg.qr(active.T)
        if not np.isfinite(triangle).all() or not triangle.diagonal().all():
            return None
        along = np.linalg.solve(triangle, basis.T @ row)
        across = row - basis @ (basis.T @ row)
        across = (across - basis @ (basis.T @ across)) * (len(active) < len(row))
        full = (1 - row @ weights) / (across @ across) if across.any() else np.inf
        limits = np.append(np.where(along > 0, multipliers / along, np.inf), full)
        blocking = int(limits.argmin())
        if not np.isfinite(size := limits[blocking]):
            return None
        weights, multipliers, own = weights + size * across, np.maximum(multipliers - size * along, 0), own + size
        if blocking == len(active):
            return weights, np.vstack([active, row]), np.append(multipliers, own)
        active, multipliers = np.delete(active, blocking, axis=0), np.delete(multipliers, blocking)
