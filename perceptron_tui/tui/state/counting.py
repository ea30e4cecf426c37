"""On large data, counts the mistakes in the background, so that no frame waits for a pass over all the rows."""

from time import monotonic

from perceptron_tui.experiment import Experiment, Standing
from perceptron_tui.learning.run import Run
from perceptron_tui.tui.state.background import Background

_MOST_WORK_IN_A_FRAME = 25_000_000
_REST_IN_PLAY = 3
"""A count takes a whole core, so during play the next waits this many times as long as it took."""


class Counting:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._counted: tuple[Experiment, Standing] | None = None
        self._is_busy = False
        self._rests_until = 0.0

    def latest(self, experiment: Experiment) -> Standing:
        """The present one, or on large data the last whose mistakes are known. Whatever shows that names its step."""
        now = experiment.standing
        if self._counted is None or self._counted[0] is not experiment or _has_models_of(now, self._counted[1]):
            return now
        return self._counted[1]

    def keep_up(self, experiment: Experiment, is_moving: bool) -> None:
        if not _is_large(experiment.run):
            self._counted = None
            return
        now = experiment.standing
        if self._counted is None or self._counted[0] is not experiment:
            self._counted = experiment, now  # the frame that opened it has counted it
        began = monotonic()
        if self._is_busy or _has_models_of(now, self._counted[1]) or (is_moving and began < self._rests_until):
            return

        def keep(_: object) -> None:
            self._is_busy, self._rests_until = False, monotonic() + _REST_IN_PLAY * (monotonic() - began)
            if self._counted is not None and self._counted[0] is experiment:
                self._counted = experiment, now

        self._is_busy = True
        self._background.start(lambda: [(model.train, model.test) for model in (now.learner, now.result)], keep)


def _has_models_of(one: Standing, other: Standing) -> bool:
    return one.learner is other.learner and one.result is other.result


def _is_large(run: Run) -> bool:
    """A vote's tallies are kept up as it runs, and cannot be shared with another thread."""
    rows = run.rows + len(run.dataset.test)
    # An exponential costs about as much as 100 products. A kernel run keeps its training rows' sums up to date.
    work = rows * run.neurons * (run.width + 10) + rows * (run.settings.hidden or 0) * (run.width + 100)
    if run.settings.kernel != "none":
        work += len(run.dataset.test) * run.rows * (run.width + 100)
    return work > _MOST_WORK_IN_A_FRAME and not run.keeper.archive.size
