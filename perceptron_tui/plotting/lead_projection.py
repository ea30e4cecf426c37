"""More than two features, and more than one line: no plane shows the regions, but each row's lead can be drawn."""

from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.predictor import Predictor, leads
from perceptron_tui.learning.run import Run
from perceptron_tui.plotting.geometry import Axis
from perceptron_tui.plotting.projection import Kind, Projection

_LANE_WIDTH = 0.7


def projection_for(run: Run, across: int | None = None, up: int | None = None) -> Projection:
    projection = Projection(run, across, up)
    return LeadProjection(run) if projection.kind is Kind.LEAD else projection


class LeadProjection(Projection):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        names = run.dataset.about.class_names
        self.x = Axis(-0.5, len(names) - 0.5, names)
        self._leads: tuple[Predictor, Floats] | None = None

    @cached_property
    def _places_across(self) -> Floats:
        """Each class's rows lie side by side in its lane, in their own order."""
        places = self.classes.astype(np.float64)
        for own in np.unique(self.classes):
            members = np.flatnonzero(self.classes == own)
            places[members] += _LANE_WIDTH * ((np.arange(len(members)) + 0.5) / len(members) - 0.5)
        return places

    def _heights_under(self, model: Predictor) -> Floats:
        if self._leads is None or self._leads[0] is not model:
            scores = np.vstack([model.train_scores, model.test_scores])
            self._leads = model, np.clip(np.nan_to_num(leads(scores, self.classes)), -1e100, 1e100)
        return self._leads[1]

    def fitted_to(self, model: Predictor) -> Projection:
        heights = self._heights_under(model)
        span = Axis.around(float(heights.min(initial=0)), float(heights.max(initial=0)), 0.04)
        return self.with_axes(self.x, span.rounded_outwards())

    def names(self, model: Predictor) -> tuple[str, str]:
        return "true class", "lead: own score - best rival's" if self.run.scheme else "lead: the sum, towards its class"

    def positions(self, model: Predictor) -> tuple[Floats, Floats]:
        return self.x.share(self._places_across), self.y.share(self._heights_under(model))
