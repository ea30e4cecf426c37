"""The Gram matrix: the kernel's value for each pair of training rows, with the current row lit."""

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.notation import number
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink, Paper
from perceptron_tui.plotting.pictures import draw_sample
from perceptron_tui.plotting.symbols import symbols_for

_SIDE_LABEL = 8
_WIDEST_GAP = 4


def draw_gram(grid: Grid, dual: Dual, current: int | None) -> Caption:
    """In numbers where they fit, and otherwise as a picture. `dual` has the weights that the current row meets."""
    matrix = dual.space.values(dual.space.inputs.values, slice(None))
    if len(matrix) + 3 <= grid.height:
        for digits in (4, 3, 2):
            table = _table(dual, matrix, digits)
            if sum(widths := _widths(grid, table)) + len(widths) <= grid.width:
                _draw_table(grid, table, widths, current)
                return _table_caption(current)
    _draw_picture(grid, dual, matrix, current)
    least, most = min(float(matrix.min()), 0.0), float(matrix.max())
    return Caption("Gram matrix", [[(f"K from {number(least, 3)}, blank, to {number(most, 3)}, solid", Ink.MUTED)]])


def _table_caption(current: int | None) -> Caption:
    legend = ["K for each pair of rows"] if current is None else ["counts before this step", "K for each pair"]
    return Caption("Gram matrix", [[(words, Ink.MUTED)] for words in legend])


def _table(dual: Dual, matrix: Floats, digits: int) -> list[list[str]]:
    """Under the matrix stands what each column is multiplied by, if there is one output."""
    train = dual.setup.dataset.train
    symbols = symbols_for(dual.setup.dataset.about.class_names)
    table = [["", *(f"K{row}" for row in train.numbers)]]
    for row, own, values in zip(train.numbers, train.classes, matrix.tolist(), strict=True):
        table.append([f"{symbols[own].mark} row {row}", *(number(value, digits) for value in values)])
    table.append(["count", *map(str, dual.counts.tolist())])
    if not dual.setup.scheme:
        table.append(["α·d", *(number(weight, digits) for weight in dual.weights[0].tolist())])
    return table


def _widths(grid: Grid, table: list[list[str]]) -> list[int]:
    return [max(map(grid.measure, column)) for column in zip(*table, strict=True)]


def _draw_table(grid: Grid, table: list[list[str]], widths: list[int], current: int | None) -> None:
    gap = min((grid.width - sum(widths)) // len(widths), _WIDEST_GAP)
    ends = np.cumsum(np.array(widths) + gap).tolist()
    pitch = 2 if 2 * len(table) <= grid.height else 1
    area = grid.part(
        (grid.width - ends[-1]) // 2, (grid.height - pitch * (len(table) - 1)) // 2, ends[-1] + 1, grid.height
    )
    for place, cells in enumerate(table):
        is_lit, y = place - 1 == current, pitch * place
        ink = Ink.STRONG if is_lit else Ink.MUTED if not place else Ink.CHANGED if place >= len(widths) else Ink.TEXT
        for cell, end in zip(cells, ends, strict=True):
            area.right(y, cell, ink, end)
        if is_lit:
            area.text(0, y, "▸", Ink.STRONG)
            area.part(0, y, area.width, 1).papers[:] = Paper.CURRENT


def _draw_picture(grid: Grid, dual: Dual, matrix: Floats, current: int | None) -> None:
    """The current row is pointed at, and drawn again under the matrix."""
    rows, numbers = len(matrix), dual.setup.dataset.train.numbers
    height = min(grid.height - 2, (grid.width - _SIDE_LABEL - 1) // 2)
    if height < 1:
        return
    left = _SIDE_LABEL + (grid.width - _SIDE_LABEL - 2 * height) // 2
    draw_sample(grid.part(left, 0, 2 * height, height), matrix.ravel(), (rows, rows))
    if current is None:
        return
    y = int((current + 0.5) * height / rows)
    grid.right(y, f"row {numbers[current]}▸", Ink.STRONG, left)
    grid.right(height + 1, f"row {numbers[current]} ", Ink.STRONG, left)
    draw_sample(grid.part(left, height + 1, 2 * height, 1), matrix[current], (rows, 1), among=matrix)
