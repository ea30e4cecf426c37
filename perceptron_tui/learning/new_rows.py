"""Brings rows that are handed to a model into the form that it was trained on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.errors import InputError
from perceptron_tui.learning.about import About
from perceptron_tui.learning.bias_column import toggled, toggled_about
from perceptron_tui.learning.dataset import feature_matrix
from perceptron_tui.learning.features import Cells, Encoded, cells_of, encode
from perceptron_tui.learning.frames import are_positions, places_of, value_names
from perceptron_tui.notation import counted, listing


def model_rows(X: ArrayLike, about: About) -> Encoded:
    """A flat X is one row, unless the model has just one feature. Named values are matched by name."""
    table, names = _table(X, about), value_names(X)
    if table.ndim == 1 and len(about.features) == 1 and not _names_a_feature(names, about):
        table, names = table[:, None], None
    elif table.ndim == 1:
        table = table[None, :]
    if table.ndim != 2:
        raise InputError(f"X must be rows of values, not of shape {table.shape}.")
    if names is not None and (places := _places(names, about)) is not None:
        return _encoded(table[:, places], about)
    if about.bias_column and table.shape[1] == len((other := toggled_about(about)).features):
        encoded = _encoded(table, other)
        return encoded._replace(X=toggled(encoded.X, other))
    if about.categories and table.shape[1] == len(about.inputs) and _are_inputs(table):
        return Encoded(feature_matrix(table), np.ones(len(table), np.bool_), [])
    return _encoded(table, about)


def _table(X: ArrayLike, about: About) -> NDArray[Any]:
    try:
        return np.asarray(X, dtype=object if about.categories else None)
    except ValueError:
        raise InputError("X must be rows of numbers, all of the same length.") from None


def _are_inputs(table: NDArray[Any]) -> bool:
    """Rows like the data set's own X, in which categories are numbers already."""
    return not any(isinstance(cell, str) for cell in table[:1].flat)


def _encoded(table: NDArray[Any], about: About) -> Encoded:
    if table.shape[1] != len(about.features):
        raise InputError(f"The model takes rows of {counted(len(about.features), 'feature')}, not {table.shape[1]}.")
    if not about.categories:
        return encode(Cells(feature_matrix(table), ()), ())
    encoded = encode(cells_of(table, list(map(bool, about.categories)), about.features), about.described)
    return encoded._replace(X=feature_matrix(encoded.X))


def _names_a_feature(names: Sequence[str] | None, about: About) -> bool:
    return names is not None and about.has_header and about.features[0] in names


def _places(names: Sequence[str], about: About) -> list[int] | None:
    """None where names cannot settle it, because one side has none."""
    places = places_of(about.features, names)
    if None in places and len(about.columns) == len(about.features):
        places = min(places, places_of(about.columns, names), key=lambda each: each.count(None))  # before renaming
    found = [place for place in places if place is not None]
    if len(found) == len(places):
        return found
    if found or (about.has_header and not are_positions(names)):
        missing = [name for name, place in zip(about.features, places, strict=True) if place is None]
        raise InputError(f"X lacks the model's {listing(missing)}. Its columns are {listing(names, most=40)}.")
    return None
