"""The voted perceptron's model (Freund and Schapire, 1999): all a run's weights, with a vote for each step."""

from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.ballots import Ballots, Count
from perceptron_tui.learning.models.predictor import Predictor, winners
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import Matrix

_SUMS_AT_ONCE = 1_000_000
_BLOCKS_IN_A_FRAME = 4
_COST_OF_A_KERNEL = 16


class Tally:
    """For some fixed rows, each class's votes among the first so many voters. Earlier counts are kept."""

    def __init__(self, setup: Setup, archive: Matrix, rows: int, count: Count) -> None:
        self._archive, self._count = archive, count
        cost = _COST_OF_A_KERNEL if setup.settings.kernel != "none" else 1
        self._block = max(_SUMS_AT_ONCE // max(cost * rows * setup.neurons, 1), 1)
        self._checkpoints: list[Floats] = [np.zeros((rows, len(setup.dataset.about.classes)), np.float32)]
        self._latest = 0, self._checkpoints[0]

    def catch_up(self, voters: int, most_blocks: int = 2**31) -> bool:
        """Count ahead, a few milliseconds a block, and say whether `votes` would now be quick."""
        wanted = voters // self._block + 1
        for done in range(len(self._checkpoints), wanted)[:most_blocks]:
            block = self._archive[(done - 1) * self._block : done * self._block]
            self._checkpoints.append(self._checkpoints[-1] + self._count(block))
        return len(self._checkpoints) >= wanted

    def votes(self, voters: int) -> Floats:
        self.catch_up(voters)
        block = voters // self._block
        first, votes = self._latest
        if not block * self._block <= first <= voters:
            first, votes = block * self._block, self._checkpoints[block]
        self._latest = voters, votes + self._count(self._archive[first:voters])
        return self._latest[1].astype(np.float64)


class Electorate:
    """A run's archive, and its tallies."""

    def __init__(self, setup: Setup, archive: Matrix, ballots: Ballots) -> None:
        self._setup, self._archive, self._ballots = setup, archive, ballots
        self.train = Tally(setup, archive, setup.rows, ballots.training)
        self.test = self.tally(setup.dataset.test.X)
        self._surveyed: tuple[Floats, Tally] | None = None

    def kept_tally(self, X: Floats, shape: tuple[int, int]) -> Tally:
        if self._surveyed is None or self._surveyed[0] is not X:
            self._surveyed = X, self.tally(X, shape)
        return self._surveyed[1]

    def tally(self, X: Floats, shape: tuple[int, int] | None = None) -> Tally:
        return Tally(self._setup, self._archive, len(X), self._ballots.for_rows(X, shape))


class Vote(Predictor):
    """A class's score is its number of votes."""

    kind = "vote"

    def __init__(self, electorate: Electorate, voters: int, last: Learner, last_votes: int) -> None:
        """The first `voters` of the archive, and the weights that are still learning."""
        self.setup, self.electorate = last.setup, electorate
        self.voters, self.last, self._last_votes = voters, last, last_votes

    def _votes(self, tally: Tally, last_classes: Classes) -> Floats:
        votes = tally.votes(self.voters)
        votes[np.arange(len(votes)), last_classes] += self._last_votes
        return votes

    def scores(self, X: Floats) -> Floats:
        tally = self.electorate.test if X is self.setup.dataset.test.X else self.electorate.tally(X)
        return self._votes(tally, self.last.classify(X))

    def survey(self, points: Floats, shape: tuple[int, int]) -> Floats | None:
        tally = self.electorate.kept_tally(points, shape)
        if not tally.catch_up(self.voters, _BLOCKS_IN_A_FRAME) or (last := self.last.survey(points, shape)) is None:
            return None
        return self._votes(tally, winners(last, self.setup))

    @cached_property
    def train_scores(self) -> Floats:
        return self._votes(self.electorate.train, self.last.train_classes)

    def same_as(self, other: Predictor) -> bool:
        if not isinstance(other, Vote):
            return False
        return (self.voters, self._last_votes) == (other.voters, other._last_votes) and self.last.same_as(other.last)
