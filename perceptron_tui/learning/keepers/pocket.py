"""The pocket (Gallant, 1990): the first weights to reach the fewest training errors."""

from perceptron_tui.learning.keepers.keeper import Keeper
from perceptron_tui.learning.models import Learner, MakeLearner
from perceptron_tui.learning.parts import CountWrong, Keep
from perceptron_tui.learning.state import NEVER, Buffers, State, Task, Vector
from perceptron_tui.learning.vectors import Tools


def bind_pocket(tools: Tools, count_wrong: CountWrong) -> Keep:
    copy_into = tools.copy_into

    def keep(
        task: Task,
        buffers: Buffers,
        best: Vector,
        best_bias: float,
        fewest: int,
        weights: Vector,
        bias: float,
        held: int,
    ) -> tuple[float, int, int]:
        wrong, rows = count_wrong(task, buffers, weights, bias, fewest)
        if wrong >= fewest:
            return best_bias, fewest, rows
        copy_into(best, weights)
        return bias, wrong, rows

    return keep


class Pocket(Keeper):
    name = "pocket"
    meaning = "the first weights, from the starting ones on, to get the fewest rows wrong"
    has_own_weights = True
    scans_rows = True
    bind = staticmethod(bind_pocket)
    first_count = NEVER

    def weights(self, make: MakeLearner, state: State) -> Learner:
        present = super().weights(make, state)
        return present if present.wrong_count < state.kept_count else make(state.kept, state.kept_bias, 1)
