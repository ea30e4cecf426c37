"""Finds a data set's columns in a second table, for testing or predicting."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from perceptron_tui.data.cells import LABEL_HEADINGS
from perceptron_tui.data.choosing.classes import LEFT_OUT, Groups, class_places
from perceptron_tui.data.choosing.label import choose_label
from perceptron_tui.data.choosing.lookup import class_finder
from perceptron_tui.data.choosing.rows import Gathered, Usable, as_inputs, gather, labelled_rows
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import ChoiceNeeded, InputError, with_ways
from perceptron_tui.learning.about import About
from perceptron_tui.learning.arrays import Bools
from perceptron_tui.learning.features import Feature
from perceptron_tui.notation import counted, listing, name_key, quoted

Reading = dict[str, Column]
"""The columns of a table, under the names that they had in the training table."""


def feature_columns(table: Table, about: About) -> list[Column]:
    """By name, or by position if either table has no header."""
    return _by_name(table, about) or _features(_by_position(table, about, needs_label=False), about)


def feature_cells(table: Table, features: Sequence[Column], about: About, is_wanted: Bools) -> Gathered:
    """Each column is read as it was in training, as numbers or as categories."""
    return gather(table, features, [bool(feature.categories) for feature in about.described], is_wanted)


def held_out_rows(table: Table, about: About) -> Usable:
    """A second table's rows under the classes of the first."""
    features, label = _test_columns(table, about)
    groups = _same_classes(table, label, about)
    places = class_places(groups, label)
    gathered = feature_cells(table, features, about, places != LEFT_OUT)
    complete = labelled_rows(table, gathered, label, groups, places)
    known = as_inputs(complete.rows, gathered.cells.words, about.described)
    place = f"sheet {quoted(table.sheet)}" if table.sheet and table.name == about.name else table.name
    notes = [f"In {place}: {note}" for note in (*table.notes, *complete.notes, *known.notes)]
    return Usable(known.rows, complete.skipped + known.skipped, notes)


def _test_columns(table: Table, about: About) -> tuple[list[Column], Column]:
    if from_file := table.columns_from_labels:
        unlabelled = replace(table, columns=table.columns[: -len(from_file)])
        named = [column for column in from_file if name_key(column.name) == name_key(about.label)]
        if len(from_file) > 1 and not named:
            raise InputError(f"The test labels have {len(from_file)} columns, and none is {quoted(about.label)}.")
        return feature_columns(unlabelled, about), (named or from_file)[0]
    if features := _by_name(table, about):
        return features, _named(table, about.label) or _other_label(table, features, about)
    reading = _by_position(table, about, needs_label=True)
    return _features(reading, about), reading[about.label]


def _same_classes(table: Table, label: Column, about: About) -> Groups:
    names = label.classes[0]
    find = class_finder(names)
    groups = [list(filter(None, map(find, members))) for members in about.classes]
    known = {name for group in groups for name in group}
    strangers = [name for name in names if name not in known]
    if strangers and not (about.had_other_classes and known):
        trained = listing([quoted(name) for name in about.labels])
        raise InputError(f"{table.name} has the label {listing(strangers)}, but the training classes are {trained}.")
    return groups


def _features(reading: Reading, about: About) -> list[Column]:
    return [reading[name] for name in about.features]


def _other_label(table: Table, features: Sequence[Column], about: About) -> Column:
    """The label under another heading. It is no column that the training table had as something else."""
    taken = set(map(name_key, about.columns))
    others = [column for column in table.columns if column not in features and name_key(column.name) not in taken]
    others = [column for column in others if column.holds_data]
    if len(others) < 2:
        if not others:
            raise _no_label(table)
        return others[0]
    try:
        return choose_label(replace(table, columns=others), DataOptions()).column
    except ChoiceNeeded:
        raise InputError(f"Which column of {table.name} is the label? Head it {quoted(about.label)}.") from None


def _no_label(table: Table) -> InputError:
    way = "--test-labels FILE (if its labels are in a file of their own)"
    return InputError(with_ways(f"{table.name} has no label column, so it cannot be a test set.", [way]))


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
    """Whether each column holds what it did in training; for the label, if there is one, some class of the model."""
    if not all(map(_holds, _features(reading, about), about.described, strict=False)):
        return False
    bias = about.bias_column
    if bias is not None and bias.name in reading and not reading[bias.name].holds_only(bias.value):
        return False
    if about.label not in reading or about.had_other_classes or reading[about.label].kind == "empty":
        return True
    find = class_finder(reading[about.label].classes[0])
    return any(map(find, about.labels))


def _holds(column: Column, feature: Feature) -> bool:
    if not feature.categories:
        return column.kind != "text"
    return column.kind == "empty" or any(map(class_finder(column.classes[0]), feature.categories))
