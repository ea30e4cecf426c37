"""Rows of features, each in one of two classes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Bools, Classes, Floats, Ints
from perceptron_tui.learning.features import MOST_CATEGORIES, Cells, Feature, cells_of, encode, is_numeric
from perceptron_tui.learning.frames import are_positions, places_of, value_names
from perceptron_tui.learning.labels import two_classes
from perceptron_tui.learning.options import LARGEST
from perceptron_tui.notation import listing, plain

MAX_ROWS = 2_000_000
MAX_FEATURES = 1_000
NOT_CHOSEN = "not a chosen class."


@dataclass(eq=False)
class Rows:
    X: Floats
    classes: Classes
    source_rows: Ints | None = None
    targets: Floats = field(init=False)
    """+1 for the positive class and -1 for the negative."""

    def __post_init__(self) -> None:
        self.targets = np.where(self.classes, 1.0, -1.0)

    def __len__(self) -> int:
        return len(self.classes)

    @cached_property
    def numbers(self) -> Ints:
        """Each row's place among the data rows of its source, from 1."""
        return np.arange(1, len(self) + 1) if self.source_rows is None else self.source_rows

    def take(self, which: Ints | Bools | slice) -> Rows:
        return Rows(np.ascontiguousarray(self.X[which]), self.classes[which], self.numbers[which])


class BiasColumn(NamedTuple):
    """A column of the table that is all 1 or all -1. Whether it is a feature depends on the settings."""

    name: str
    value: int
    place: int
    """Among the features."""
    is_feature: bool = False

    @property
    def note(self) -> str:
        order = ", whose weight comes first" if self.place else ""
        return f"Left out {self.name}: all {self.value}, so it is the constant input of the bias or threshold{order}."


@dataclass(frozen=True)
class About:
    """What the rows mean, and how they were chosen."""

    name: str
    features: tuple[str, ...]
    label: str = "label"
    positive: tuple[str, ...] = ("1",)
    negative: tuple[str, ...] = ("0",)
    skipped_rows: int = 0
    notes: tuple[str, ...] = ()
    """What was left out or skipped, and why."""
    columns: tuple[str, ...] = ()
    """Every column of the source table, so that a second table without a header can be matched to it."""
    has_header: bool = False
    categories: tuple[tuple[str, ...], ...] = ()
    """Those of each feature, or nothing if all are numbers."""
    bias_column: BiasColumn | None = None

    @cached_property
    def described(self) -> list[Feature]:
        return list(map(Feature, self.features, self.categories or [()] * len(self.features)))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """What the columns of X, and so the weights, belong to."""
        if not self.categories:
            return self.features
        return tuple(name for feature in self.described for name in feature.inputs)

    @cached_property
    def input_meanings(self) -> list[tuple[str, ...]]:
        """For each input, what its 0 and 1 stand for; nothing for a number."""
        return [meaning for feature in self.described for meaning in feature.meanings]

    @property
    def had_other_classes(self) -> bool:
        return any(note.endswith(NOT_CHOSEN) for note in self.notes)

    @property
    def class_names(self) -> tuple[str, str]:
        """One name for each side: negative, then positive."""
        return _group_name(self.negative, self.positive), _group_name(self.positive, self.negative)


def _group_name(members: tuple[str, ...], others: tuple[str, ...]) -> str:
    if len(members) == 1:
        return members[0]
    return f"not {others[0]}" if len(members) > 3 and len(others) == 1 else listing(members, "or", most=6)


def feature_matrix(X: ArrayLike) -> Floats:
    """Rows of finite numbers. An array that is already suitable is shared, not copied."""
    try:
        matrix = np.ascontiguousarray(X, dtype=np.float64)
    except (ValueError, TypeError):
        raise InputError("X must be rows of numbers, all of the same length.") from None
    if matrix.ndim == 1:
        matrix = matrix[:, None]
    if matrix.ndim != 2 or not 1 <= matrix.shape[1] <= MAX_FEATURES:
        raise InputError(f"X must be rows of 1 to {MAX_FEATURES:,} features, not of shape {matrix.shape}.")
    # One fast pass clears nearly every array; the slow search runs only to name a culprit.
    if not np.vdot(matrix, matrix) <= LARGEST**2 and len(bad := np.argwhere(~(np.abs(matrix) <= LARGEST))):
        row, column = bad[0]
        raise InputError(
            f"Row {row + 1} has {matrix[row, column]} in column {column + 1}; use numbers within ±{LARGEST:g}."
        )
    return matrix


