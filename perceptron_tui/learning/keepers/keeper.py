"""The plainest keeper, which hands over the last weights. The others add to it."""

from collections.abc import Callable

import numpy as np

from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import Matrix, State, Task, Vector
from perceptron_tui.learning.vectors import AddScaled, Dot

Keep = Callable[[Task, Matrix, Vector, float, int, Vector, float, int], tuple[float, int, int]]
"""The loop calls it just before the weights are replaced.

It gets the task and the archive; its own vector, bias and count; and the weights, their bias, and after how many steps
they were the weights. It returns its new bias and count, and how many rows it looked at.
"""
BindKeeper = Callable[[Dot, AddScaled], Keep]

_NO_ARCHIVE = np.zeros((0, 1))


class Keeper:
    name = ""
    """What its result is called, where that is not the weights that are learning."""
    has_own_weights = False
    scans_rows = False
    """Whether each update costs a pass over the rows."""
    bind: BindKeeper | None = None
    first_count = 0
    archive: Matrix = _NO_ARCHIVE
    """Room for more than a state could carry. It belongs to one run, whose states no other run can go on from."""

    def __init__(self, setup: Setup) -> None:
        """Most keep nothing of the setup, so that a finished run is freed at once and not as a cycle."""

    def catch_up(self, state: State) -> None:
        """Do some of the work for `result`, after each short slice of the run."""

    def result(self, setup: Setup, state: State) -> Predictor:
        return self.line(setup, state)

    def line(self, setup: Setup, state: State) -> Line:
        """The weights that are reported with the result."""
        return Line(setup, state.weights, state.bias)


def steps_held(state: State) -> int:
    """After how many steps so far the weights have been the present ones."""
    return state.step + 1 - max(state.moved_at, 1)
