"""The voted perceptron's model (Freund and Schapire, 1999): all a run's weights, with a vote for each step."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Classes, Floats
from perceptron_tui.learning.lifts import lifted
from perceptron_tui.learning.models.classifier import DOUBT
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor, two_scores
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import Matrix
from perceptron_tui.learning.ties import positive_side

VOTES, BIAS, FIRST_WEIGHT = range(3)
"""The columns of the archive, which has a row for each set of weights that was replaced."""
_SUMS_AT_ONCE = 1_000_000
_BLOCKS_IN_A_FRAME = 4


class Tally:
    """For some fixed rows, the positive class's lead among the first so many voters. Earlier counts are kept."""

    def __init__(self, setup: Setup, archive: Matrix, rows: int, sums_of: Callable[[Matrix], Floats]) -> None:
        """`sums_of` gives rows × voters for a part of the archive."""
        self._tie, self._archive, self._sums_of = setup.settings.tie, archive, sums_of
        self._block = max(_SUMS_AT_ONCE // max(rows, 1), 1)
        self._checkpoints = [np.zeros(rows, np.float32)]
        self._latest = 0, self._checkpoints[0]

    def catch_up(self, voters: int, most_blocks: int = 2**31) -> bool:
        """Count ahead, a few milliseconds a block, and say whether `lead` would now be quick."""
        wanted = voters // self._block + 1
        for done in range(len(self._checkpoints), wanted)[:most_blocks]:
            self._checkpoints.append(self._checkpoints[-1] + self._count((done - 1) * self._block, done * self._block))
        return len(self._checkpoints) >= wanted

    def lead(self, voters: int) -> Floats:
        self.catch_up(voters)
        block = voters // self._block
        first, lead = self._latest
        if not block * self._block <= first <= voters:
            first, lead = block * self._block, self._checkpoints[block]
        self._latest = voters, lead + self._count(first, voters)
        return self._latest[1].astype(np.float64)

    def _count(self, first: int, end: int) -> Matrix:
        """float32 halves the work, and holds every count within the vote's limit on steps exactly."""
        voters = self._archive[first:end]
        votes = voters[:, VOTES].astype(np.float32)
        return 2 * (positive_side(self._sums_of(voters), self._tie).astype(np.float32) @ votes) - votes.sum()


class Electorate:
    """A run's archive, and its tallies."""

    def __init__(self, setup: Setup, archive: Matrix) -> None:
        self._setup, self._archive = setup, archive
        self.train = Tally(setup, archive, setup.rows, self._training_sums)
        self.test = self.tally(setup.dataset.test.X)
        self._surveyed: tuple[Floats, Tally] | None = None

    def kept_tally(self, X: Floats) -> Tally:
        if self._surveyed is None or self._surveyed[0] is not X:
            self._surveyed = X, self.tally(X)
        return self._surveyed[1]

    def tally(self, X: Floats) -> Tally:
        inputs = lifted(X, self._setup.settings.lift)
        reach = np.abs(inputs).max(axis=0, initial=0)
        return Tally(self._setup, self._archive, len(X), lambda voters: self._sums(X, inputs, reach, voters))

    def _training_sums(self, voters: Matrix) -> Floats:
        """In the loop's units, where they are exact."""
        setup = self._setup
        sums: Floats = setup.units.scale * (setup.inputs.samples @ voters[:, FIRST_WEIGHT:].T) + voters[:, BIAS]
        return np.where(np.abs(sums) > setup.zero, sums, 0.0) if setup.zero else sums

    def _sums(self, X: Floats, inputs: Floats, reach: Floats, voters: Matrix) -> Floats:
        setup, numbers = self._setup, voters.astype(np.float64)
        weights = setup.units.to_user_weights.times(numbers[:, FIRST_WEIGHT:])
        centres = setup.inputs.scaling[0]
        biases = setup.units.sum_of(numbers[:, BIAS]) - weights @ centres
        sums: Floats = inputs @ weights.T + biases
        sizes = np.abs(weights) @ (reach + np.abs(centres)) + np.abs(biases)
        is_doubtful = np.abs(sums) < DOUBT * sizes + setup.zero
        for place in np.flatnonzero(is_doubtful.any(axis=0)):
            voter, rows = voters[place], is_doubtful[:, place]
            sums[rows, place] = Line(setup, voter[FIRST_WEIGHT:], voter[BIAS]).classifier.sums(X[rows])
        return sums


class Vote(Predictor):
    kind = "vote"

    def __init__(self, electorate: Electorate, voters: int, last: Line, last_votes: int) -> None:
        """The first `voters` of the archive, and the weights that are still learning."""
        self.setup, self.electorate = last.setup, electorate
        self.voters, self.last, self._last_votes = voters, last, last_votes

    def lead(self, tally: Tally, last_classes: Classes) -> Floats:
        """How many more votes the positive class gets than the negative."""
        lead: Floats = tally.lead(self.voters) + self._last_votes * (2.0 * last_classes - 1)
        return lead

    def scores(self, X: Floats) -> Floats:
        tally = self.electorate.test if X is self.setup.dataset.test.X else self.electorate.tally(X)
        return two_scores(self.lead(tally, self.last.classify(X)))

    def survey(self, X: Floats) -> Floats | None:
        tally = self.electorate.kept_tally(X)
        is_ready = tally.catch_up(self.voters, _BLOCKS_IN_A_FRAME)
        return two_scores(self.lead(tally, self.last.classify(X))) if is_ready else None

    @cached_property
    def train_classes(self) -> Classes:
        lead = self.lead(self.electorate.train, self.last.train_classes)
        return positive_side(lead, self.setup.settings.tie).view(np.int8)

    def same_as(self, other: Predictor) -> bool:
        if not isinstance(other, Vote):
            return False
        return (self.voters, self._last_votes) == (other.voters, other._last_votes) and self.last.same_as(other.last)
