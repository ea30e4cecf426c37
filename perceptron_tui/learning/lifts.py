"""Added inputs that are products of features."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.limits import MAX_FEATURES

MAX_LIFTED_VALUES = 200_000_000


def factor_pairs(lift: str, features: int) -> list[tuple[int, int]]:
    """Which two features make each added input: the products first, then the squares."""
    if lift == "none":
        return []
    has_products, has_squares = lift != "squares", lift != "product"
    total = features + has_products * features * (features - 1) // 2 + has_squares * features
    if total > MAX_FEATURES:
        raise InputError(
            f"--lift {lift} would turn {features} features into {total:,} inputs; the limit is "
            f"{MAX_FEATURES:,}. Choose fewer with --features."
        )
    products = list(combinations(range(features), 2)) if has_products else []
    return products + [(i, i) for i in range(features) if has_squares]


def lifted(X: Floats, lift: str) -> Floats:
    if not (pairs := factor_pairs(lift, X.shape[1])):
        return X
    if len(X) * (X.shape[1] + len(pairs)) > MAX_LIFTED_VALUES:
        raise InputError(
            f"--lift {lift} would make over {MAX_LIFTED_VALUES:,} values. Use fewer rows or fewer --features."
        )
    left, right = np.array(pairs).T
    return np.ascontiguousarray(np.hstack([X, X[:, left] * X[:, right]]))


def input_names(features: Sequence[str], lift: str) -> list[str]:
    pairs = factor_pairs(lift, len(features))
    return [*features, *(f"{features[i]}²" if i == j else f"{features[i]}·{features[j]}" for i, j in pairs)]
