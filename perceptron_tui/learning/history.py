"""Mistakes and error for each epoch, in memory that grows only with the logarithm of the run."""

from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.state import DIVERGED, State

_BUCKETS = 1024
LEAST, MEAN, MOST = range(3)
MISTAKES, ERROR = range(2)


class Series(NamedTuple):
    buckets: Floats
    """Indexed by bucket, then LEAST, MEAN or MOST, then MISTAKES or ERROR."""
    epochs_each: int


class History:
    """Level k holds the first buckets of 2**k epochs each, so the start of a long run keeps its detail."""

    room = 8192
    """How many epochs one call of the loop may log."""

    def __init__(self) -> None:
        self.log = np.zeros(2 * (self.room + 1))
        """A ring that the loop writes each epoch's two numbers into."""
        self.epochs = 0
        self._levels = [np.zeros((_BUCKETS, 3, 2))]

    def absorb(self, state: State, rows: int) -> None:
        """Take in the epochs that were finished for the first time on the way to `state`."""
        finished = (state.step - (state.outcome == DIVERGED)) // rows
        while self.epochs < finished:
            size = 2 ** (len(self._levels) - 1)
            if self.epochs == size * _BUCKETS:
                self._add_level()
                continue
            epochs = np.arange(self.epochs, min(finished, size * _BUCKETS))
            values = self.log.reshape(-1, 2).take(epochs, axis=0, mode="wrap")
            starts = np.flatnonzero(epochs % size == 0)
            is_resumed = self.epochs % size != 0
            starts = np.append(0, starts) if is_resumed else starts
            reducers = np.minimum, np.add, np.maximum
            fresh = np.stack([reducer.reduceat(values, starts) for reducer in reducers], axis=1)
            buckets = self._levels[-1][self.epochs // size :][: len(fresh)]
            if is_resumed:
                fresh[0] = _merge(fresh[:1], buckets[:1])[0]
            buckets[:] = fresh
            self.epochs += len(epochs)

    def _add_level(self) -> None:
        finer, coarser = self._levels[-1], np.zeros((_BUCKETS, 3, 2))
        coarser[: _BUCKETS // 2] = _merge(finer[::2], finer[1::2])
        self._levels.append(coarser)

    def series(self, epochs: int) -> Series:
        """The whole buckets within the first `epochs`."""
        epochs = min(epochs, self.epochs)
        level = (max(epochs - 1, 0) // _BUCKETS).bit_length()
        buckets = self._levels[level][: epochs >> level].copy()
        buckets[:, MEAN] /= 2**level
        return Series(buckets, 2**level)


def _merge(left: Floats, right: Floats) -> Floats:
    """While stored, the MEAN slot holds a total."""
    least, most = np.minimum(left[:, LEAST], right[:, LEAST]), np.maximum(left[:, MOST], right[:, MOST])
    return np.stack([least, left[:, MEAN] + right[:, MEAN], most], axis=1)
