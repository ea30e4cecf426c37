"""The training rows as the learner sees them: lifted, scaled, and counted in whole numbers if possible.

A float holds whole numbers exactly up to 2**53. So 0.1 is stored as 1 tenth, and sums of such counts
have no rounding error: one that is zero on paper is zero.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.exact.typed import (
    MOST_DIGITS,
    UNMISTAKABLE_DIGITS,
    Fractions,
    has_at_most,
    is_decimal,
    typed_matrix,
)
from perceptron_tui.learning.lifts import factor_pairs, lifted

EXACT_LIMIT = 2.0**53
_EXACT_POWERS = 22
# Past 2**53 counts are no better than plain floats; past this their products could overflow.
_LARGEST_COUNT = 1e20
_LARGEST_COMMON_COUNT = 10**12
_MOST_VALUES_TO_RECOGNISE = 10_000
_MOST_VALUES_IN_FRACTIONS = 1_000
_VALUES_IN_BLOCK = 16_384
ONE = Fraction(1)


class Column(NamedTuple):
    """A count c stands for the value `centre + c·step` in the user's units, and for the input `c·size`."""

    step: Fraction
    centre: Fraction
    square: Fraction
    """size², which stays a fraction even where scaling makes the size irrational."""

    @property
    def size(self) -> Fraction:
        top, bottom = self.square.as_integer_ratio()
        root = Fraction(math.isqrt(top), math.isqrt(bottom))
        return root if root * root == self.square else Fraction(math.sqrt(self.square))


@dataclass(frozen=True, eq=False)
class Ratios:
    """Fractions to multiply by. Dividing last turns 3 tenths into 0.3, not 0.30000000000000004."""

    tops: Floats
    bottoms: Floats

    @classmethod
    def of(cls, fractions: Iterable[Fraction]) -> Ratios:
        return cls(*np.array([as_pair(each) for each in fractions]).T.copy())

    def times(self, counts: Floats) -> Floats:
        """The counts themselves, where every fraction is 1."""
        return counts if self._are_ones else counts * self.tops / self.bottoms

    @cached_property
    def _are_ones(self) -> bool:
        return bool((self.tops == self.bottoms).all())


def as_pair(fraction: Fraction) -> tuple[float, float]:
    top, bottom = fraction.as_integer_ratio()
    return (float(top), float(bottom)) if abs(top) < EXACT_LIMIT and bottom < 1e60 else (top / bottom, 1.0)


@dataclass(frozen=True, eq=False)
class Measures:
    """The meaning of the counts in each column. Compared by identity, which makes it a cheap cache key."""

    columns: tuple[Column, ...]

    @cached_property
    def sizes(self) -> Ratios:
        return Ratios.of(column.size for column in self.columns)

    @cached_property
    def inverse_steps(self) -> Ratios:
        return Ratios.of(1 / column.step for column in self.columns)

    @cached_property
    def at_full_size(self) -> Measures:
        """With a count of 1 standing for an input of 1."""
        return Measures(tuple(Column(each.step / each.size, each.centre, ONE) for each in self.columns))


@dataclass(eq=False)
class Inputs:
    counts: Floats
    measures: Measures
    is_whole: bool = False
    has_fractions: bool = False
    """Whether the table holds a fraction such as 1/3."""
    fractions: Fractions | None = None
    """The counts exactly, in a run that cannot keep to whole numbers."""

    is_scaled_exactly: bool = False

    @property
    def samples(self) -> Floats:
        """What the loop works on."""
        return self.counts if self.fractions is None else self.fractions

    @cached_property
    def values(self) -> Floats:
        """The inputs x of the arithmetic."""
        return self.measures.sizes.times(self.counts)

    @cached_property
    def reach(self) -> Floats:
        """The greatest size of a count in each column."""
        return column_reach(self.counts)

    @cached_property
    def as_floats(self) -> Inputs:
        """The same inputs with a count of 1 standing for an input of 1, for rules that cannot stay whole."""
        if self.values is self.counts:
            return self
        return Inputs(self.values, self.measures.at_full_size)

    def of(self, X: Floats, lift: str) -> Floats:
        """The inputs for other rows, such as test rows."""
        centres, factors = self.scaling
        inputs: Floats = (lifted(X, lift) - centres) * factors
        return inputs

    @cached_property
    def scaling(self) -> Floats:
        """Two rows, centres and factors: an input is (value - centre)·factor."""
        return np.array([(float(c.centre), float(c.size / c.step)) for c in self.measures.columns]).T


def column_reach(matrix: Floats) -> Floats:
    """The greatest size in each column. numpy reduces narrow arrays slowly, so rows are laid side by side."""
    rows, width = matrix.shape
    abreast = 1 + 1024 // width
    wide = matrix[: rows - rows % abreast].reshape(-1, abreast * width)
    extremes = [part.reshape(-1, width) for part in (wide.max(axis=0, initial=0), wide.min(axis=0, initial=0))]
    reach: Floats = np.abs(np.vstack([*extremes, matrix[rows - rows % abreast :]])).max(axis=0)
    return reach


def prepare(X: Floats, lift: str, scale: bool = False, centre: bool = False) -> Inputs:
    counts, places = _whole_counts(X)
    step = None if places is None else _decimal_step(places)
    has_fractions = False
    if (places is None or places > UNMISTAKABLE_DIGITS) and (typed := _with_fractions(X)) is not None:
        counts, step = _common_counts(typed) or (X, None)
        has_fractions = True
    measures = _plain_measures(X.shape[1], len(factor_pairs(lift, X.shape[1])), step)
    inputs = Inputs(lifted(counts, lift), measures, is_whole=step is not None, has_fractions=has_fractions)
    if not scale or not len(X):
        return inputs
    return (inputs.is_whole and _scaled_exactly(inputs, centre)) or _scaled(inputs, centre)


