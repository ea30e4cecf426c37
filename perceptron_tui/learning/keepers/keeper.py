"""The plainest keeper, which hands over the last weights. The others add to it."""

from collections.abc import Callable

import numpy as np

from perceptron_tui.learning.models import Learner, MakeLearner
from perceptron_tui.learning.models.ballots import Ballots
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.parts import BindKeeper
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import Matrix, State

_NO_ARCHIVE = np.zeros((0, 1))


class Keeper:
    name = ""
    """What its result is called, where that is not the weights that are learning."""
    meaning = "the last weights"
    has_own_weights = False
    scans_rows = False
    """Whether each update costs a pass over the rows."""
    bind: BindKeeper | None = None
    first_count = 0
    archive: Matrix = _NO_ARCHIVE
    """Room for more than a state could carry. It belongs to one run, whose states no other run can go on from."""

    def __init__(self, setup: Setup, ballots: Callable[[], Ballots]) -> None:
        """Most keep nothing of the setup, so that a finished run is freed at once and not as a cycle."""

    def catch_up(self, state: State) -> None:
        """Do some of the work for `result`, after each short slice of the run."""

    def result(self, make: MakeLearner, state: State) -> Predictor:
        return self.weights(make, state)

    def weights(self, make: MakeLearner, state: State) -> Learner:
        """Those that are reported with the result."""
        return make(state.weights, state.bias, 1)


def steps_held(state: State) -> int:
    """After how many steps so far the weights have been the present ones."""
    return state.step + 1 - max(state.moved_at, 1)
