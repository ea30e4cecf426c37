"""Hidden space: each row at the hidden units' outputs, where the output neuron's boundary is straight."""

from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.network import NetworkRun
from perceptron_tui.notation import number
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.data_scene import MOST_LABELLED_ROWS, DataScene, Overlay
from perceptron_tui.plotting.geometry import Axis, Window
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.lead_projection import projection_for
from perceptron_tui.plotting.projection import Kind, Projection

_MOST_INPUTS_IN_A_LABEL = 3
_STEP_BOUNDS = 0, 1


class _HiddenProjection(Projection):
    """The axes span all that a unit can give, so that the points are seen to move and the axes to stand still."""

    shades_outputs = False  # as in the data view beside it

    def __init__(self, head: Run, bounds: tuple[float, float] | None) -> None:
        super().__init__(head)
        if bounds is None:
            self.x, self.y = self.x.rounded_outwards(), self.y.rounded_outwards()
        else:
            self.x = self.y = Axis.around(*bounds, 0.12)

    @property
    def follows_the_model(self) -> bool:
        return True

    @property
    def shares_units(self) -> bool:
        return False


def hidden_space(run: NetworkRun, network: Network) -> tuple[Projection, Learner]:
    """Where the rows lie, and the outputs as a model of those places."""
    head, output = run.in_hidden_space(network)
    projection, activation = projection_for(head), network.hidden.activation
    if projection.kind is not Kind.LEAD:
        projection = _HiddenProjection(head, activation.bounds if activation else _STEP_BOUNDS)
    return projection, output


class HiddenScene:
    """Of one network, at one size."""

    def __init__(self, run: NetworkRun, network: Network, blank: Grid, window: Window) -> None:
        projection, self._output = hidden_space(run, network)
        self._scene, self._labels = DataScene(projection, blank, self._output, window), input_labels(run)

    def draw(self, grid: Grid, over_data: Overlay) -> Caption:
        """It keeps back whatever the overlay of the data view does."""
        overlay = Overlay(
            self._output,
            current=over_data.current,
            labels=self._labels,
            shows_line=over_data.shows_line,
            shows_arrow=False,
            shows_mistakes=over_data.shows_mistakes,
        )
        return Caption("hidden space", self._scene.draw(grid, overlay).legend)


def input_labels(run: Run) -> list[str]:
    """A few rows go by their inputs, so that each can be found in the data view."""
    rows = [*run.dataset.train.X[:MOST_LABELLED_ROWS], *run.dataset.test.X[:MOST_LABELLED_ROWS]]
    if len(rows) > MOST_LABELLED_ROWS // 2 or len(run.dataset.inputs) > _MOST_INPUTS_IN_A_LABEL:
        return []
    return [f"({','.join(number(value, 3) for value in row.tolist())})" for row in rows]
