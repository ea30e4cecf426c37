"""The averaged perceptron's result: the mean of the weights after every step."""

from perceptron_tui.learning.keepers.keeper import Keep, Keeper, steps_held
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import Matrix, State, Task, Vector
from perceptron_tui.learning.vectors import AddScaled, Dot


def bind_mean(dot: Dot, add_scaled: AddScaled) -> Keep:
    def keep(
        task: Task, archive: Matrix, sums: Vector, bias_sum: float, count: int, weights: Vector, bias: float, held: int
    ) -> tuple[float, int, int]:
        add_scaled(sums, weights, held)
        return bias_sum + held * bias, count, 0

    return keep


class Mean(Keeper):
    name = "mean"
    has_own_weights = True
    bind = staticmethod(bind_mean)

    def line(self, setup: Setup, state: State) -> Line:
        if not state.step:
            return super().line(setup, state)
        held = steps_held(state)
        return Line(setup, state.kept + held * state.weights, state.kept_bias + held * state.bias, state.step)
