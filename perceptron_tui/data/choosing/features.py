"""Chooses the features: every column but those that one of `_REASONS`, at the end, leaves out."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.choosing import headings, text
from perceptron_tui.data.choosing.lookup import find_columns, offer, spelled_list
from perceptron_tui.data.choosing.one_hot import one_hot_group
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import LONG_TABLE_ROWS, Column, Table
from perceptron_tui.errors import InputError, with_ways
from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.notation import listing, name_key, quoted

NOT_ASKED_FOR = "not chosen"
_LEAST_ROWS_OF_BIAS = 3


class Features(NamedTuple):
    columns: list[Column]
    left_out: dict[Column, str]
    """With the reason for each."""
    bias: Column | None = None
    """The one among `columns` that is all 1 or all -1."""

    @property
    def notes(self) -> list[str]:
        names: dict[str, list[str]] = {}
        for column, reason in self.left_out.items():
            if column.kind != "empty" or not column.name.startswith("column "):
                names.setdefault(reason, []).append(column.name)
        notes = [f"Left out {listing(listed, most=6)}: {reason}." for reason, listed in names.items()]
        if any(reason.is_guess and reason.words in names for reason in _REASONS):
            notes.append("To keep such a column, list the features.")
        return notes


def listed_features(table: Table, options: DataOptions) -> list[Column]:
    """Those that --features names. `all` names none in particular."""
    if [name_key(str(name)) for name in options.features] == ["all"]:
        return []
    return find_columns(table, options.features, "--features")


def choose_features(table: Table, label: Column, options: DataOptions, is_wanted: Bools | None = None) -> Features:
    """`is_wanted` marks the rows of the chosen classes, once those are known."""
    listed = listed_features(table, options)
    dropped = set(find_columns(table, options.drop, "--drop"))
    if label in listed:
        rest = spelled_list(table, [column for column in listed if column is not label])
        way = offer("without it", features=rest or "all")
        raise InputError(with_ways(f"{quoted(label.name)} is the label, so --features cannot include it.", [way]))
    others = [column for column in table.columns if column is not label]
    reasons = _reasons(_Setting(table, label, is_wanted, is_typed=options.points is not None), others)
    columns = [column for column in listed or others if column not in dropped and (listed or column not in reasons)]
    used = set(columns)
    left_out = {column: reasons.get(column, NOT_ASKED_FOR) for column in others if column not in used}
    are_all_features = listed or math.prod(options.image_size) == len(columns)
    return Features(columns, left_out, None if are_all_features else _bias_column(table, columns))


def drop_offer(table: Table, options: DataOptions, columns: Collection[Column], why: str) -> str:
    """A second --drop would replace the first, so this one holds both."""
    return offer(why, drop=spelled_list(table, [*find_columns(table, options.drop, "--drop"), *columns]))


def _bias_column(table: Table, columns: list[Column]) -> Column | None:
    if len(table) < _LEAST_ROWS_OF_BIAS or len(columns) < 2:
        return None
    constant = (column for column in columns if column.holds_only(1) or column.holds_only(-1))
    return next((column for column in constant if not column.is_nominal), None)


@dataclass(frozen=True)
class _Setting:
    table: Table
    label: Column
    is_wanted: Bools | None
    is_typed: bool

    @cached_property
    def label_group(self) -> list[Column]:
        return one_hot_group(self.table, self.label)

    @cached_property
    def has_measurements(self) -> bool:
        others = (column for column in self.table.columns if column is not self.label and not column.is_id)
        return any(column.kind == "numbers" and column.class_count > 2 for column in others)


class _Reason(NamedTuple):
    words: str
    holds: Callable[[_Setting, Column], bool]
    is_guess: bool = False
    """A guess never takes the last feature, nor a column of rows that were typed in."""


def _reasons(setting: _Setting, columns: list[Column]) -> dict[Column, str]:
    reasons: dict[Column, str] = {}
    for reason in _REASONS:
        if reason.is_guess and setting.is_typed:
            continue
        found = [column for column in columns if column not in reasons and reason.holds(setting, column)]
        if not (reason.is_guess and len(reasons) + len(found) == len(columns)):
            reasons |= {column: reason.words.format(example=_example(column)) for column in found}
    return reasons


def _example(column: Column) -> str:
    return quoted(column.cell(int(column.text_cells.argmax())))


def _has_one_category(setting: _Setting, column: Column) -> bool:
    if not text.can_be_categories(column):
        return False
    members = column.classes[1] if setting.is_wanted is None else column.classes[1][setting.is_wanted]
    return len(np.unique(members[members >= 0])) < 2


def _gives_the_label_away(setting: _Setting, column: Column) -> bool:
    """As `species` does beside `is_setosa`. In a few rows, or among categories alone, it may be a true feature."""
    table, label = setting.table, setting.label
    if not text.can_be_categories(column):
        return False
    is_named_so = headings.suggests_label(table, column) or headings.mentions_label(column)
    is_as_fine = column.class_count == label.class_count
    if not (is_named_so or (len(table) >= LONG_TABLE_ROWS and (is_as_fine or setting.has_measurements))):
        return False
    ours, theirs = column.classes[1], label.classes[1]
    is_known = (ours >= 0) & (theirs >= 0)
    pairs = ours[is_known] * label.class_count + theirs[is_known]
    return len(np.unique(pairs)) == len(np.unique(ours[is_known]))


def _is_another_output(setting: _Setting, column: Column) -> bool:
    """As OR is beside AND, or the neuron's y beside the desired d."""
    are_outputs = all(headings.names_an_output(setting.table, each) for each in (setting.label, column))
    return are_outputs and column.class_count <= 2


def _possible_ids(setting: _Setting, column: Column) -> Floats | None:
    """The values of a first column of whole numbers: with no heading in a long table, or headed like a number."""
    table = setting.table
    if column is not table.columns[0] or not (column.values == column.values.round()).all():
        return None
    if table.has_header:
        return column.values if headings.says_numbering(column) and len(table) > 3 else None
    return column.values if len(table) >= LONG_TABLE_ROWS else None


def _counts_the_rows(setting: _Setting, column: Column) -> bool:
    values = _possible_ids(setting, column)
    return values is not None and bool(np.mean(np.diff(values) == 1) >= 0.9)


def _holds_long_codes(setting: _Setting, column: Column) -> bool:
    """Prices and incomes are long too, but they are round."""
    values = _possible_ids(setting, column)
    if values is None or values.min() < 10_000 or np.mean(values % 10 == 0) > 0.5:
        return False
    return len(np.unique(values)) >= 0.9 * len(values)


_REASONS = (
    _Reason("empty", lambda _, column: column.kind == "empty"),
    _Reason("an id, not a measurement", lambda _, column: column.is_id),
    _Reason("from the labels file", lambda _, column: column.is_from_labels),
    _Reason("text, such as {example}", lambda _, column: text.is_free_text(column)),
    _Reason("codes, such as {example}", lambda _, column: text.is_mixed_codes(column)),
    _Reason("it marks training and test rows", lambda _, column: text.marks_the_split(column)),
    _Reason("the same on every row", _has_one_category),
    _Reason("the rest of a one-hot label", lambda setting, column: column in setting.label_group, is_guess=True),
    _Reason("another output", _is_another_output, is_guess=True),
    _Reason("it gives the label away", _gives_the_label_away, is_guess=True),
    _Reason("an id, since it counts the rows", _counts_the_rows, is_guess=True),
    _Reason("an id, since its numbers are long and seldom recur", _holds_long_codes, is_guess=True),
)
