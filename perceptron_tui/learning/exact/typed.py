"""The decimal or fraction that was typed to get a float.

Numbers travel as floats, through tables, options and saved files. A short decimal or a simple fraction is the only
one of its kind that rounds to its float, so it can be found again.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.learning.arrays import Floats

Fractions = NDArray[Any]
MOST_DIGITS = 12
# A longer decimal may be the same float as a simple fraction: 9.99999993e-10 is 1/1000000007.
UNMISTAKABLE_DIGITS = 8
# Numerator times denominator. Nearly every float is some fraction with a product near 10**16.
_SIMPLE_PRODUCT = 10**13


def as_typed(value: float) -> Fraction:
    """For a float that is neither a short decimal nor a simple fraction, its shortest decimal."""
    typed = _recognised(float(value))
    return Fraction(repr(float(value))) if typed is None else typed


def typed_matrix(X: Floats) -> Fractions | None:
    """None unless every value is a short decimal or a simple fraction."""
    if not X.size or _recognised(X.item(0)) is None:
        return None
    distinct, places = np.unique(X, return_inverse=True)
    fractions = []
    for value in distinct.tolist():
        if (typed := _recognised(value)) is None:
            return None
        fractions.append(typed)
    return np.array(fractions, dtype=object)[places].reshape(X.shape)


def is_decimal(fraction: Fraction) -> bool:
    """Whether its decimal ends, which takes a denominator that divides a power of ten."""
    return pow(10, fraction.denominator.bit_length(), fraction.denominator) == 0


def has_at_most(digits: int, value: float) -> bool:
    """Whether that many significant digits write it."""
    return float(f"{value:.{digits - 1}e}") == value


def _recognised(value: float) -> Fraction | None:
    if not has_at_most(MOST_DIGITS, value):
        return _simple_fraction(value)
    fraction = None if has_at_most(UNMISTAKABLE_DIGITS, value) else _simple_fraction(value)
    return fraction or Fraction(repr(value))


def _simple_fraction(value: float) -> Fraction | None:
    """Only the last simple convergent of the value's continued fraction can round to it.

    This is Euclid's algorithm, in floats because their remainders are exact.
    """
    most = math.sqrt(_SIMPLE_PRODUCT / abs(value))
    divisor, remainder = 1.0, abs(value) % 1
    bottom, next_bottom = 0.0, 1.0
    while next_bottom < most:
        if not remainder:
            return Fraction(value)
        bottom, next_bottom = next_bottom, divisor // remainder * next_bottom + bottom
        divisor, remainder = remainder, divisor % remainder
    top = round(value * bottom)
    return Fraction(top, int(bottom)) if top and top / bottom == value else None
