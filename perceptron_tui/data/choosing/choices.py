"""A table's label, classes and features while they are being chosen by hand, and the options that they come to."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from perceptron_tui.data.choosing.classes import (
    LEFT_OUT,
    Groups,
    Sides,
    choose_classes,
    class_places,
    commonest_two,
    usual_side,
)
from perceptron_tui.data.choosing.features import NOT_ASKED_FOR, Features, choose_features
from perceptron_tui.data.choosing.label import choose_label, likely_labels
from perceptron_tui.data.choosing.lookup import find_columns, spelled, spelled_list
from perceptron_tui.data.choosing.rows import any_gap, values_of
from perceptron_tui.data.choosing.text import can_be_categories
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Bools
from perceptron_tui.learning.limits import MAX_CLASSES
from perceptron_tui.notation import counted

_MOST_CLASSES = 100
SIGNS = (1, -1, 0)
"""Positive, negative, left out."""


class Choices:
    """They start as the options and the evidence would have them, with a best guess where that is a question."""

    def __init__(self, table: Table, options: DataOptions) -> None:
        self.table, self._given = table, options
        self._gaps: dict[Column, Bools] = {}
        try:
            label = choose_label(table, options).column
        except InputError:
            likely = [column for column in likely_labels(table, options) if column.class_count > 1]
            label = likely[0] if likely else table.columns[-1]
        self._take_label(label, options)
        self.features = set(self._unasked.columns)
        with suppress(InputError):
            self.features = set(choose_features(table, label, options, self._is_wanted).columns)

    def _take_label(self, label: Column, options: DataOptions) -> None:
        self.label = label
        names = label.classes[0] if label.class_count <= _MOST_CLASSES else []
        self.signs = dict.fromkeys(names, 0)
        self.are_apart = False
        """Whether each label that is not left out is a class of its own, and not on one of two sides."""
        if names:
            try:
                groups = choose_classes(self.table, label, options)
            except InputError:
                groups = _guessed_sides(label)
            self.are_apart = len(groups) > 2
            chosen = {name: 1 if place or self.are_apart else -1 for place, each in enumerate(groups) for name in each}
            if self.are_apart:
                self.signs = chosen | {name: 0 for name in names if name not in chosen}  # in the order that was given
            else:
                self.signs |= {name: chosen[name] for name in names if name in chosen}
        self._unasked = self._unasked_features()

    def _unasked_features(self) -> Features:
        return choose_features(self.table, self.label, replace(self._given, features=(), drop=()), self._is_wanted)

    @property
    def groups(self) -> Groups:
        sides = Sides(*([name for name, sign in self.signs.items() if sign == wanted] for wanted in (-1, 1)))
        return list(zip(sides.positive)) if self.are_apart else sides

    @property
    def _is_wanted(self) -> Bools:
        return class_places(self.groups, self.label) != LEFT_OUT if self.signs else np.ones(len(self.table), np.bool_)

    def turn_label(self, direction: int) -> None:
        """Features that were switched by hand stay as they are; the others follow the new label."""
        added, removed = self.features - set(self._unasked.columns), set(self._unasked.columns) - self.features
        columns = self.table.columns
        self._take_label(columns[(columns.index(self.label) + direction) % len(columns)], DataOptions())
        self.features = (set(self._unasked.columns) | added) - removed - {self.label}

    def turn_class(self, name: str, direction: int) -> None:
        signs = (1, 0) if self.are_apart else SIGNS
        self.signs[name] = signs[(signs.index(self.signs[name]) + direction) % len(signs)]

    def turn_grouping(self, _direction: int) -> None:
        self.are_apart = not self.are_apart
        if self.are_apart:
            self.signs = dict.fromkeys(self.signs, 1)
        else:
            lesser, greater = commonest_two(self.label)
            self.signs = dict.fromkeys(self.label.classes[0], 0) | {lesser: -1, greater: 1}

    def toggle(self, column: Column) -> None:
        self.features ^= {column}

    def use_only(self, names: str) -> None:
        options = replace(self._given, features=names, drop=())
        self.features = set(choose_features(self.table, self.label, options, self._is_wanted).columns)

    def drop(self, names: str) -> None:
        self.features -= set(find_columns(self.table, DataOptions(drop=names).drop, "--drop"))

    def use_of(self, column: Column) -> str:
        if column not in self.features:
            reason = self._unasked.left_out.get(column, NOT_ASKED_FOR)
            return "left out" if reason == NOT_ASKED_FOR else reason
        if column is self._unasked.bias:
            return "✓ as the bias's input"
        is_category = can_be_categories(column)
        if not is_category and column.text_cells.any():
            return f"✓ used, but line {self.table.lines[column.text_cells.argmax()]} has a word"
        use = f"✓ {column.class_count} categories" if is_category else "✓ used"
        missing = 0 if column.is_all_numbers else int(np.count_nonzero(self._gaps_in(column)))
        return f"{use}, missing in {counted(missing, 'row')}" if missing else use

    def _gaps_in(self, column: Column) -> Bools:
        if column not in self._gaps:
            self._gaps[column] = np.isnan(values_of(column, can_be_categories(column)))
        return self._gaps[column]

    def rows_used(self) -> int:
        if not self.signs:
            return 0
        gaps = [self._gaps_in(column) for column in self.features if not column.is_all_numbers]
        is_chosen = class_places(self.groups, self.label) >= 0
        return int(np.count_nonzero(is_chosen & ~any_gap(gaps, len(self.table))))

    def options(self, others: DataOptions) -> DataOptions:
        """Features are left unsaid where that gives the same, so that the true reasons for the rest are reported."""
        options = replace(self._with_classes(others), label=spelled(self.table, self.label))
        unasked = self._unasked_features()
        dropped = set(unasked.columns) - self.features
        loses_most_rows = 2 * self.rows_used() < np.count_nonzero(self._is_wanted)
        is_shorter = len(dropped) < len(self.features) or unasked.bias in self.features
        if self.features <= set(unasked.columns) and is_shorter and not loses_most_rows:
            return replace(options, features=(), drop=spelled_list(self.table, dropped))
        return replace(options, features=spelled_list(self.table, self.features), drop=())

    def _with_classes(self, others: DataOptions) -> DataOptions:
        if self.are_apart:
            names = [name for (name,) in self.groups]
            if not (2 <= len(names) <= MAX_CLASSES and self.features):
                raise InputError(f"Choose from 2 to {MAX_CLASSES} classes, and at least one feature.")
            return others.changed_by({"classes": "all" if names == self.label.classes[0] else names})
        negative, positive = map(tuple, self.groups)
        has_classes = (positive and negative) or (len(self.signs) == 1 and (positive or negative))
        if not (has_classes and self.features):
            raise InputError("Choose at least one positive class, one negative class and one feature.")
        return others.changed_by({"positive": positive, "negative": negative})


def _guessed_sides(label: Column) -> Sides:
    if label.class_count == 1:
        return usual_side(label)
    lesser, greater = commonest_two(label)
    return Sides([lesser], [greater])
