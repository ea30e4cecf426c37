"""Finds a data set's columns in a second table, for testing or predicting."""

import numpy as np

from perceptron_tui.data.cells import name_key
from perceptron_tui.data.selection import choose_label, find_class, labelled_rows
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import About, Rows
from perceptron_tui.notation import counted, listing


def feature_columns(table: Table, about: About) -> list[Column]:
    """By name, or by position if either table has no header."""
    by_name = {name: _named(table, name) for name in about.features} if table.has_header else {}
    missing = [name for name in about.features if by_name.get(name) is None]
    if not missing or (table.is_sparse and all(name[1:].isdecimal() for name in missing)):
        return [by_name[name] or Column(name, np.zeros(len(table))) for name in about.features]
    if table.has_header and (about.has_header or len(missing) < len(about.features)):
        present = listing([column.name for column in table.columns], most=40)
        raise InputError(f"{table.name} lacks the model's {listing(missing)}. Its columns are {present}.")
    places = _places(table, about)
    return [places[name] for name in about.features]


def _named(table: Table, name: str) -> Column | None:
    matches = [column for column in table.columns if column.name == name]
    matches = matches or [column for column in table.columns if name_key(column.name) == name_key(name)]
    if len(matches) > 1:
        raise InputError(f"{table.name} has several columns named {listing([name])}. Rename all but one.")
    return matches[0] if matches else None


def _places(table: Table, about: About) -> dict[str, Column]:
    """The columns under the names they would have in a table of the same width as this one."""
    unlabelled = [name for name in about.columns if name != about.label]
    filled = [column for column in table.columns if not column.is_id]
    while len(filled) > len(about.features) and filled[-1].kind == "empty":
        filled.pop()
    for columns in (filled, table.columns) if not table.has_header else (filled,):
        for names in (about.features, about.columns, unlabelled, (*about.features, about.label)):
            if len(names) == len(columns):
                return dict(zip(names, columns, strict=True))
    raise InputError(
        f"{table.name} has {counted(len(filled), 'column')}, but the model takes "
        f"{counted(len(about.features), 'feature')}: {listing(about.features)}. Give those, in that order."
    )


def held_out_rows(table: Table, about: About) -> tuple[Rows, int, list[str]]:
    """A second table's rows under the classes of the first, how many were skipped, and notes."""
    features = feature_columns(table, about)
    label = _named(table, about.label) if table.has_header else _places(table, about).get(about.label)
    label = label or choose_label(table, None)
    if label in features:
        raise InputError(f"{table.name} has no label column, so it cannot be a test set.")
    names = label.classes[0]
    positive, negative = (
        [found for name in side if (found := find_class(names, name))] for side in (about.positive, about.negative)
    )
    strangers = [name for name in names if name not in positive + negative]
    # Other classes are expected only if the training table had some too.
    has_third_class = any(note.endswith("not a chosen class.") for note in about.notes)
    if strangers and not (has_third_class and positive + negative):
        known = listing([*about.negative, *about.positive])
        raise InputError(f"{table.name} has the label {listing(strangers)}, but the training classes are {known}.")
    rows, skipped, notes = labelled_rows(table, features, label, positive, negative)
    return rows, skipped, [f"In {table.name}: {note}" for note in (*table.notes, *notes)]
