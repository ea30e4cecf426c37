"""The decimal or fraction that was typed to get a float.

Numbers travel as floats, through tables, options and saved files. A short decimal or a simple fraction is the only
one of its kind that rounds to its float, so it can be found again.
"""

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
    if has_at_most(UNMISTAKABLE_DIGITS, value):
        return Fraction(repr(value))
    if (fraction := _simple_fraction(value)) is not None:
        return fraction
    return Fraction(repr(value)) if has_at_most(MOST_DIGITS, value) else None


def _simple_fraction(value: float) -> Fraction | None:
    """The first convergent of the value's continued fraction that rounds to it."""
    rest, divisor = value.as_integer_ratio()
    top, bottom, earlier_top, earlier_bottom = 1, 0, 0, 1
    while True:
        term, remainder = divmod(rest, divisor)
        top, earlier_top = term * top + earlier_top, top
        bottom, earlier_bottom = term * bottom + earlier_bottom, bottom
        if abs(top) * bottom >= _SIMPLE_PRODUCT:
            return None
        if top / bottom == value:
            return Fraction(top, bottom)
        rest, divisor = divisor, remainder
