"""`elementary.py` for the compiler.

A call to the C library keeps a loop from working on several numbers at once. So `falloff` and `tanh` have no call and
no branch, and are within a few units of the last place. With x = k·ln 2 + r and |r| ≤ ½·ln 2, exp(x) is 2**k, which
is written straight into a float's bits, times a short series in r.
"""

import math

import numba
import numpy as np

from perceptron_tui.learning import elementary
from perceptron_tui.learning.elementary import LARGEST_EXPONENT, SOFTPLUS_IS_STRAIGHT

_SMALLEST_EXPONENT = -746.0
_FLAT_TANH = 20.0
# ln 2 in two parts, the first so short that k times it is exact.
_LN2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
_LN2_LOW = 1.9082149292705877e-10
# Adding this rounds a float to a whole number, and leaves that number in its lowest bits.
_ROUNDER = 1.5 * 2**52
_EXPONENT_BIAS, _MANTISSA_BITS = 1023, 52
_SHIFT = 64
_C = tuple(1 / math.factorial(n) for n in range(14))


def _inlined[Function](function: Function) -> Function:
    compiled: Function = numba.njit(fastmath={"contract"}, forceinline=True, error_model="numpy", _nrt=False)(function)
    return compiled


@_inlined
def _split(x: float) -> tuple[np.int64, float]:
    """k, and exp(r) - 1. The series is summed in pairs, so that few of its operations wait for one another."""
    rounded = x * (1 / math.log(2)) + _ROUNDER
    k = rounded - _ROUNDER
    r = x - k * _LN2_HIGH - k * _LN2_LOW
    r2 = r * r
    r4 = r2 * r2
    low = (_C[2] + _C[3] * r) + (_C[4] + _C[5] * r) * r2
    middle = (_C[6] + _C[7] * r) + (_C[8] + _C[9] * r) * r2
    high = (_C[10] + _C[11] * r) + (_C[12] + _C[13] * r) * r2
    return np.float64(rounded).view(np.int64), r + r2 * (low + r4 * (middle + r4 * high))


@_inlined
def _power_of_two(k: np.int64) -> float:
    """Only the lowest bits of k count."""
    return np.int64((k + _EXPONENT_BIAS) << _MANTISSA_BITS).view(np.float64)


def exp(x: float) -> float:
    """Where the next step waits for the answer, the C library's is the quicker."""
    return math.exp(min(x, LARGEST_EXPONENT))


def softplus(x: float) -> float:
    """By way of exp(-x), which a rule's factor needs too. The last term puts back what adding 1 rounded away."""
    power = 1 / math.exp(min(-x, LARGEST_EXPONENT))
    total = 1 + power
    return x if x > SOFTPLUS_IS_STRAIGHT else math.log(total) + (power - (total - 1)) / total


def falloff(x: float) -> float:
    """In two steps, since 2**k alone may be too small for a float when the answer is not."""
    k, rest = _split(max(x, _SMALLEST_EXPONENT))
    return (1 + rest) * _power_of_two(k + _SHIFT) * 2.0**-_SHIFT


def tanh(x: float) -> float:
    k, rest = _split(2 * min(abs(x), _FLAT_TANH))
    power = _power_of_two(k)
    less_one = power * rest + (power - 1)
    return math.copysign(less_one / (less_one + 2), x)


COMPILED_FORMS = {
    elementary.exp: exp,
    elementary.softplus: softplus,
    elementary.falloff: falloff,
    elementary.tanh: tanh,
}
