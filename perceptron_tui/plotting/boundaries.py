"""The layer between the axes and the points: regions, the learner's boundary, and the ones drawn beside it."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from perceptron_tui.learning.arrays import Bools, Classes, Floats, Ints
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.predictor import Predictor, winners
from perceptron_tui.plotting import annotations, strokes
from perceptron_tui.plotting.companions import Companion, drawable
from perceptron_tui.plotting.geometry import cell_of, centres, is_inside
from perceptron_tui.plotting.grid import Codes, Grid
from perceptron_tui.plotting.palette import Ink, Paper
from perceptron_tui.plotting.projection import Boundary, Kind, Projection

_NO_DOTS = np.zeros(0, np.uint32)
_MODELS_IN_A_FRAME = 4


class Boundaries:
    def __init__(self, projection: Projection) -> None:
        self._projection = projection
        self._dots: Floats | None = None
        self._surveyed: deque[tuple[Predictor, Classes]] = deque(maxlen=_MODELS_IN_A_FRAME)
        self.is_unfinished = False
        """Whether a model asked for more time at the last frame."""

    def draw(
        self, plot: Grid, model: Predictor, companions: Sequence[Companion], occupied: Ints, has_arrow: bool
    ) -> None:
        projection, own = self._projection, drawable(model)
        self.is_unfinished = False
        if projection.kind is Kind.PAIR:
            return
        if projection.kind is Kind.LEAD:
            self._draw_lanes(plot)
            return
        regions = self._tint(plot, own)
        origin = projection.origin
        if origin is not None and is_inside(origin):
            plot.text(*cell_of(origin, plot.width, plot.height), "┼", Ink.MUTED)
        shown = [each for each in companions if each.is_true_in(projection)]
        traced = [self._trace(plot, each.boundary, each.ink, each.stand_in, each.dashes) for each in shown]
        slope = projection.slope(own) if isinstance(own, Boundary) else None
        if has_arrow and slope and (start := projection.arrow_start(slope)):
            annotations.draw_arrow(plot, occupied, slope, start)
        is_in_view = self._trace(plot, own, Ink.LINE, None, 0).any()
        for dots, each in zip(traced, shown, strict=True):
            annotations.name_line(plot, dots, each.name, each.ink, occupied)
        if regions is not None and is_in_view and not plot.look.has_tints:
            annotations.name_regions(plot, regions, model.setup.dataset.about.class_names, occupied)
        if self.is_unfinished:
            annotations.write_note(plot, "counting the votes…", occupied)
        elif not is_in_view and not model.setup.is_one_line:
            is_blank = isinstance(model, Layer | Dual) and not model.counts.any()
            annotations.write_note(plot, "all scores are 0 so far" if is_blank else "one class wins all this", occupied)
        elif not is_in_view:
            has_weights = not isinstance(own, Boundary) or bool(own.weights.any())
            annotations.write_note(plot, annotations.why_no_line(has_weights, slope, plot), occupied)

    def _draw_lanes(self, plot: Grid) -> None:
        """Above the line, each lane has its class's tint, since that is what a row there is taken for."""
        x, y = self._projection.x, self._projection.y
        if plot.look.has_tints:
            u, v = centres(plot.width, plot.height)
            lanes = np.clip(np.rint(x.low + u * x.span), 0, len(x.categories) - 1).astype(np.int64)
            papers = annotations.region_papers(lanes, len(x.categories))
            plot.papers[:] = np.where(y.low + v * y.span > 0, papers, Paper.PLAIN)
        if 0 <= (level := -y.low / y.span) <= 1:
            strokes.draw_path(plot, [(0, level), (1, level)], Ink.LINE)

    def _tint(self, plot: Grid, own: Boundary | Predictor) -> Classes | None:
        """Of three classes or more, it also returns the one that wins each cell."""
        if isinstance(own, Boundary):
            if (output := own.setup.rule.output) and self._projection.shades_outputs:
                annotations.shade_output(plot, output(self._projection.sums(own, plot.width, plot.height)))
            else:
                annotations.tint(plot, self._projection.region(own, plot.width, plot.height))
            return None
        if (dots := self._winners_in_dots(plot, own)) is None:
            return None
        regions, count = dots[2::4, ::2], len(own.setup.dataset.about.classes)
        if count == 2:
            annotations.tint(plot, regions > 0)
            return None
        if plot.look.has_tints:
            plot.papers[:] = annotations.region_papers(regions, count)
        return regions

    def _trace(self, plot: Grid, own: Boundary | Predictor, ink: Ink, stand_in: str | None, dashes: int) -> Codes:
        """Draw a boundary, and return its dots."""
        slope = self._projection.slope(own) if isinstance(own, Boundary) else None
        if slope is None:
            if (region := self._region_in_dots(plot, own)) is None:
                return _NO_DOTS
            dots = strokes.edge_dots(region)
        elif ends := slope.zero_line():
            # plotext takes 0.4 ms over a line, which a layer of dashed ones cannot afford.
            size = plot.width, plot.height
            dots = strokes.ray_dots(*ends, *size) if dashes else strokes.path_dots(ends, *size)
            stand_in = stand_in or strokes.slant(*ends, plot)
        else:
            return _NO_DOTS
        strokes.stamp(plot, dots, ink, stand_in or "*", dashes=dashes)
        return dots

    def _region_in_dots(self, plot: Grid, own: Boundary | Predictor) -> Bools | Classes | None:
        """Four rows and two columns a cell."""
        if isinstance(own, Boundary):
            return self._projection.region(own, 2 * plot.width, 4 * plot.height)
        return self._winners_in_dots(plot, own)

    def _winners_in_dots(self, plot: Grid, own: Predictor) -> Classes | None:
        for model, found in self._surveyed:
            if model.same_as(own):
                return found
        width, height = 2 * plot.width, 4 * plot.height
        if self._dots is None:
            self._dots = self._projection.points(width, height)
        if (scores := own.survey(self._dots, (height, width))) is None:
            self.is_unfinished = True
            return None
        self._surveyed.append((own, winners(scores, own.setup).reshape(height, width)))
        return self._surveyed[-1][1]
