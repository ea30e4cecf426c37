"""The way that two of a run's weights have come, and the region that shows it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.state import RUNNING, State
from perceptron_tui.learning.steps import walk

# The first moves are known one by one. After them the path runs through the timeline's checkpoints.
_MOST_MOVES = 300
_MOST_PREVIEW_WORK = 400_000
_MOST_CHECKPOINTS = 60
_RECENT_MOVES = 8
_MOST_STEPS_BACK = 2000


class WeightPath:
    def __init__(self, experiment: Experiment, shown: list[int]) -> None:
        self._experiment, self._run, self._shown = experiment, experiment.run, shown

    @property
    def preview(self) -> Floats:
        """Where the first moves lead, whether or not they have been made yet."""
        return self._first_moves[1]

    @cached_property
    def _first_moves(self) -> tuple[list[int], Floats]:
        """The steps at which the weights first move, and where to."""
        run = self._run.without_keeper() if self._run.keeper.name else self._run
        states, last = [run.start], _MOST_PREVIEW_WORK // (run.width + 10)
        most = min(_MOST_MOVES, last // run.rows + 1) if run.settings.picks_mistakes else _MOST_MOVES
        while len(states) <= most and (state := states[-1]).outcome == RUNNING and state.step < last:
            if run.steps_per_move > 1:
                *_, state = walk(run, state, min(state.step + run.rows, last))
            else:
                *_, state = walk(run, state, last, state.updates + 1)
            states.append(state)
        return [state.step for state in states], self._places(states)

    def _places(self, states: list[State]) -> Floats:
        written = np.array([self._run.line(state).written for state in states])
        return two_columns(drawable(written)[:, self._shown])

    def through(self, states: Sequence[State]) -> Floats:
        """Each of the first moves, and after them these states, up to the last."""
        steps, places = self._first_moves
        first = places[: np.searchsorted(steps, states[-1].step, side="right")]
        later = [state for state in states if state.step > steps[-1]]
        return np.vstack([first, self._places(later)]) if later else first

    def has_every_move(self, until: State) -> bool:
        return until.moved_at <= self._first_moves[0][-1]

    def so_far(self, can_replay: bool) -> tuple[Floats, Floats]:
        """The earlier course, and the last few moves. The two meet in one place."""
        steps, places = self._first_moves
        position = self._experiment.position
        if position <= steps[-1]:
            path = places[: np.searchsorted(steps, position, side="right")]
            start = max(len(path) - 1 - _RECENT_MOVES, 0)
            return path[: start + 1], path[start:]
        recent = self._recent_states() if can_replay else [self._experiment.state]
        later = [state for state in self._experiment.timeline.checkpoints if steps[-1] < state.step < recent[0].step]
        course = self._places([*later[:: len(later) // _MOST_CHECKPOINTS + 1], recent[0]])
        return np.vstack([places[: np.searchsorted(steps, recent[0].step, side="right")], course]), self._places(recent)

    def _recent_states(self) -> list[State]:
        experiment = self._experiment
        states = [experiment.state]
        while len(states) <= _RECENT_MOVES and (moved_at := states[-1].moved_at):
            if experiment.position - moved_at > _MOST_STEPS_BACK:
                break
            states.append(experiment.timeline.state(moved_at - 1))
        return states[::-1]


def drawable(weights: Floats) -> Floats:
    """Within the range where distances can be squared."""
    return np.clip(np.nan_to_num(weights), -1e100, 1e100) * (np.abs(weights) > 1e-100)


def two_columns(matrix: Floats) -> Floats:
    """A run with one weight is drawn along the middle of the plane."""
    return matrix if matrix.shape[1] == 2 else np.column_stack([matrix, np.zeros(len(matrix))])
