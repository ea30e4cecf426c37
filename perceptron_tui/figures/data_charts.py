"""The rows with their boundary: at their features, or at the hidden units' outputs."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from perceptron_tui.figures.page import Chart, to_one_scale
from perceptron_tui.figures.points import Points
from perceptron_tui.figures.regions import Regions
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.runs.network import NetworkRun
from perceptron_tui.plotting.companions import Companion, companions_of, drawable, model_to_draw
from perceptron_tui.plotting.equation import equations
from perceptron_tui.plotting.geometry import Axis
from perceptron_tui.plotting.hidden_scene import hidden_space, input_labels
from perceptron_tui.plotting.lead_projection import projection_for
from perceptron_tui.plotting.projection import Boundary, Kind, Projection

_NOTES = {
    Kind.PAIR: "Two features of many, so no boundary can be drawn.",
    Kind.EXACT: "Upwards is the rest of the sum, so the line is exact.",
}


class DataChart(Chart):
    def set_up(self) -> Sequence[Axes]:
        self._whole: Projection | None = None
        self._regions: Regions | None = None
        projection = self._fitted()
        x, y = projection.x, projection.y
        if projection.follows_the_model:
            for state in self.moments:
                self.experiment.move_to(state)
                earlier = self._fitted()
                x, y = _spanning(x, earlier.x), _spanning(y, earlier.y)
        self._limits = self.subject.window.on(*(to_one_scale(x, y) if projection.shares_units else (x, y)))
        return [self.page.plane(self._limits[0], None if projection.kind is Kind.NUMBER_LINE else self._limits[1])]

    def _placed(self) -> tuple[Projection, Predictor]:
        """Where the rows lie, and the model that is drawn among them."""
        self._whole = self._whole or projection_for(self.run, *self.subject.features)
        standing = self.experiment.standing
        return self._whole, model_to_draw(standing, standing.weights_on_show, self._whole.kind)

    def _fitted(self) -> Projection:
        projection, model = self._placed()
        return projection.fitted_to(model)

    def _companions(self, model: Predictor) -> Sequence[Companion]:
        experiment = self.experiment
        return companions_of(experiment, experiment.standing.weights_on_show, model, self.subject.others)

    def _annotate(self, points: Points, model: Predictor, note: str) -> None:
        if isinstance(learner := self.experiment.learner, Dual):
            points.show_counts(learner.counts)
        written = equations(model) if isinstance(model, Line) else []
        self.tell(model, "   ".join(filter(None, [*written[:1], note])))

    def draw(self) -> None:
        (axes,), (whole, model) = self.axes, self._placed()
        if self._regions is None or whole.follows_the_model:
            self._regions = Regions(self.page, axes, whole.with_axes(*self._limits))
        projection = self._regions.projection
        across, up = projection.names(model)
        self.page.name_axes(axes, (across, "" if projection.kind is Kind.NUMBER_LINE else up))
        points = Points(self.page, axes, projection, model)
        points.draw_classes()
        note = _NOTES.get(projection.kind, "")
        if projection.kind is Kind.LEAD:
            self._regions.draw_lanes()
        elif projection.kind is not Kind.PAIR and not self._draw_boundaries(self._regions, model):
            note = (
                f"No line: {self._whose(model)}w is 0."
                if isinstance(model, Line) and not model.weights.any()
                else "No boundary is in view."
            )
        points.ring_mistakes()
        if self.experiment.position and not self.experiment.outcome:
            points.frame_current(self.experiment.state.row)
        self._annotate(points, model, f"{note} {points.note}".strip())

    def _whose(self, model: Predictor) -> str:
        kept = self.run.keeper.name
        return f"the {kept}'s " if kept and model is not self.experiment.learner else ""

    def _draw_boundaries(self, regions: Regions, model: Predictor) -> bool:
        """It says whether the model's own is in view."""
        own, projection = drawable(model), regions.projection
        if isinstance(own, Boundary) and projection.is_shaded(model):
            regions.shade_outputs(own)
        else:
            regions.fill(own)
        is_in_view = regions.draw_boundary(own)
        for companion in self._companions(model):
            if companion.is_true_in(projection):
                regions.draw_companion(companion)
        if isinstance(own, Boundary) and (slope := projection.slope(own)):
            regions.draw_arrow(slope)
        return is_in_view


class HiddenChart(DataChart):
    @property
    def _network(self) -> Network:
        network = self.experiment.standing.weights_on_show
        assert isinstance(network, Network)
        return network

    def _placed(self) -> tuple[Projection, Predictor]:
        assert isinstance(self.run, NetworkRun)
        return hidden_space(self.run, self._network)

    def _companions(self, model: Predictor) -> Sequence[Companion]:
        return ()

    def _annotate(self, points: Points, model: Predictor, note: str) -> None:
        points.label(input_labels(self.run))
        self.tell(self._network, f"Each row is at the hidden units' outputs. {note}")


def _spanning(one: Axis, other: Axis) -> Axis:
    return one._replace(low=min(one.low, other.low), high=max(one.high, other.high))
