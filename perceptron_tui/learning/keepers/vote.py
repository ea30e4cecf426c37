"""Keeps every set of weights that a run has had, with the number of steps that it lasted."""

from collections.abc import Callable

import numpy as np

from perceptron_tui.errors import InputError, with_ways
from perceptron_tui.learning.keepers.keeper import Keeper, steps_held
from perceptron_tui.learning.models import MakeLearner
from perceptron_tui.learning.models.ballots import BIAS, FIRST_WEIGHT, VOTES, Ballots
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.models.vote import Electorate, Vote
from perceptron_tui.learning.parts import CountWrong, Keep
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import Buffers, State, Task, Vector
from perceptron_tui.learning.vectors import Tools

# Any step may add a voter, which takes memory and must then be asked about every row.
_MOST_VALUES = 40_000_000
_MOST_SUMS = 10_000_000_000


def bind_vote(tools: Tools, count_wrong: CountWrong) -> Keep:
    copy_into = tools.copy_into

    def keep(
        task: Task,
        buffers: Buffers,
        kept: Vector,
        kept_bias: float,
        voters: int,
        weights: Vector,
        bias: float,
        held: int,
    ) -> tuple[float, int, int]:
        entry = buffers.archive[voters]
        entry[VOTES], entry[BIAS] = held, bias
        copy_into(entry[FIRST_WEIGHT:], weights)
        return kept_bias, voters + 1, 0

    return keep


class VoteKeeper(Keeper):
    name = "vote"
    meaning = "each set of weights, with a vote for each step that ends with it"
    bind = staticmethod(bind_vote)

    def __init__(self, setup: Setup, ballots: Callable[[], Ballots]) -> None:
        start = setup.start_counts[0]
        columns, sums = FIRST_WEIGHT + len(start), setup.neurons * max(setup.rows + len(setup.dataset.test), 1)
        if setup.last_step > (most := min(_MOST_VALUES // columns, _MOST_SUMS // sums)):
            way = f"--epochs {most // setup.rows}" if most >= setup.rows else f"--steps {most}"
            problem = f"The vote keeps every set of weights, so on this data its limit is {most:,} steps."
            ways = [f"{way} (as many as fit)", "--rule averaged (much like it, with no limit)"]
            raise InputError(with_ways(problem, ways))
        # Replaying a step writes the same row again. Rows that are never written take no memory.
        self.archive = np.empty((setup.last_step, columns), start.dtype)
        self._electorate = Electorate(setup, self.archive, ballots())

    def catch_up(self, state: State) -> None:
        self._electorate.train.catch_up(state.kept_count)
        self._electorate.test.catch_up(state.kept_count)

    def result(self, make: MakeLearner, state: State) -> Predictor:
        last = self.weights(make, state)
        return Vote(self._electorate, state.kept_count, last, steps_held(state)) if state.step else last
