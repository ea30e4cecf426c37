"""Rows of features, each in one of two classes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Bools, Floats, Ints
from perceptron_tui.learning.frames import are_positions, is_missing, places_of, value_names
from perceptron_tui.learning.options import LARGEST
from perceptron_tui.notation import listing

MAX_ROWS = 2_000_000
MAX_FEATURES = 1_000
NOT_CHOSEN = "not a chosen class."


@dataclass(frozen=True, eq=False)
class Rows:
    X: Floats
    targets: Floats
    """+1 for the positive class and -1 for the negative."""
    source_rows: Ints | None = None

    def __len__(self) -> int:
        return len(self.targets)

    @cached_property
    def numbers(self) -> Ints:
        """Each row's place among the data rows of its source, from 1."""
        return np.arange(1, len(self) + 1) if self.source_rows is None else self.source_rows

    def take(self, which: Ints | Bools | slice) -> Rows:
        return Rows(np.ascontiguousarray(self.X[which]), self.targets[which], self.numbers[which])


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


def in_class_order(labels: Sequence[Any]) -> list[Any]:
    """Least first, so that the last is positive: as numbers if all are, else as text ignoring case."""
    if set(labels) == {"-", "+"}:
        return ["-", "+"]
    try:
        return sorted(labels, key=float)
    except (ValueError, TypeError):
        return sorted(labels, key=lambda label: str(label).casefold())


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


class Dataset:
    """Training rows, and perhaps test rows. Of the two labels in `y`, the greater is the positive class."""

    train: Rows
    test: Rows
    about: About
    has_both_classes: bool
    labels: NDArray[Any]
    """What `predict` returns for the negative class and for the positive."""

    def __init__(self, X: ArrayLike, y: ArrayLike, features: Sequence[str] | None = None) -> None:
        matrix, given = feature_matrix(X), np.asarray(y)
        if given.shape != (len(matrix),):
            raise InputError(f"X has {len(matrix):,} rows, so y needs as many labels, not shape {given.shape}.")
        width = matrix.shape[1]
        columns = value_names(X) if hasattr(X, "columns") else None
        if features is not None and len(features) != width:
            raise InputError(f"X has {width} features, but {len(features)} names were given.")
        if features is not None and columns is not None and sorted(features) == sorted(columns):
            matrix, columns = feature_matrix(matrix[:, np.array(places_of(features, columns))]), None
        features = columns if features is None else features
        self.labels, targets = _two_classes(given)
        self.has_both_classes = True
        self.train = Rows(matrix, targets)
        self.test = Rows(matrix[:0], targets[:0])
        negative, positive = map(str, self.labels.tolist())
        names = tuple([f"x{i + 1}" for i in range(width)] if features is None else features)
        has_names = features is not None and not are_positions(names)
        self.about = About(
            "data", names, "label", (positive,), (negative,), columns=tuple(columns or names), has_header=has_names
        )

    @classmethod
    def from_rows(cls, about: About, train: Rows, test: Rows | None = None) -> Dataset:
        """Unlike the constructor this accepts no rows, or one class, as happens while points are edited."""
        dataset = cls.__new__(cls)
        dataset.about, dataset.train = about, train
        dataset.test = train.take(slice(0)) if test is None else test
        dataset.has_both_classes = bool(abs(train.targets.sum()) < len(train))
        names = about.class_names
        is_whole = all(name.removeprefix("-").isdecimal() and len(name) < 19 for name in names)
        dataset.labels = np.array([int(name) for name in names] if is_whole else names)
        return dataset

    @property
    def X(self) -> Floats:
        return self.train.X

    @property
    def y(self) -> NDArray[Any]:
        return self.labels[(self.train.targets > 0).astype(np.intp)]

    @property
    def features(self) -> tuple[str, ...]:
        return self.about.features

    def has_rows_of(self, other: Dataset) -> bool:
        pairs = (self.train, other.train), (self.test, other.test)
        return all(np.array_equal(a.X, b.X) and np.array_equal(a.targets, b.targets) for a, b in pairs)

    def __repr__(self) -> str:
        return f"<Dataset {self.about.name!r}: {len(self.train)} training rows, {len(self.test)} test rows>"


def _two_classes(y: NDArray[Any]) -> tuple[NDArray[Any], Floats]:
    """The two labels, negative first, and each row's target. Comparing is much faster than sorting."""
    if y.dtype.kind == "O" and any(map(is_missing, y.tolist())):
        raise InputError("y has a missing label.")
    if len(y):
        is_other = y != y[0]
        other = int(is_other.argmax())
        pair = y.take((0, other))
        first, second = pair.tolist()
        if other and np.count_nonzero(y == y[other]) == np.count_nonzero(is_other):
            if second > first if y.dtype.kind in "biuf" else in_class_order([first, second])[0] == first:
                return pair, np.where(is_other, 1.0, -1.0)
            return pair[::-1], np.where(is_other, -1.0, 1.0)
    if (y != y).any():
        raise InputError("y has a missing label.")
    found = sorted(set(map(str, y.tolist())))
    raise InputError(f"y must hold exactly two classes, but has {listing(found) or 'none'}.")
