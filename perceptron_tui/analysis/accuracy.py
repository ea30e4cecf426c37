"""Training and test accuracy at the ends of epochs. It is measured afterwards, so that training pays nothing for it."""

from bisect import bisect_right
from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.state import State
from perceptron_tui.learning.steps import arrive

_MOST_POINTS = 64


class Accuracy(NamedTuple):
    epoch: float
    train: float | None
    test: float | None

    @classmethod
    def of(cls, epoch: float, model: Predictor) -> Accuracy:
        return cls(epoch, model.train.accuracy, model.test.accuracy)


def charted_epochs(finished: int) -> range:
    """Every epoch at first, then every second, every fourth… so that what was measured stays in use."""
    return range(0, finished + 1, 1 << (finished // _MOST_POINTS).bit_length())


class AccuracyMeter:
    """It replays on a run of its own, so it may work on another thread."""

    def __init__(self, run: Run) -> None:
        self._run = run_for(run.dataset, run.settings)
        self._state = self._run.start

    def measure(self, epochs: Sequence[int], checkpoints: Sequence[State], seconds: float) -> list[Accuracy]:
        """As many as there is time for, and at least one."""
        run, deadline, measured = self._run, monotonic() + seconds, []
        # What a keeper has archived belongs to the run that made it.
        known = [run.start] if run.keeper.archive.size else checkpoints
        for epoch in epochs:
            step = epoch * run.rows
            start = known[bisect_right(known, step, key=lambda state: state.step) - 1]
            self._state = arrive(run, self._state if start.step <= self._state.step <= step else start, step)
            measured.append(Accuracy.of(epoch, run.result(self._state)))
            if monotonic() > deadline:
                break
        return measured
