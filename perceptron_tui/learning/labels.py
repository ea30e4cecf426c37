"""The order of classes, and which of two is positive."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.frames import is_missing
from perceptron_tui.learning.limits import MAX_CLASSES
from perceptron_tui.notation import listing, quoted

_FEW, _SOME = 5, 15
_ROWS_OF_A_CLASS = 5


def in_class_order(labels: Sequence[Any]) -> list[Any]:
    """Least first, so that the last is positive: as numbers if all are, else as text ignoring case."""
    if set(labels) == {"-", "+"}:
        return ["-", "+"]
    try:
        return sorted(labels, key=float)
    except ValueError, TypeError:
        return sorted(labels, key=lambda label: str(label).casefold())


def classes_of(y: NDArray[Any], listed: ArrayLike | None) -> tuple[NDArray[Any], Classes]:
    """The labels in order, and each row's place among them."""
    if y.dtype.kind == "O" and any(map(is_missing, y.tolist())):
        raise InputError("y has a missing label.")
    if listed is None and (two := _two_classes(y)):
        return two
    if (y != y).any():
        raise InputError("y has a missing label.")
    labels = _found_labels(y) if listed is None else _listed_labels(listed)
    places = np.full(len(y), -1, np.int8)
    for number, label in enumerate(labels.tolist(), 1):
        places += np.int8(number) * (y == label)  # several times faster than assigning through a mask
    if places.min(initial=0) < 0:
        raise InputError(f"y has the label {quoted(str(y[places.argmin()]))}, which is not among the classes.")
    return labels, places


def _two_classes(y: NDArray[Any]) -> tuple[NDArray[Any], Classes] | None:
    """Comparing is much faster than sorting."""
    if not len(y):
        return None
    is_first = y == y[0]
    other = int(is_first.argmin())
    is_second = y == y[other]
    if not other or np.count_nonzero(is_first) + np.count_nonzero(is_second) != len(y):
        return None
    first, second = y.item(0), y.item(other)
    if second > first if y.dtype.kind in "biuf" else in_class_order([first, second])[0] == first:
        return y.take((0, other)), is_second.view(np.int8)
    return y.take((other, 0)), is_first.view(np.int8)


def _found_labels(y: NDArray[Any]) -> NDArray[Any]:
    found = in_class_order(list(dict.fromkeys(y.tolist())) if y.dtype.kind == "O" else np.unique(y).tolist())
    if not 2 <= len(found) <= MAX_CLASSES:
        named = listing(list(map(str, found)), most=6) or "none"
        raise InputError(f"y must hold at least two classes and at most {MAX_CLASSES}, but has {named}.")
    if y.dtype.kind in "iuf" and look_like_measurements(np.array(found), len(y)):
        raise InputError(f"y looks like measurements. If its {len(found)} values are classes, list them in `classes`.")
    return np.array(found, y.dtype)


def _listed_labels(listed: ArrayLike) -> NDArray[Any]:
    labels = np.asarray(listed)
    if labels.ndim != 1 or not 2 <= len(set(labels.tolist())) == len(labels) <= MAX_CLASSES:
        raise InputError(f"`classes` must list from 2 to {MAX_CLASSES} different labels.")
    return labels


def look_like_measurements(distinct: Floats, rows: int) -> bool:
    """Codes for classes are few, or recur, or count up from about 0."""
    count = len(distinct)
    if count <= 2 or count > MAX_CLASSES:
        return count > 2
    recur = rows >= _ROWS_OF_A_CLASS * count
    if (distinct != np.floor(distinct)).any():
        return count > _FEW or rows < 2 * count
    count_up = abs(distinct.min()) <= 1 and distinct.max() < 2 * count
    return count > _FEW and not count_up and not (recur and count <= _SOME)
