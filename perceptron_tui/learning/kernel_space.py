"""A kernel on the training rows: in the loop's numbers, which are whole where they can be, and on any other rows."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_tui.errors import InputError, with_ways
from perceptron_tui.learning import kernels
from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.exact.inputs import EXACT_LIMIT, ONE, Inputs, in_fractions
from perceptron_tui.learning.exact.typed import as_typed
from perceptron_tui.learning.exact.units import common_unit
from perceptron_tui.learning.lifts import factor_pairs
from perceptron_tui.learning.settings import Settings

_UPDATES_OF_HEADROOM = 1_000
_LARGEST_VALUE = 1e150
_ROUNDING = 1e-15
# With this many times the usual 1/Σ variance, the perceptron soon separates arcs and spirals.
_NARROWING = 4


class KernelSpace:
    """A loop's kernel value times `unit` is the one on paper."""

    def __init__(self, dataset: Dataset, settings: Settings, inputs: Inputs) -> None:
        self.name, self._lift, self._dataset, self.inputs = settings.kernel, settings.lift, dataset, inputs
        is_polynomial = self.name == "polynomial"
        self.degree, self.coef0 = (settings.degree, settings.coef0) if is_polynomial else (1, 0.0)
        self.gamma = (settings.gamma or _fitted_gamma(inputs.values)) if self.name == "rbf" else 0.0
        self.function = kernels.rbf if self.gamma else kernels.polynomial
        self.is_exact = False
        self.loop_coef0: Any
        self._use_floats()
        if settings.counts_exactly:
            self._count_exactly(settings.scale == "none")

    def _use_floats(self) -> None:
        values = self.inputs.values
        # Distances lose no digits if they are measured from among the samples.
        self.origin = values[:1].sum(axis=0) if self.gamma else 0.0
        self.samples = self.moves = values - self.origin
        self.unit, self.loop_coef0, self.loop_gamma = ONE, self.coef0, self.gamma
        self.largest = 1.0 if self.gamma else self._largest_base()
        if self.degree * math.log10(max(self.largest, 1)) > math.log10(_LARGEST_VALUE):
            problem = f"On these rows, a kernel of degree {self.degree} gives values too large to work with."
            raise InputError(with_ways(problem, ["--scale standard (to make them small)"]))
        self.largest **= self.degree

    def _largest_base(self) -> float:
        return float(np.vecdot(self.samples, self.moves).max(initial=0) + self.loop_coef0)

    def _count_exactly(self, is_unscaled: bool) -> None:
        counts, squares = self.inputs.counts, [column.square for column in self.inputs.measures.columns]
        unit = common_unit([*squares, as_typed(self.coef0)])
        gains, coef0 = np.array([float(each / unit) for each in squares]), float(as_typed(self.coef0) / unit)
        base = float(((counts * counts) @ gains).max(initial=0)) + coef0 + 1
        headroom = 4 if self.gamma else _UPDATES_OF_HEADROOM
        fits = self.degree * math.log2(base) + math.log2(headroom) < math.log2(EXACT_LIMIT)
        if (self.inputs.is_whole or self.inputs.is_scaled_exactly) and fits:
            self.samples, self.moves, self.is_exact = counts, counts * gains, not self.gamma
            self.unit = ONE if self.gamma else unit**self.degree
            self.loop_coef0, self.loop_gamma = coef0, float(as_typed(self.gamma) * unit)
        elif is_unscaled and not self.gamma and (exact := in_fractions(self._dataset.X, self._lift)):
            self.samples = self.moves = exact.samples
            self.loop_coef0, self.is_exact = as_typed(self.coef0), True

    @cached_property
    def _on_paper(self) -> Any:
        return kernels.Shape(self.degree, self.coef0, self.gamma)

    def values(self, inputs: Floats, rows: Ints | slice) -> Floats:
        """Those inputs × these training rows."""
        ours, theirs = self.inputs.values[rows] - self.origin, inputs - self.origin
        lengths = np.vecdot(theirs, theirs)[:, None] + np.vecdot(ours, ours) if self.gamma else 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            products = theirs @ ours.T
            values: Floats = self.function(self._on_paper, products, lengths)
            if not self.gamma:
                values[np.abs(products + self.coef0) < _ROUNDING * self._base_sizes(inputs, rows)] = 0
        return values

    def sizes(self, inputs: Floats, rows: Ints) -> Floats:
        """What the polynomial's `values` would be if nothing in them cancelled. Rounding errors go by these."""
        with np.errstate(over="ignore"):
            return self._base_sizes(inputs, rows) ** self.degree

    def _base_sizes(self, inputs: Floats, rows: Ints | slice) -> Floats:
        """Centring cancels digits too, though far fewer than a sum of many terms may."""
        centres, factors = self.inputs.scaling
        cancelled = np.abs(centres * factors) / 100
        sizes: Floats = (np.abs(inputs) + cancelled) @ (np.abs(self.inputs.values[rows]) + cancelled).T
        return sizes + self.coef0

    def exact_values(self, x: Floats, rows: Ints) -> list[Fraction]:
        """For a row in the user's units."""
        columns = self.inputs.measures.columns
        typed = [as_typed(value) for value in x]
        typed += [typed[i] * typed[j] for i, j in factor_pairs(self._lift, len(x))]
        if self.samples.dtype.hasobject:
            products = self.samples[rows] @ np.array(typed)
        else:
            own = [(value - each.centre) / each.step * each.square for value, each in zip(typed, columns, strict=True)]
            products = self.inputs.counts[rows].astype(np.int64).astype(object) @ np.array(own)
        return [(product + as_typed(self.coef0)) ** self.degree for product in products]

    def factors_on_grid(self, across: Floats, up: Floats, rows: Ints) -> Iterator[tuple[Floats, Floats]]:
        """For two inputs, a value is a sum of products of a factor for the column and one for the row of a grid.

        Each pair is places across × training rows, and places upwards × training rows.
        """
        first, second = self.inputs.values[rows].T
        if self.gamma:
            yield (
                np.exp(-self.gamma * (across[:, None] - first) ** 2),
                np.exp(-self.gamma * (up[:, None] - second) ** 2),
            )
            return
        left, right = across[:, None] * first, up[:, None] * second + self.coef0
        lefts, rights = ([np.ones_like(each)] for each in (left, right))
        for _ in range(self.degree):
            lefts.append(lefts[-1] * left)
            rights.append(rights[-1] * right)
        for power in range(self.degree + 1):  # the binomial theorem
            yield math.comb(self.degree, power) * lefts[power], rights[self.degree - power]


def _fitted_gamma(inputs: Floats) -> float:
    """To two digits, so that the γ on screen is the γ in use."""
    spread = float(inputs.var(axis=0).sum()) if len(inputs) else 0.0
    narrowing = max(_NARROWING / math.sqrt(inputs.shape[1] / 2), 1)
    return float(f"{narrowing / spread:.2g}") if spread > 1e-100 else 1.0
