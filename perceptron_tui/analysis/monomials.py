"""The lift that a polynomial kernel stands for."""

from itertools import combinations_with_replacement
from math import comb

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.runs.dual import DualRun

_MOST_MONOMIALS = 300


def monomials(run: DualRun) -> Floats | None:
    """The inputs whose lines are the polynomial kernel's boundaries. None if there would be too many."""
    counts, degree = run.inputs.counts, run.space.degree
    if run.space.coef0:
        counts = np.column_stack([counts, np.ones(len(counts))])
    if comb(counts.shape[1] + degree - 1, degree) > _MOST_MONOMIALS:
        return None
    factors = combinations_with_replacement(range(counts.shape[1]), degree)
    products = np.column_stack([counts[:, list(each)].prod(axis=1) for each in factors])
    return products if np.isfinite(products).all() else None
