"""Brings rows that are handed to a model into the form that it was trained on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import About, feature_matrix
from perceptron_tui.learning.frames import are_positions, places_of, value_names
from perceptron_tui.notation import counted, listing


def model_rows(X: ArrayLike, about: About) -> Floats:
    """A flat X is one row, unless the model has just one feature. Named values are matched by name."""
    cells, names = _cells(X), value_names(X)
    if cells.ndim == 1 and len(about.features) == 1 and not _names_a_feature(names, about):
        cells, names = cells[:, None], None
    elif cells.ndim == 1:
        cells = cells[None, :]
    if names is not None and (places := _places(names, about)) is not None:
        cells = cells[:, places]
    matrix = feature_matrix(cells)
    if matrix.shape[1] != len(about.features):
        raise InputError(f"The model takes rows of {counted(len(about.features), 'feature')}, not {matrix.shape[1]}.")
    return matrix


def _cells(X: ArrayLike) -> Floats:
    try:
        return np.asarray(X)
    except ValueError:
        raise InputError("X must be rows of numbers, all of the same length.") from None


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
