"""Holding rows back for testing."""

from collections.abc import Iterator

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.notation import counted, number, quoted


def split(rows: Rows, size: float, seed: int) -> tuple[Rows, Rows]:
    """Shuffle once, then take the test rows from each class in proportion."""
    if not size:
        return rows, rows.take(slice(0))
    order = stream(seed, Purpose.SPLIT).permutation(len(rows))
    is_positive = rows.classes[order] == 1
    positives = int(np.count_nonzero(is_positive))
    held = int(size) if size >= 1 else max(1, int(size * len(rows) + 0.5))
    held_positive = int(held * positives / len(rows) + 0.5)
    held_negative = held - held_positive
    if held_positive >= positives or held_negative >= len(rows) - positives:
        raise InputError(
            f"--test-size {number(size)} holds back {held:,} of {counted(len(rows), 'row')}, which leaves "
            "fewer than two classes to train on. Use a smaller test size."
        )
    is_test = np.where(is_positive, is_positive.cumsum() <= held_positive, (~is_positive).cumsum() <= held_negative)
    return rows.take(order[~is_test]), rows.take(order[is_test])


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
