"""Looks ahead to the line's next move, so that play need not stand still on the way there."""

from collections.abc import Iterator
from time import monotonic

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.state import State
from perceptron_tui.learning.steps import walk

_STEPS_BETWEEN_MOVES = 7
"""The quiet steps before a move take at most as long as this many would at the set speed."""


class Hurry:
    """For one stretch of steps in which the weights stay as they are."""

    def __init__(self, experiment: Experiment, speed: float) -> None:
        run, state = experiment.run, experiment.state
        self._speed = speed
        self._deadline = monotonic() + _STEPS_BETWEEN_MOVES / speed
        self.goal = state.step
        """The step of the move or of the run's end, as far as it has been found."""
        self._scout: Iterator[State] = iter(())
        if run.steps_per_move > 1:
            self.goal += run.steps_per_move - state.step % run.steps_per_move  # a batch moves at its epoch's end
        else:
            self._scout = walk(run, state, stop_updates=state.updates + 1)
        self._is_found = False

    def look_further(self) -> None:
        """A few milliseconds at a go, since on large data the move may be far off."""
        if (state := next(self._scout, None)) is None:
            self._is_found = True
        else:
            self.goal = state.step

    def is_over(self, position: int) -> bool:
        return self._is_found and position >= self.goal

    def pace(self, position: int) -> float:
        """In steps a second. The move itself comes at the set speed, so that it is seen to be a step."""
        seconds_left = max(self._deadline - monotonic(), 0.02)
        return max(self._speed, (self.goal - 1 - position) / seconds_left)
