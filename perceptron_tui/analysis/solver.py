"""The linear program that HiGHS solves. Each row a of the matrix asks for a·w > 0. Nothing here is trusted."""

from time import monotonic
from typing import NamedTuple

import numpy as np
lazy import highspy

from perceptron_tui.learning.arrays import Floats, Ints


class Solution(NamedTuple):
    weights: Floats
    support: Ints
    """The rows that hold the answer in place."""
    multipliers: Floats


def deepest_in_box(rows: Floats, deadline: float) -> Solution | None:
    """Maximise the least a·w, with each weight between -1 and 1.

    Only a few rows decide the answer, so solve for some, add those that the answer gets worst, and go on.
    """
    width = rows.shape[1]
    highs = highspy.Highs()
    options = {
        "output_flag": False,
        "presolve": "off",
        "time_limit": max(deadline - monotonic(), 0.0),
        "small_matrix_value": 1e-12,
        "primal_feasibility_tolerance": 1e-9,
        "dual_feasibility_tolerance": 1e-9,
    }
    for name, value in options.items():
        highs.setOptionValue(name, value)
    highs.addVars(width + 1, np.append(-np.ones(width), -np.inf), np.append(np.ones(width), np.inf))
    highs.changeColCost(width, -1.0)

    batch = 100 + 3 * width
    chosen, fresh = np.zeros(0, np.int64), np.unique(np.linspace(0, len(rows) - 1, batch).astype(np.int64))
    while True:
        count, matrix = len(fresh), np.column_stack([rows[fresh], -np.ones(len(fresh))])
        owners, columns = np.nonzero(matrix)
        starts, values = np.searchsorted(owners, np.arange(count)), matrix[owners, columns]
        highs.addRows(count, np.zeros(count), np.full(count, np.inf), len(values), starts, columns, values)
        chosen = np.append(chosen, fresh)
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        solution = highs.getSolution()
        weights, level, duals = np.array(solution.col_value[:-1]), solution.col_value[-1], np.abs(solution.row_dual)
        shortfall = level / 2 - rows @ weights
        shortfall[chosen] = 0
        worst = np.flatnonzero(shortfall > 0)
        if not len(worst) or level < 1e-11:
            holding = np.flatnonzero(duals > 1e-12 * duals.max())
            holding = holding[np.argsort(chosen[holding])]
            return Solution(weights, chosen[holding], duals[holding])
        fresh = worst[np.argsort(-shortfall[worst])[:batch]]
