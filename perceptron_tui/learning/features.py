"""How a column becomes inputs: a number as it is, two categories as 0 and 1, and more as an input each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.learning.frames import is_missing
from perceptron_tui.learning.labels import in_class_order
from perceptron_tui.notation import exact, listing, plain, quoted, word_key

MOST_CATEGORIES = 12


class Feature(NamedTuple):
    name: str
    categories: tuple[str, ...] = ()
    """Least first. Empty for a number."""

    @property
    def flagged(self) -> tuple[str, ...]:
        """The categories that have an input."""
        return self.categories[1:] if len(self.categories) == 2 else self.categories

    @property
    def inputs(self) -> list[str]:
        return [f"{self.name}={category}" for category in self.flagged] or [self.name]

    @property
    def meanings(self) -> list[tuple[str, ...]]:
        """What 0 and 1 stand for in each input."""
        if len(self.categories) in (0, 2):
            return [self.categories]
        return [("other", category) for category in self.categories]

    def category_of(self, inputs: Sequence[float]) -> str | None:
        """The category that gives these inputs, if one does."""
        for category in self.categories:
            if list(inputs) == [each == category for each in self.flagged]:
                return category
        return None


class Cells(NamedTuple):
    """Rows with a value for each column, before categories are turned into inputs."""

    values: Floats
    words: Sequence[Sequence[str]]
    """For a column of categories, what its values 0, 1, 2… stand for. Empty for a column of numbers."""

    def features(self, names: Sequence[str]) -> list[Feature]:
        """With the categories that occur in these rows."""
        features = []
        for place, (name, words) in enumerate(zip(names, self.words, strict=True)):
            present = np.unique(self.values[:, place]).astype(int).tolist() if words else []
            features.append(Feature(name, tuple(in_class_order([words[code] for code in present]))))
        return features


class Encoded(NamedTuple):
    X: Floats
    is_known: Bools
    """Whether a row has only categories that the features have."""
    strangers: list[str]
    """The others, in words."""

    @property
    def strangers_listed(self) -> str:
        return f"a category that training never saw: {'; '.join(self.strangers)}"


def encode(cells: Cells, features: Sequence[Feature]) -> Encoded:
    is_known = np.ones(len(cells.values), np.bool_)
    if not any(feature.categories for feature in features):
        return Encoded(cells.values, is_known, [])
    blocks, strangers = [], []
    for feature, values, words in zip(features, cells.values.T, cells.words, strict=True):
        if not feature.categories:
            blocks.append(values[:, None])
            continue
        codes, keys = values.astype(np.intp), np.array([word_key(word) for word in words], dtype=str)
        blocks.append((keys[:, None] == [word_key(each) for each in feature.flagged])[codes])
        is_familiar = np.isin(keys, [word_key(each) for each in feature.categories])[codes]
        if not is_familiar.all():
            unknown = [quoted(words[code]) for code in np.unique(codes[~is_familiar])]
            strangers.append(f"{listing(unknown, most=4)} in {quoted(feature.name)}")
            is_known &= is_familiar
    return Encoded(np.ascontiguousarray(np.hstack(blocks), dtype=np.float64), is_known, strangers)


def decode(x: Sequence[float], features: Sequence[Feature]) -> list[str | float | None]:
    """A row's number or category for each feature; None where its inputs stand for no category."""
    values: list[str | float | None] = []
    start = 0
    for feature in features:
        own = x[start : start + len(feature.inputs)]
        values.append(feature.category_of(own) if feature.categories else own[0])
        start += len(own)
    return values


def cells_of(table: NDArray[Any], are_categories: Sequence[bool], names: Sequence[str]) -> Cells:
    """From an array of Python's own values, such as a data frame gives."""
    values, words = np.empty(table.shape), []
    for place, (column, is_category) in enumerate(zip(table.T, are_categories, strict=True)):
        spellings: dict[str, tuple[int, str]] = {}
        for row, cell in enumerate(column.tolist()):
            if is_missing(cell):
                raise InputError(f"Row {row + 1} has a missing value in {plain(names[place])}.")
            if is_category:
                word = exact(cell) if isinstance(cell, float) else str(cell).strip()
                values[row, place], _ = spellings.setdefault(word_key(word), (len(spellings), word))
            elif is_numeric(cell):
                values[row, place] = float(cell)
            else:
                raise InputError(f"Row {row + 1} has {quoted(str(cell))} in {plain(names[place])}, among numbers.")
        words.append([word for _, word in spellings.values()])
    return Cells(values, words)


def is_numeric(cell: Any) -> bool:
    try:
        float(cell)
    except ValueError, TypeError:
        return False
    return True