def _read_cells(X: ArrayLike, names: Sequence[str] | None) -> Cells:
    """A column that is mostly words holds categories."""
    try:
        numbers = np.asarray(X, dtype=np.float64)
    except (ValueError, TypeError):
        table = np.asarray(X, dtype=object)
    else:
        matrix = feature_matrix(numbers)
        return Cells(matrix, [()] * matrix.shape[1])
    table = table[:, None] if table.ndim == 1 else table
    if table.ndim != 2 or any(isinstance(cell, list | tuple | np.ndarray) for cell in table[:, 0]):
        raise InputError("X must be rows of numbers or categories, all of the same length.")
    names = names or [f"column {place + 1}" for place in range(table.shape[1])]
    cells = cells_of(table, [2 * sum(map(is_numeric, column)) < len(column) for column in table[:1000].T], names)
    for name, words in zip(names, cells.words, strict=True):
        if len(words) > MOST_CATEGORIES:
            raise InputError(
                f"In X, {plain(name)} is text with {len(words):,} values; categories may have up to "
                f"{MOST_CATEGORIES}. Leave the column out."
            )
    return cells


class Dataset:
    """Training rows, and perhaps test rows. Of the two labels in `y`, the greater is the positive class."""

    train: Rows
    about: About
    labels: NDArray[Any]
    """What `predict` returns for the negative class and for the positive."""

    def __init__(self, X: ArrayLike, y: ArrayLike, features: Sequence[str] | None = None) -> None:
        columns = value_names(X) if hasattr(X, "columns") else None
        cells, given = _read_cells(X, columns), np.asarray(y)
        rows, width = cells.values.shape
        if given.shape != (rows,):
            raise InputError(f"X has {rows:,} rows, so y needs as many labels, not shape {given.shape}.")
        if features is not None and len(features) != width:
            raise InputError(f"X has {width} features, but {len(features)} names were given.")
        if features is not None and columns is not None and sorted(features) == sorted(columns):
            order = np.array(places_of(features, columns))
            cells, columns = Cells(cells.values.take(order, axis=1), [cells.words[i] for i in order]), None
        features = columns if features is None else features
        names = tuple([f"x{i + 1}" for i in range(width)] if features is None else features)

        matrix, categories = cells.values, tuple[tuple[str, ...], ...]()
        if any(cells.words):
            described = cells.features(names)
            matrix, categories = feature_matrix(encode(cells, described).X), tuple(f.categories for f in described)
        self.labels, classes = two_classes(given)
        self.train = Rows(matrix, classes)
        negative, positive = map(str, self.labels.tolist())
        self.about = About(
            "data",
            names,
            positive=(positive,),
            negative=(negative,),
            columns=tuple(columns or names),
            has_header=features is not None and not are_positions(names),
            categories=categories,
        )

    @classmethod
    def from_rows(cls, about: About, train: Rows, test: Rows | None = None) -> Dataset:
        """Unlike the constructor this accepts no rows, or one class, as in typed or edited points."""
        dataset = cls.__new__(cls)
        dataset.about, dataset.train = about, train
        if test is not None:
            dataset.test = test
        names = about.class_names
        is_whole = all(name.removeprefix("-").isdecimal() and len(name) < 19 for name in names)
        dataset.labels = np.array([int(name) for name in names] if is_whole else names)
        return dataset

    @cached_property
    def test(self) -> Rows:
        return self.train.take(slice(0))

    @property
    def X(self) -> Floats:
        return self.train.X

    @property
    def y(self) -> NDArray[Any]:
        return self.labels[self.train.classes]

    @property
    def features(self) -> tuple[str, ...]:
        return self.about.features

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.about.inputs

    @property
    def has_both_classes(self) -> bool:
        return 0 < int(np.count_nonzero(self.train.classes)) < len(self.train)

    def has_rows_of(self, other: Dataset) -> bool:
        pairs = (self.train, other.train), (self.test, other.test)
        return all(np.array_equal(a.X, b.X) and np.array_equal(a.classes, b.classes) for a, b in pairs)

    def __repr__(self) -> str:
        return f"<Dataset {self.about.name!r}: {len(self.train)} training rows, {len(self.test)} test rows>"
