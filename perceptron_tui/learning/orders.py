"""The order in which a run visits its samples."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Ints
from perceptron_tui.learning.dataset import Rows
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.learning.state import AT_RANDOM, FIRST_FOUND, NEVER
from perceptron_tui.notation import listing

ORDERS = {
    "given": "First row to last.",
    "reversed": "Last row to first.",
    "shuffle": "A new random order in each epoch.",
    "shuffle-once": "One random order, the same in every epoch.",
    "mistake": "A random misclassified sample each time, until there is none.",
    "first-mistake": "The first misclassified row each time, until there is none.",
}
PICKING: dict[object, int] = {"mistake": AT_RANDOM, "first-mistake": FIRST_FOUND}
NEW_IN_EACH_EPOCH = ("shuffle", *PICKING)
RANDOM = ("shuffle", "shuffle-once", "mistake")
_STEPS_IN_BLOCK = 16_384

Order = str | Sequence[int]


def read_order(value: Any) -> str | tuple[int, ...]:
    if isinstance(value, str):
        if (word := value.strip().lower()) in ORDERS:
            return word
        value = value.strip("()[] ").replace(",", " ").split()
    numbers = tuple(int(str(each)) for each in value)
    if not numbers or min(numbers) < 1:
        raise ValueError(value)
    return numbers


def fits(order: Order, rows: Rows) -> bool:
    """Whether a typed order names each training row once: by its number in the source, or else from 1 up."""
    if isinstance(order, str):
        return True
    return len(order) == len(rows) and sorted(order) in (sorted(rows.numbers.tolist()), list(range(1, len(rows) + 1)))


class Visits:
    def __init__(self, order: Order, seed: int, rows: Rows) -> None:
        if not fits(order, rows):
            numbers = listing(list(map(str, np.sort(rows.numbers).tolist())))
            raise InputError(f"--order must name each training row once. They are {numbers}.")
        self._order, self._seed, self._rows = order, seed, rows
        self._block: tuple[int, Ints] | None = None

    def after(self, step: int) -> tuple[Ints, int]:
        """The block of visits that follows `step`, and the step at which it runs out.

        A block depends only on the seed and its own number, so a state needs no generator to resume.
        """
        if self._order not in ("shuffle", "mistake"):
            self._block = self._block or (0, self._every_epoch())
            return self._block[1], NEVER
        rows = len(self._rows)
        epochs = max(1, _STEPS_IN_BLOCK // rows)
        number = step // (epochs * rows) + 1
        if self._block is None or self._block[0] != number:
            random = stream(self._seed, Purpose.ORDER, number)
            if self._order == "shuffle":
                self._block = number, random.permuted(np.tile(np.arange(rows), (epochs, 1)), axis=1).ravel()
            else:
                self._block = number, random.integers(1, 2**31 - 1, epochs * rows)
        return self._block[1], number * epochs * rows

    def _every_epoch(self) -> Ints:
        order, rows = self._order, len(self._rows)
        if order == "reversed":
            return np.arange(rows - 1, -1, -1)
        if order == "shuffle-once":
            return stream(self._seed, Purpose.ORDER).permutation(rows)
        if isinstance(order, str):
            return np.arange(rows)
        places = {number: place for place, number in enumerate(self._rows.numbers.tolist())}
        return np.array([places[number] for number in order] if places.keys() == set(order) else np.subtract(order, 1))
