"""Data frames and series, known by their attributes so that no library of them is needed."""

from collections.abc import Sequence
from typing import Any

from perceptron_tui.errors import InputError
from perceptron_tui.notation import listing, name_key


def value_names(X: Any) -> list[str] | None:
    """A frame's columns, or the index of a series."""
    if hasattr(X, "columns"):
        return list(map(str, X.columns))
    is_series = hasattr(X, "index") and not callable(X.index)
    return list(map(str, X.index)) if is_series else None


def are_positions(names: Sequence[str]) -> bool:
    """The 0, 1, 2… that a frame gets when it is given no names."""
    return all(name == str(place) for place, name in enumerate(names))


def places_of(wanted: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """Where each wanted name stands among `names`, or None where it does not."""
    if list(wanted) == list(names):
        return list(range(len(names)))
    by_key: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        by_key.setdefault(name_key(name), []).append(place)
    places: list[int | None] = []
    for name in wanted:
        alike = by_key.get(name_key(name), [])
        matches = [place for place in alike if names[place] == name] or alike
        if len(matches) > 1:
            raise InputError(f"X has several columns named {listing([name])}. Rename all but one.")
        places.append(matches[0] if matches else None)
    return places


def is_missing(value: Any) -> bool:
    """None, NaN and NaT; and pandas' NA, which refuses to say whether it equals itself."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True
