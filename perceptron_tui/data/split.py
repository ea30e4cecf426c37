"""Holding rows back for testing."""

from collections.abc import Iterator

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Ints
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.notation import counted, number, quoted


def split(rows: Rows, size: float, seed: int) -> tuple[Rows, Rows]:
    """Shuffle once, then take the test rows from each class in proportion."""
    if not size:
        return rows, rows.take(slice(0))
    order = stream(seed, Purpose.SPLIT).permutation(len(rows))
    classes = rows.classes[order]
    held = int(size) if size >= 1 else max(1, int(size * len(rows) + 0.5))
    sizes = np.bincount(classes)
    spare = np.maximum(sizes - 1, 0)
    if held > spare.sum() or np.count_nonzero(sizes) < 2:
        raise InputError(
            f"--test-size {number(size)} holds back {held:,} of {counted(len(rows), 'row')}, which leaves "
            "a class with no row to train on. Use a smaller test size."
        )
    shares = _in_proportion(held, sizes)
    if (shares > spare).any():
        shares = _in_proportion(held, spare)
    is_test = np.zeros(len(rows), np.bool_)
    for index, share in enumerate(shares):
        is_test[np.flatnonzero(classes == index)[:share]] = True
    return rows.take(order[~is_test]), rows.take(order[is_test])


def _in_proportion(total: int, sizes: Ints) -> Ints:
    """Whole shares that add up to the total. A half goes to the later class."""
    from_the_last = (total * sizes[::-1].cumsum() / sizes.sum() + 0.5).astype(np.int64)
    shares: Ints = np.diff(from_the_last, prepend=0)
    return shares[::-1]


def folds(dataset: Dataset, count: int, seed: int) -> Iterator[Dataset]:
    """Each tests on its own part of the training rows, and trains on the rest in their own order."""
    rows = dataset.train
    if count > len(rows):
        raise InputError(f"--folds {count} needs at least as many training rows, and there are {len(rows):,}.")
    if 1 in (sizes := np.bincount(rows.classes).tolist()):
        name = quoted(dataset.about.class_names[sizes.index(1)])
        raise InputError(f"--folds needs two training rows of each class, and {name} has one.")
    # Dealing out one class after another gives every fold its share of each.
    shuffled = stream(seed, Purpose.SPLIT).permutation(len(rows))
    dealt = shuffled[np.argsort(rows.classes[shuffled], kind="stable")]
    fold_of = np.argsort(dealt) % count
    for fold in range(count):
        train, test = (rows.take(np.flatnonzero(chosen)) for chosen in (fold_of != fold, fold_of == fold))
        yield Dataset.from_rows(dataset.about, train, test)