def in_fractions(X: Floats, lift: str) -> Inputs | None:
    """A small table of typed numbers as fractions: exact at any size, but far slower than counts in floats."""
    if X.size > _MOST_VALUES_IN_FRACTIONS or (typed := typed_matrix(X)) is None:
        return None
    exact = lifted(typed, lift)
    measures = _plain_measures(X.shape[1], exact.shape[1] - X.shape[1], None)
    return Inputs(exact.astype(np.float64), measures, fractions=exact)


@cache
def _decimal_step(places: int) -> Fraction:
    return Fraction(10) ** -places


@lru_cache(maxsize=64)
def _plain_measures(features: int, added: int, step: Fraction | None) -> Measures:
    """Without a step, the counts are the values themselves."""
    step = step or ONE
    plain, product = Column(step, Fraction(0), step**2), Column(step**2, Fraction(0), step**4)
    return Measures((plain,) * features + (product,) * added)


def _with_fractions(X: Floats) -> Fractions | None:
    typed = typed_matrix(X) if X.size <= _MOST_VALUES_TO_RECOGNISE else None
    return None if typed is None or all(map(is_decimal, typed.flat)) else typed


def _common_counts(typed: Fractions) -> tuple[Floats, Fraction] | None:
    """Thirds, seventeenths and the like, counted in their common part; and that part."""
    parts = math.lcm(*{value.denominator for value in typed.flat})
    if max(map(abs, typed.flat)) * parts > _LARGEST_COMMON_COUNT or parts > _LARGEST_COUNT:
        return None
    return (typed * parts).astype(np.float64), Fraction(1, parts)


def _whole_counts(X: Floats) -> tuple[Floats, int | None]:
    """X in its last decimal place and the number of places, or X itself if its decimals are long."""
    if not X.size or not has_at_most(MOST_DIGITS, X.item(0)):
        return X, None
    places = None
    witnesses = X[:2, :8].ravel().tolist()
    while witnesses:
        needed = [_places(value) for value in set(witnesses) if value] + ([] if places is None else [places])
        if max(needed, default=0) > _EXACT_POWERS or (needed and max(needed) == places):
            return X, None
        places = max(max(needed, default=0), -_EXACT_POWERS)
        counts, witnesses = _counted(X, places)
        if not witnesses and float(np.vdot(counts, counts)) < _LARGEST_COUNT**2:
            return counts, places
    return X, None


def _counted(X: Floats, places: int) -> tuple[Floats, list[float]]:
    """X in that decimal place, or else some values that need more. In blocks, which stay in the cache."""
    power = 10.0 ** abs(places)
    to_count, to_value = (np.multiply, np.divide) if places >= 0 else (np.divide, np.multiply)
    counts = np.empty(X.shape)
    for start in range(0, len(X), rows := 1 + _VALUES_IN_BLOCK // X.shape[1]):
        values, block = X[start : start + rows], counts[start : start + rows]
        np.rint(to_count(values, power, out=block), out=block)
        if (misses := to_value(block, power) != values).any():
            return counts, values[misses][:64].tolist()
    return counts, []


def _places(value: float) -> int:
    """Decimal places, negative for 1e9; more than any float can count if the decimal is long."""
    text = f"{value:.{MOST_DIGITS - 1}e}"
    if float(text) != value:
        return _EXACT_POWERS + 1
    mantissa, _, exponent = text.partition("e")
    return len(mantissa.rstrip("0").partition(".")[2]) - int(exponent)


def _scaled_exactly(inputs: Inputs, centre: bool) -> Inputs | None:
    """Standardise without leaving whole numbers, if the variances have a small common multiple."""
    rows = len(inputs.counts)
    columns, shifts, common = [], [], 1
    for column, counts in zip(inputs.measures.columns, inputs.counts.T, strict=True):
        origin = counts[0]
        offsets = counts - origin
        total, squares = offsets.sum(), offsets @ offsets
        if max(squares, rows * np.abs(counts).max()) >= EXACT_LIMIT:
            return None
        variance = Fraction(rows * int(squares) - int(total) ** 2, rows**2)
        mean = int(origin) + Fraction(int(total), rows) if centre else Fraction(0)
        parts = mean.denominator
        square = (1 / variance if variance else column.square) / parts**2
        common = math.lcm(common, square.denominator)
        if common >= EXACT_LIMIT:
            return None
        columns.append(Column(column.step / parts, mean * column.step, square))
        shifts.append((parts, mean.numerator))
    factors, means = np.array(shifts, dtype=np.float64).T
    return Inputs(inputs.counts * factors - means, Measures(tuple(columns)), is_scaled_exactly=True)


def _scaled(inputs: Inputs, centre: bool) -> Inputs:
    counts = inputs.counts
    # Measuring from the first row keeps a constant column's deviation at exactly 0.
    offsets = counts - counts[0]
    shift = offsets.mean(axis=0)
    offsets -= shift
    deviations = np.sqrt(np.einsum("ij,ij->j", offsets, offsets) / len(counts))
    sizes = inputs.measures.sizes
    deviations = np.where(deviations > 0, deviations, sizes.bottoms / sizes.tops)
    columns = (
        Column(each.step * Fraction(spread), each.step * (Fraction(first) + Fraction(mean)) * centre, ONE)
        for each, spread, first, mean in zip(inputs.measures.columns, deviations, counts[0], shift, strict=True)
    )
    return Inputs((offsets if centre else counts) / deviations, Measures(tuple(columns)))
