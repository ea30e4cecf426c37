"""Has the accuracy at the ends of epochs measured in the background, while its chart is on show."""

from time import monotonic

from perceptron_tui.analysis.accuracy import Accuracy, AccuracyMeter, charted_epochs
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.run import Run
from perceptron_tui.tui.state.background import Background

_SECONDS_AT_A_GO = 0.2
_SECONDS_BETWEEN_IN_PLAY = 0.3


class Accuracies:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._meter: tuple[Run, AccuracyMeter] | None = None
        self._known: dict[float, Accuracy] = {}
        self._is_busy = False
        self._began = 0.0

    def so_far(self, experiment: Experiment) -> list[Accuracy]:
        if self._meter is None or self._meter[0] is not experiment.run:
            return []
        return [self._known[epoch] for epoch in _epochs(experiment) if epoch in self._known]

    def keep_up(self, experiment: Experiment, is_moving: bool) -> None:
        run = experiment.run
        if self._is_busy or not run.rows or (is_moving and monotonic() < self._began + _SECONDS_BETWEEN_IN_PLAY):
            return
        if self._meter is None or self._meter[0] is not run:
            self._meter, self._known = (run, AccuracyMeter(run)), {}
        meter, checkpoints = self._meter[1], list(experiment.timeline.checkpoints)

        def keep(measured: list[Accuracy]) -> None:
            self._known |= {point.epoch: point for point in measured}
            self._is_busy = False

        if missing := [epoch for epoch in _epochs(experiment) if epoch not in self._known]:
            self._is_busy, self._began = True, monotonic()
            self._background.start(lambda: meter.measure(missing, checkpoints, _SECONDS_AT_A_GO), keep)


def _epochs(experiment: Experiment) -> range:
    return charted_epochs(experiment.position // max(experiment.run.rows, 1))
