"""What a run hands over: its last weights, the pocket, the mean, or the vote."""

from perceptron_tui.learning.keepers.keeper import Keeper
from perceptron_tui.learning.keepers.mean import Mean
from perceptron_tui.learning.keepers.pocket import Pocket
from perceptron_tui.learning.keepers.vote import VoteKeeper

KEEPERS: dict[str, type[Keeper]] = {"last": Keeper, "pocket": Pocket, "mean": Mean, "vote": VoteKeeper}
