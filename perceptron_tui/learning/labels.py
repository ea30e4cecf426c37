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
        is_other = y != y[0]
        other = int(is_other.argmax())
        pair = y.take((0, other))
        first, second = pair.tolist()
        if other and np.count_nonzero(y == y[other]) == np.count_nonzero(is_other):
            if second > first if y.dtype.kind in "biuf" else in_class_order([first, second])[0] == first:
                return pair, is_other.view(np.int8)
            return pair[::-1], (~is_other).view(np.int8)
    if (y != y).any():
        raise InputError("y has a missing label.")
    found = sorted(set(map(str, y.tolist())))
    raise InputError(f"y must hold exactly two classes, but has {listing(found) or 'none'}.")
