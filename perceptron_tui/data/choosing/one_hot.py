"""A label that is spread over several columns, with a 1 in exactly one of them on each row."""

from itertools import takewhile

import numpy as np

from perceptron_tui.data.table import Column, Table

# In fewer rows, inputs of 0 and 1 often look like this by chance.
_LEAST_ROWS = 6


def one_hot_group(table: Table, label: Column) -> list[Column]:
    """The neighbouring columns that make such a label with this one, itself included; or else nothing."""
    if len(table) < _LEAST_ROWS or not _is_flag(label):
        return []
    place = table.number_of(label) - 1
    before = _exclusive_run(label, list(reversed(table.columns[:place])))
    after = _exclusive_run(label, list(table.columns[place + 1 :]))
    run = [*reversed(before), label, *after]
    for start in range(len(before) + 1):
        group = _completed(run[start:])
        if label in group and _is_beyond_chance(table, group):
            return group
    return []


def _is_flag(column: Column) -> bool:
    return column.holds_only(0, 1) or column.holds_only(-1, 1)


def _exclusive_run(label: Column, columns: list[Column]) -> list[Column]:
    """The first few columns that are written like the label, and are never 1 on a row where the label is."""
    is_on, off = label.values == 1, float(label.values.min())
    return list(takewhile(lambda each: each.holds_only(off, 1) and not (each.values[is_on] == 1).any(), columns))


def _completed(columns: list[Column]) -> list[Column]:
    """As many of the columns, from the first, as it takes for each row to have exactly one 1."""
    ones = np.zeros(len(columns[0].values))
    for count, column in enumerate(columns, 1):
        ones += column.values == 1
        if ones.max() > 1 or not (column.values == 1).any():
            break
        if ones.min() == 1:
            return columns[:count] if count > 1 else []
    return []


def _is_beyond_chance(table: Table, group: list[Column]) -> bool:
    """In a truth table, a pair of opposite columns is just an output that is NOT of an input."""
    others = [column for column in table.columns if column not in group and column.kind != "empty"]
    return bool(others) and (len(group) > 2 or not all(map(_is_flag, others)))
