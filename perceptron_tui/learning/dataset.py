"""Rows of features, each in one class."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.errors import InputError
from perceptron_tui.learning.about import About
from perceptron_tui.learning.arrays import Bools, Classes, Floats, Ints
from perceptron_tui.learning.exact.inputs import Inputs, prepare
from perceptron_tui.learning.features import MOST_CATEGORIES, Cells, cells_of, encode, is_numeric
from perceptron_tui.learning.frames import are_positions, places_of, value_names
from perceptron_tui.learning.labels import classes_of
from perceptron_tui.learning.limits import MAX_FEATURES
from perceptron_tui.learning.options import LARGEST
from perceptron_tui.notation import plain


@dataclass(eq=False)
class Rows:
    X: Floats
    classes: Classes
    source_rows: Ints | None = None
    targets: Floats = field(init=False)
    """Of two classes, +1 for the positive and -1 for the negative."""

    def __post_init__(self) -> None:
        self.targets = self.classes * 2.0 - 1

    def __len__(self) -> int:
        return len(self.classes)

    @cached_property
    def numbers(self) -> Ints:
        """Each row's place among the data rows of its source, from 1."""
        return np.arange(1, len(self) + 1) if self.source_rows is None else self.source_rows

    def targets_by_class(self, count: int) -> Floats:
        """Rows × classes: +1 in a row's own class, and -1 in the others."""
        return np.where(self.classes[:, None] == np.arange(count), 1.0, -1.0)

    def take(self, which: Ints | Bools | slice) -> Rows:
        return Rows(np.ascontiguousarray(self.X[which]), self.classes[which], self.numbers[which])


def feature_matrix(X: ArrayLike) -> Floats:
    """Rows of finite numbers. An array that is already suitable is shared, not copied."""
    try:
        matrix = np.ascontiguousarray(X, dtype=np.float64)
    except ValueError, TypeError:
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
    except ValueError, TypeError:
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


@lru_cache(maxsize=32)
def _unnamed(width: int, labels: tuple[str, ...]) -> About:
    names = tuple(f"x{i + 1}" for i in range(width))
    return About("data", names, classes=tuple(zip(labels)), columns=names)


class Dataset:
    """Training rows, and perhaps test rows. The classes are in ascending order, and of two the last is positive."""

    train: Rows
    about: About
    labels: NDArray[Any]
    """What `predict` returns for each class."""
    _prepared: tuple[object, Inputs] | None = None

    def __init__(
        self, X: ArrayLike, y: ArrayLike, features: Sequence[str] | None = None, classes: ArrayLike | None = None
    ) -> None:
        """`classes` lists the labels in another order, and may have some that no row has."""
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
        self.labels, indices = classes_of(given, classes)
        self.about = _unnamed(width, tuple(map(str, self.labels.tolist())))
        if (names := columns if features is None else features) is not None:
            has_header = not are_positions(names)
            self.about = replace(
                self.about, features=tuple(names), columns=tuple(columns or names), has_header=has_header
            )
        matrix = cells.values
        if any(cells.words):
            described = cells.features(self.about.features)
            self.about = replace(self.about, categories=tuple(feature.categories for feature in described))
            matrix = feature_matrix(encode(cells, described).X)
        self.train = Rows(matrix, indices)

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

    def prepared(self, lift: str, scale: bool, centre: bool) -> Inputs:
        """The training rows as a learner sees them. The latest are kept, since most changes of settings leave them."""
        recipe, latest = (lift, scale, centre), self._prepared
        if latest is None or latest[0] != recipe:
            latest = self._prepared = recipe, prepare(self.train.X, *recipe)
        return latest[1]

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
    def class_sizes(self) -> list[int]:
        """Among the training rows."""
        return list(np.bincount(self.train.classes, minlength=len(self.about.classes)).tolist())

    def has_rows_of(self, other: Dataset) -> bool:
        pairs = (self.train, other.train), (self.test, other.test)
        return all(np.array_equal(a.X, b.X) and np.array_equal(a.classes, b.classes) for a, b in pairs)

    def __repr__(self) -> str:
        return f"<Dataset {self.about.name!r}: {len(self.train)} training rows, {len(self.test)} test rows>"
