"""Finds a data set's columns in a second table, for testing or predicting."""

from collections.abc import Iterator, Sequence

import numpy as np

from perceptron_tui.data.cells import LABEL_HEADINGS
from perceptron_tui.data.selection import choose_label, class_finder, labelled_rows
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import About, Rows
from perceptron_tui.notation import counted, listing, name_key

Reading = dict[str, Column]
"""The columns of a table, under the names that they had in the training table."""


def feature_columns(table: Table, about: About) -> list[Column]:
    """By name, or by position if either table has no header."""
    return _by_name(table, about) or _features(_by_position(table, about, needs_label=False), about)


def held_out_rows(table: Table, about: About) -> tuple[Rows, int, list[str]]:
    """A second table's rows under the classes of the first, how many were skipped, and notes."""
    if features := _by_name(table, about):
        label = _named(table, about.label) or _other_label(table, features)
    else:
        reading = _by_position(table, about, needs_label=True)
        features, label = _features(reading, about), reading[about.label]
    names = label.classes[0]
    find = class_finder(names)
    positive = list(filter(None, map(find, about.positive)))
    negative = list(filter(None, map(find, about.negative)))
    known = {*positive, *negative}
    strangers = [name for name in names if name not in known]
    if strangers and not (about.had_other_classes and known):
        trained = listing([*about.negative, *about.positive])
        raise InputError(f"{table.name} has the label {listing(strangers)}, but the training classes are {trained}.")
    rows, skipped, notes = labelled_rows(table, features, label, positive, negative)
    return rows, skipped, [f"In {table.name}: {note}" for note in (*table.notes, *notes)]


def _features(reading: Reading, about: About) -> list[Column]:
    return [reading[name] for name in about.features]


def _other_label(table: Table, features: Sequence[Column]) -> Column:
    others = [column for column in table.columns if column not in features and column.kind != "empty"]
    others = [column for column in others if not column.is_id]
    label = others[0] if len(others) == 1 else choose_label(table, None) if others else None
    if label is None or label in features:
        raise _no_label(table)
    return label


def _no_label(table: Table) -> InputError:
    return InputError(f"{table.name} has no label column, so it cannot be a test set.")


def _by_name(table: Table, about: About) -> list[Column] | None:
    """None where names cannot settle it, because one of the two tables had none."""
    if not table.has_header:
        return None
    found = {name: _named(table, name) for name in about.features}
    missing = [name for name, column in found.items() if column is None]
    if not missing or (table.is_sparse and all(name[1:].isdecimal() for name in missing)):
        return [found[name] or Column(name, np.zeros(len(table))) for name in about.features]
    if about.has_header or len(missing) < len(found):
        present = listing([column.name for column in table.columns], most=40)
        raise InputError(f"{table.name} lacks the model's {listing(missing)}. Its columns are {present}.")
    return None


def _named(table: Table, name: str) -> Column | None:
    matches = table.named(name)
    if len(matches) > 1:
        raise InputError(f"{table.name} has several columns named {listing([name])}. Rename all but one.")
    return matches[0] if matches else None


def _by_position(table: Table, about: About, needs_label: bool) -> Reading:
    readings = list(_readings(table, about))
    if not readings:
        raise InputError(
            f"{table.name} has {counted(len(_filled(table, about)), 'column')}, but the model takes "
            f"{counted(len(about.features), 'feature')}: {listing(about.features)}. Give those, in that order."
        )
    if needs_label and not (readings := [reading for reading in readings if about.label in reading]):
        raise _no_label(table)
    readings = [reading for reading in readings if _fits(reading, about)] or readings[:1]
    different = list({tuple(_features(reading, about)): reading for reading in readings}.values())
    if len(different) > 1:
        first, second = (listing(list(reading), most=8) for reading in different[:2])
        raise InputError(
            f"{table.name} has two readings: its columns may be {first}, or {second}. Name them in a header line."
        )
    return readings[0]


def _filled(table: Table, about: About) -> list[Column]:
    filled = [column for column in table.columns if not column.is_id]
    while len(filled) > len(about.features) and filled[-1].kind == "empty":
        filled.pop()
    return filled


def _readings(table: Table, about: About) -> Iterator[Reading]:
    """Each arrangement of the training table's columns that is as wide as this table."""
    columns = _filled(table, about)
    unlabelled = [name for name in about.columns if name != about.label]
    headed = [column for column in columns if table.has_header and name_key(column.name) in LABEL_HEADINGS]
    if headed:
        others = [column for column in columns if column not in headed]
        for reading in _arranged(others, [about.features, unlabelled]):
            yield {**reading, about.label: headed[0]}
    elif not (about.has_header or table.has_header) and len(table.columns) == len(about.columns):
        yield from _arranged(table.columns, [about.columns])  # laid out like the training table, and as nameless
    else:
        arrangements = [about.features, about.columns, unlabelled, (*about.features, about.label)]
        yield from list(_arranged(columns, arrangements)) or _arranged(table.columns, arrangements)


def _arranged(columns: Sequence[Column], arrangements: Sequence[Sequence[str]]) -> Iterator[Reading]:
    return (dict(zip(names, columns, strict=True)) for names in arrangements if len(names) == len(columns))


def _fits(reading: Reading, about: About) -> bool:
    """Whether the features hold numbers, and the label, if there is one, some class of the model."""
    if any(column.kind == "text" for column in _features(reading, about)):
        return False
    if about.label not in reading or about.had_other_classes or reading[about.label].kind == "empty":
        return True
    find = class_finder(reading[about.label].classes[0])
    return any(map(find, (*about.positive, *about.negative)))
