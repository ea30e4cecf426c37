"""Changes to single rows. Each gives a new data set; a row's index counts the training rows, then the test rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.limits import MAX_CLASSES


def row_at(dataset: Dataset, index: int) -> tuple[Floats, int, int]:
    """A row's features, class and number."""
    rows, place = _locate(dataset, index)
    return rows.X[place], int(rows.classes[place]), int(rows.numbers[place])


def added(dataset: Dataset, x: Sequence[float], own: int) -> Dataset:
    train = dataset.train
    number = max(rows.numbers.max(initial=0) for rows in (train, dataset.test)) + 1
    grown = Rows(np.vstack([train.X, x]), np.append(train.classes, np.int8(own)), np.append(train.numbers, number))
    return Dataset.from_rows(dataset.about, grown, dataset.test)


def moved(dataset: Dataset, index: int, x: Sequence[float]) -> Dataset:
    def change(rows: Rows, place: int) -> Rows:
        X = rows.X.copy()
        X[place] = x
        return Rows(X, rows.classes, rows.numbers)

    return _changed(dataset, index, change)


def flipped(dataset: Dataset, index: int) -> Dataset:
    """With that row in the next class."""

    def change(rows: Rows, place: int) -> Rows:
        classes = rows.classes.copy()
        classes[place] = (classes[place] + 1) % len(dataset.about.classes)
        return Rows(rows.X, classes, rows.numbers)

    return _changed(dataset, index, change)


def deleted(dataset: Dataset, index: int) -> Dataset:
    return _changed(dataset, index, lambda rows, place: rows.take(np.arange(len(rows)) != place))


def with_another_class(dataset: Dataset) -> Dataset:
    """It has no rows yet, and is named by the first number that is free."""
    about = dataset.about
    if len(about.classes) == MAX_CLASSES:
        raise InputError(f"There can be at most {MAX_CLASSES} classes.")
    name = next(name for name in map(str, count(len(about.classes))) if name not in about.labels)
    return Dataset.from_rows(replace(about, classes=(*about.classes, (name,))), dataset.train, dataset.test)


def cleared(dataset: Dataset) -> Dataset:
    return Dataset.from_rows(dataset.about, dataset.train.take(slice(0)))


def _locate(dataset: Dataset, index: int) -> tuple[Rows, int]:
    return (dataset.train, index) if index < len(dataset.train) else (dataset.test, index - len(dataset.train))


def _changed(dataset: Dataset, index: int, change: Callable[[Rows, int], Rows]) -> Dataset:
    rows, place = _locate(dataset, index)
    parts = (change(rows, place) if part is rows else part for part in (dataset.train, dataset.test))
    return Dataset.from_rows(dataset.about, *parts)
