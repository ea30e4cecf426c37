"""The pocket (Gallant, 1990): the first weights to reach the fewest training errors."""

from perceptron_tui.learning.keepers.keeper import Keep, Keeper
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.state import NEVER, Matrix, State, Task, Vector
from perceptron_tui.learning.ties import is_mistake, side_outside_training
from perceptron_tui.learning.vectors import AddScaled, Dot, copy_into


def bind_pocket(dot: Dot, add_scaled: AddScaled) -> Keep:
    def keep(
        task: Task,
        archive: Matrix,
        best: Vector,
        best_bias: float,
        fewest: int,
        weights: Vector,
        bias: float,
        held: int,
    ) -> tuple[float, int, int]:
        tie, rows, wrong = side_outside_training(task.tie), len(task.targets), 0
        for row in range(rows):
            total = task.scale * dot(weights, task.samples[row]) + bias
            wrong += is_mistake(total, task.targets[row], tie, task.zero)
            if wrong >= fewest:
                return best_bias, fewest, row + 1
        copy_into(best, weights)
        return bias, wrong, rows

    return keep


class Pocket(Keeper):
    name = "pocket"
    has_own_weights = True
    scans_rows = True
    bind = staticmethod(bind_pocket)
    first_count = NEVER

    def line(self, setup: Setup, state: State) -> Line:
        present = super().line(setup, state)
        return present if present.wrong_count < state.kept_count else Line(setup, state.kept, state.kept_bias)
