"""Whether any line puts every training row strictly on its own side, with a proof either way."""

from collections.abc import Callable

import numpy as np

from perceptron_tui.analysis import proofs, solver
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.dataset import Rows
from perceptron_tui.learning.exact.inputs import column_reach, prepare


def decide(train: Rows, lift: str, bias: float | None, deadline: float) -> Verdict:
    """The verdict without a margin. `bias` is its fixed value, or None if it learns.

    Scaling cannot change the answer, so it is left out.
    """
    counts = prepare(train.X, lift).counts

    def exact_rows(support: Ints) -> Floats:
        chosen = support[support < len(train)]
        return signed(counts[chosen], train.targets[chosen], bias)[: len(support)]

    separable, support = solve(signed(eased(counts, bias is None), train.targets, bias), exact_rows, deadline)
    if not separable and (pair := contradiction(train)):
        return Verdict(False, pair, is_contradiction=True)
    return Verdict(separable, tuple(row for row in support if row < len(train)))


def eased(counts: Floats, has_free_bias: bool) -> Floats:
    """The same problem in units that suit the solver."""
    centred = counts - np.median(counts[:: len(counts) // 500 + 1], axis=0) if has_free_bias else counts
    reach = column_reach(centred)
    return centred / np.where(reach > 0, reach, 1)


def solve(rows: Floats, exact_rows: Callable[[Ints], Floats], deadline: float) -> tuple[bool | None, list[int]]:
    """Whether some w makes every a·w positive; and if none does, a few rows that prove it. Rescales the rows."""
    lengths = np.abs(rows).max(axis=1)
    lengths[lengths == 0] = 1
    rows /= lengths[:, None]
    if (found := solver.deepest_in_box(rows, deadline)) is None:
        return None, []
    if proofs.separates(rows, found.weights):
        return True, []
    support = found.support
    is_proved = proofs.cancel_out(rows[support], exact_rows(support), found.multipliers / lengths[support])
    return (False, support.tolist()) if is_proved else (None, [])


def signed(inputs: Floats, targets: Floats, bias: float | None) -> Floats:
    """Rows a with a·w > 0 where w is right. A fixed bias is a free one that must keep its sign."""
    rows = inputs if bias == 0 else np.column_stack([inputs, np.ones(len(inputs))])
    rows = rows * targets[:, None]
    return np.vstack([rows, np.append(np.zeros(inputs.shape[1]), np.sign(bias))]) if bias else rows


def contradiction(train: Rows) -> tuple[int, ...]:
    """Equal rows have equal fingerprints, so sorting by fingerprint brings them together."""
    fingerprints = (train.X * np.sqrt(np.arange(2, train.X.shape[1] + 2) + np.pi)).sum(axis=1)
    order = np.argsort(fingerprints)
    for place in np.flatnonzero((np.diff(fingerprints[order]) == 0) & (np.diff(train.classes[order]) != 0)):
        first, second = sorted(order[place : place + 2].tolist())
        if np.array_equal(train.X[first], train.X[second]):
            return first, second
    return ()
