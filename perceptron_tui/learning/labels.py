"""The order of classes, and which of two is positive."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Classes
from perceptron_tui.learning.frames import is_missing
from perceptron_tui.notation import listing


def in_class_order(labels: Sequence[Any]) -> list[Any]:
    """Least first, so that the last is positive: as numbers if all are, else as text ignoring case."""
    if set(labels) == {"-", "+"}:
        return ["-", "+"]
    try:
        return sorted(labels, key=float)
    except (ValueError, TypeError):
        return sorted(labels, key=lambda label: str(label).casefold())


def two_classes(y: NDArray[Any]) -> tuple[NDArray[Any], Classes]:
    """The two labels, negative first, and each row's class. Comparing is much faster than sorting."""
    if y.dtype.kind == "O" and any(map(is_missing, y.tolist())):
        raise InputError("y has a missing label.")
    if len(y):
        is_first = y == y[0]
        other = int(is_first.argmin())
        is_second = y == y[other]
        if other and np.count_nonzero(is_first) + np.count_nonzero(is_second) == len(y):
            first, second = y.item(0), y.item(other)
            if second > first if y.dtype.kind in "biuf" else in_class_order([first, second])[0] == first:
                return y.take((0, other)), is_second.view(np.int8)
            return y.take((other, 0)), is_first.view(np.int8)
    if (y != y).any():
        raise InputError("y has a missing label.")
    found = sorted(set(map(str, y.tolist())))
    raise InputError(f"y must hold exactly two classes, but has {listing(found) or 'none'}.")
