"""The values in the chosen columns, and the rows that cannot be used."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.cells import readings
from perceptron_tui.data.choosing.classes import LEFT_OUT, UNLABELLED, Groups
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.about import NOT_CHOSEN
from perceptron_tui.learning.arrays import Bools, Classes, Floats
from perceptron_tui.learning.dataset import Rows
from perceptron_tui.learning.features import Cells, Feature, encode
from perceptron_tui.learning.options import LARGEST
from perceptron_tui.notation import counted, exact, listing, quoted

# Turning columns into rows is several times faster in blocks that fit the processor's cache.
_ROWS_IN_BLOCK = 4096


class Gathered(NamedTuple):
    cells: Cells
    gaps: Mapping[Column, Bools]
    """For each column that lacks a value in a wanted row, where it does."""

    @property
    def is_complete(self) -> Bools:
        return ~any_gap(list(self.gaps.values()), len(self.cells.values))


class Usable(NamedTuple):
    """Rows that are ready, and what became of the others."""

    rows: Rows
    skipped: int
    notes: list[str]


def any_gap(gaps: Sequence[Bools], rows: int) -> Bools:
    found = np.zeros(rows, np.bool_)
    for each in gaps:
        found |= each
    return found


def values_of(column: Column, is_category: bool) -> Floats:
    """Its numbers, or for categories their places among its classes. NaN where there is none."""
    if not is_category:
        return column.numbers
    members = column.classes[1]
    return np.where(members < 0, np.nan, members)


def gather(table: Table, columns: Sequence[Column], are_categories: Sequence[bool], is_wanted: Bools) -> Gathered:
    """The columns side by side. A stray word among numbers is an error."""
    pairs = list(zip(columns, are_categories, strict=True))
    gaps = {}
    sources = [values_of(column, is_category) for column, is_category in pairs]
    for (column, is_category), values in zip(pairs, sources, strict=True):
        if column.is_all_numbers:
            continue
        if not is_category and (fault := stray_cell(table, column, is_wanted)):
            raise InputError(fault)
        if (is_gap := np.isnan(values) & is_wanted).any():
            gaps[column] = is_gap
    X = np.empty((len(table), len(columns)))
    for start in range(0, len(table), _ROWS_IN_BLOCK):
        block = slice(start, start + _ROWS_IN_BLOCK)
        X[block] = np.array([values[block] for values in sources]).T
    return Gathered(Cells(X, [column.classes[0] if is_category else () for column, is_category in pairs]), gaps)


def stray_cell(table: Table, column: Column, is_wanted: Bools) -> str | None:
    """What is wrong with the first wanted cell that is neither a usable number nor missing."""
    if column.is_all_numbers:
        return None
    is_stray = (column.text_cells | (np.abs(column.numbers) > LARGEST)) & is_wanted
    if not is_stray.any():
        return None
    row = int(is_stray.argmax())
    cell = column.cell(row)
    place = f"{table.name}, line {table.lines[row]}: {quoted(cell)} in {quoted(column.name)}"
    point, comma = readings(cell)
    if not column.text_cells[row]:
        return f"{place} is beyond ±{LARGEST:g}. Mend the cell, or empty it to skip the row."
    if point is not None and comma is not None:
        return f"{place} could mean {exact(point)} or {exact(comma)}. Write it without a thousands separator."
    return f"{place} is not a number. Mend the cell, or empty it to skip the row."


def labelled_rows(table: Table, gathered: Gathered, label: Column, groups: Groups, places: Classes) -> Usable:
    """The complete rows of the chosen classes, with categories still as their places."""
    is_wanted = places != LEFT_OUT
    gaps = dict(gathered.gaps)
    if (is_unlabelled := places == UNLABELLED).any():
        gaps[label] = is_unlabelled
    is_skipped = any_gap(list(gaps.values()), len(table))
    notes = []
    if unwanted := len(table) - int(np.count_nonzero(is_wanted)):
        chosen = {name for group in groups for name in group}
        others = listing([name for name in label.classes[0] if name not in chosen], most=6)
        notes.append(f"Left out {counted(unwanted, 'row')} of {others}: {NOT_CHOSEN}")
    if skipped := int(np.count_nonzero(is_skipped)):
        lines = ", ".join(map(str, table.lines[is_skipped][:5])) + (", …" if skipped > 5 else "")
        noun = "line" if skipped == 1 else "lines"
        notes.append(f"Skipped {counted(skipped, 'row')} with a missing value in {costs(gaps)}: {noun} {lines}.")
    rows = Rows(gathered.cells.values, places)
    return Usable(rows.take(is_wanted & ~is_skipped) if unwanted or skipped else rows, skipped, notes)


def costs(gaps: Mapping[Column, Bools]) -> str:
    """The columns that cost rows, the costliest first."""
    counts = {column: int(np.count_nonzero(is_gap)) for column, is_gap in gaps.items()}
    if len(counts) == 1:
        return listing([column.name for column in counts])
    ranked = sorted(counts, key=lambda column: -counts[column])
    return listing([f"{column.name} ({counts[column]:,})" for column in ranked], most=6)


def as_inputs(rows: Rows, words: Sequence[Sequence[str]], features: Sequence[Feature]) -> Usable:
    """With categories turned into inputs. Only test rows can have one that the features lack."""
    encoded = encode(Cells(rows.X, words), features)
    ready = Rows(encoded.X, rows.classes, rows.source_rows)
    if not encoded.strangers:
        return Usable(ready, 0, [])
    skipped = int(np.count_nonzero(~encoded.is_known))
    note = f"Skipped {counted(skipped, 'test row')} with {encoded.strangers_listed}."
    return Usable(ready.take(encoded.is_known), skipped, [note])
