"""The averaged perceptron's result: the mean of the weights after every step."""

from perceptron_tui.learning.keepers.keeper import Keeper, steps_held
from perceptron_tui.learning.models import Learner, MakeLearner
from perceptron_tui.learning.parts import CountWrong, Keep
from perceptron_tui.learning.state import Buffers, State, Task, Vector
from perceptron_tui.learning.vectors import Tools


def bind_mean(tools: Tools, count_wrong: CountWrong) -> Keep:
    add_scaled = tools.add_scaled

    def keep(
        task: Task, buffers: Buffers, sums: Vector, bias_sum: float, count: int, weights: Vector, bias: float, held: int
    ) -> tuple[float, int, int]:
        add_scaled(sums, weights, held)
        return bias_sum + held * bias, count, 0

    return keep


class Mean(Keeper):
    name = "mean"
    meaning = "the mean of the weights after every step"
    has_own_weights = True
    bind = staticmethod(bind_mean)

    def weights(self, make: MakeLearner, state: State) -> Learner:
        if not state.step:
            return super().weights(make, state)
        held = steps_held(state)
        return make(state.kept + held * state.weights, state.kept_bias + held * state.bias, state.step)
