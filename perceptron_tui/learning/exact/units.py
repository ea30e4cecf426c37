"""The units in which the loop counts weights, chosen so that a perceptron's stay whole numbers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.exact.inputs import EXACT_LIMIT, ONE, Measures, Ratios, as_pair
from perceptron_tui.learning.exact.typed import as_typed, is_decimal

# How far, in updates of one sign, the weights may have to move.
_HEADROOM = 10_000


Starts = tuple[tuple[tuple[float, ...], float], ...]
"""The starting weights and bias of each neuron."""


class Counting(Enum):
    WHOLE = auto()
    FRACTIONS = auto()


@dataclass(frozen=True, eq=False)
class Units:
    """The loop's total is `scale·(weights·counts) + bias`, and the sum on paper is `total·sum_unit`."""

    dot_unit: Fraction
    sum_unit: Fraction
    scale: float
    gain: float
    column_gains: Floats | None
    """Further factors of an update, where the columns are counted in different sizes."""
    bias_gain: float
    start_weights: Floats
    """A row for each neuron."""
    start_biases: tuple[float, ...]
    to_weights: Ratios
    to_user_weights: Ratios
    to_sum: tuple[float, float]
    has_fractions: bool
    """Whether the rate or a starting weight is a fraction such as 1/3."""

    def stay_exact(self, reach: Floats) -> bool:
        """Whether floats can hold every total, given the greatest count in each column."""
        gains = self.gain if self.column_gains is None else self.column_gains
        weights = np.abs(self.start_weights).max(axis=0) + _HEADROOM * gains * reach
        bias = max(map(abs, self.start_biases)) + _HEADROOM * self.bias_gain
        return self.scale * float(weights @ reach) + bias < EXACT_LIMIT

    def sum_of[Amount: (float, Floats)](self, total: Amount) -> Amount:
        return total * self.to_sum[0] / self.to_sum[1] + 0.0


def common_unit(amounts: Iterable[Fraction]) -> Fraction:
    """The greatest fraction of which each amount is a whole multiple."""
    distinct = set(amounts)
    top = math.gcd(*(each.numerator for each in distinct))
    return Fraction(top, math.lcm(*(each.denominator for each in distinct)))


def float_units(measures: Measures, neurons: Starts, learns_bias: bool) -> Units:
    """For a rule that cannot stay whole. Its inputs have a size of 1, so a count is the amount itself."""
    return Units(
        dot_unit=ONE,
        sum_unit=ONE,
        scale=1.0,
        gain=1.0,
        column_gains=None,
        bias_gain=float(learns_bias),
        start_weights=np.array([weights for weights, _ in neurons], np.float64) + 0.0,
        start_biases=tuple(bias + 0.0 for _, bias in neurons),
        to_weights=measures.sizes,
        to_user_weights=measures.inverse_steps,
        to_sum=(1.0, 1.0),
        has_fractions=False,
    )


@lru_cache(maxsize=32)
def choose_units(
    measures: Measures,
    rate: float,
    stride: int,
    neurons: Starts,
    learns_bias: bool,
    counting: Counting,
) -> Units:
    columns = measures.columns
    sizes = [column.size for column in columns]
    move = as_typed(rate) * stride
    bias_move = move * learns_bias
    # What one count of input adds to the sum: at the start, and for each count that an update adds.
    starts = {
        weights: [as_typed(weight) * size for weight, size in zip(weights, sizes, strict=True)]
        for weights in {weights for weights, _ in neurons}
    }
    biases = [as_typed(bias) for _, bias in neurons]
    moves = [move * column.square for column in columns]
    dot_unit = sum_unit = ONE
    if counting is Counting.WHOLE:
        are_rational = [size * size == column.square for size, column in zip(sizes, columns, strict=True)]
        rational = [start for row in starts.values() for start in compress(row, are_rational)]
        dot_unit = common_unit([*moves, *rational])
        sum_unit = common_unit([dot_unit, bias_move, *biases])
    is_uniform = len(set(moves)) == 1
    held: Any = Fraction if counting is Counting.FRACTIONS else float
    counted = {weights: [held(start / dot_unit) for start in row] for weights, row in starts.items()}
    typed = {rate, *(bias for _, bias in neurons), *(weight for weights in starts for weight in weights)}
    return Units(
        dot_unit=dot_unit,
        sum_unit=sum_unit,
        scale=held(dot_unit / sum_unit),
        gain=held(moves[0] / dot_unit if is_uniform else 1),
        column_gains=None if is_uniform else np.array([held(each / dot_unit) for each in moves]),
        bias_gain=held(bias_move / sum_unit),
        start_weights=np.array([counted[weights] for weights, _ in neurons]),
        start_biases=tuple(held(bias / sum_unit) for bias in biases),
        to_weights=Ratios.of(dot_unit / size for size in sizes),
        to_user_weights=Ratios.of(dot_unit / column.step for column in columns),
        to_sum=as_pair(sum_unit),
        has_fractions=not all(is_decimal(as_typed(value)) for value in typed),
    )
