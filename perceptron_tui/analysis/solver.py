"""The two programs that HiGHS solves. Each row a of the matrix asks for a·w > 0. Nothing here is trusted."""

from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats, Ints


class Solution(NamedTuple):
    weights: Floats
    level: float
    """The least a·w that the solver claims."""
    support: Ints
    """The rows that hold the answer in place."""
    multipliers: Floats


def deepest_in_box(rows: Floats, deadline: float) -> Solution | None:
    """Maximise the least a·w, with each weight between -1 and 1."""
    width = rows.shape[1]

    def solve(subset: Floats) -> tuple[Floats, float, Floats] | None:
        highs = _model(deadline)
        highs.addVars(width + 1, np.append(-np.ones(width), -np.inf), np.append(np.ones(width), np.inf))
        highs.changeColCost(width, -1.0)
        answer = _run(highs, np.column_stack([subset, -np.ones(len(subset))]), 0.0)
        return answer and (answer[0][:-1], float(answer[0][-1]), answer[1])

    return _with_few_rows(rows, solve, np.zeros(0, np.int64), is_enough=lambda found: found.level < 1e-11)


def shortest(rows: Floats, start: Ints, deadline: float) -> Solution | None:
    """Minimise ‖w‖ with every a·w at least 1."""
    width = rows.shape[1]
    size = float(np.abs(rows).max())

    def solve(subset: Floats) -> tuple[Floats, float, Floats] | None:
        highs = _model(deadline)
        highs.addVars(width, np.full(width, -np.inf), np.full(width, np.inf))
        places = np.arange(width + 1, dtype=np.int32)
        highs.passHessian(width, width, 1, places, places[:-1], np.ones(width))
        answer = _run(highs, subset / size, 1.0)
        return answer and (answer[0] / size, 1.0, answer[1])

    return _with_few_rows(rows, solve, start, is_enough=lambda _: False)


def _with_few_rows(
    rows: Floats,
    solve: Callable[[Floats], tuple[Floats, float, Floats] | None],
    start: Ints,
    is_enough: Callable[[Solution], bool],
) -> Solution | None:
    """Only a few rows decide the answer, so solve for some and add those that the answer gets worst."""
    batch = 100 + 3 * rows.shape[1]
    chosen = np.union1d(start, np.linspace(0, len(rows) - 1, batch).astype(np.int64))
    while answer := solve(rows[chosen]):
        weights, level, duals = answer
        holds = duals > 1e-12 * duals.max()
        found = Solution(weights, level, chosen[holds], duals[holds])
        shortfall = level * (1 - 1e-7) - rows @ weights
        shortfall[chosen] = 0
        worst = np.flatnonzero(shortfall > 0)
        if not len(worst) or is_enough(found):
            return found
        chosen = np.union1d(chosen, worst[np.argsort(-shortfall[worst])[:batch]])
    return None


def _model(deadline: float) -> Any:
    import highspy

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
    return highs


def _run(highs: Any, matrix: Floats, least: float) -> tuple[Floats, Floats] | None:
    """The best values of the variables, and each row's multiplier."""
    count, width = matrix.shape
    starts, columns = (
        np.arange(count, dtype=np.int32) * width,
        np.tile(np.arange(width, dtype=np.int32), count),
    )
    highs.addRows(count, np.full(count, least), np.full(count, np.inf), matrix.size, starts, columns, matrix.ravel())
    highs.run()
    if highs.getModelStatus().name != "kOptimal":
        return None
    solution = highs.getSolution()
    return np.array(solution.col_value), np.abs(solution.row_dual)
