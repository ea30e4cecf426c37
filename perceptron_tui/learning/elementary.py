"""Functions for rules to use. Each takes one number or an array, and `speed/` has a compiled form of it.

On one number, numpy's own take ten times as long as `math`.
"""

import math
from typing import Any

import numpy as np

Numbers = Any
"""One number, or an array of them."""

LARGEST_EXPONENT = 690.0
"""It leaves room to add up millions of such powers."""
# Beyond this, ln(1 + exp(x)) and x are the same float.
SOFTPLUS_IS_STRAIGHT = 40.0


def exp(x: Numbers) -> Numbers:
    """It stops growing just before it would overflow."""
    if type(x) is float:
        return math.exp(LARGEST_EXPONENT if x > LARGEST_EXPONENT else x)
    return np.exp(np.minimum(x, LARGEST_EXPONENT))


def softplus(x: Numbers) -> Numbers:
    """ln(1 + exp(x))"""
    if type(x) is float:
        return x if x > SOFTPLUS_IS_STRAIGHT else math.log1p(math.exp(x))
    return np.logaddexp(0.0, x)


def falloff(x: Numbers) -> Numbers:
    """exp(x) for x ≤ 0, where it is wanted of many numbers in a row."""
    return np.exp(x)


def tanh(x: Numbers) -> Numbers:
    return math.tanh(x) if type(x) is float else np.tanh(x)
