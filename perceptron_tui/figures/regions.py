"""The regions and the boundaries of a data figure."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from perceptron_tui.figures.page import HEIGHT_OVER_WIDTH, Page
from perceptron_tui.figures.style import COLOURS, DASHES, OUTPUTS, Keywords, region_colour
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.predictor import Predictor, two_scores, winners
from perceptron_tui.learning.models.vote import Vote
from perceptron_tui.plotting.companions import Companion
from perceptron_tui.plotting.geometry import Axis, Slope
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.projection import Boundary, Projection

_FINE_GRID, _COARSE_GRID = (480, 360), (200, 150)
_MOST_VOTERS_ON_FINE_GRID = 500
_OUTPUT_LEVELS = np.linspace(0, 1, 11)
_BOUNDARY: Keywords = {"color": COLOURS[Ink.LINE], "linewidth": 2.0, "linestyle": "solid", "zorder": 3}
_ARROW_LENGTH = 0.14
_TINY, _HUGE = 1e-100, 1e100


class Regions:
    def __init__(self, page: Page, axes: Axes, projection: Projection) -> None:
        self._page, self._axes, self.projection = page, axes, projection
        result = page.experiment.result
        is_costly = page.is_animated or (isinstance(result, Vote) and result.voters > _MOST_VOTERS_ON_FINE_GRID)
        self._width, self._height = width, height = _COARSE_GRID if is_costly else _FINE_GRID
        self._u, self._v = np.linspace(0, 1, width), np.linspace(1, 0, height)
        # A projection looks at the middle of each cell, and here the outer ones must lie on the frame.
        self._grid = projection.with_axes(_outwards(projection.x, width), _outwards(projection.y, height))
        self._points: Floats | None = None
        self._latest: tuple[object, dict[int, Floats]] | None = None

    def fill(self, own: Boundary | Predictor) -> None:
        for index, lead in self._leads(own).items():
            self._axes.contourf(self._u, self._v, lead, [0, 2 * _HUGE], colors=[region_colour(index)], zorder=0)

    def shade_outputs(self, line: Boundary) -> None:
        assert line.setup.rule.output is not None
        outputs = line.setup.rule.output(self._grid.sums(line, self._width, self._height))
        shading = self._axes.contourf(
            self._u, self._v, np.clip(outputs, 1e-9, 1), _OUTPUT_LEVELS, cmap=OUTPUTS, zorder=0
        )
        self._page.add_scale(shading, self._axes, "output o", ticks=[0, 0.5, 1])

    def draw_boundary(self, own: Boundary | Predictor) -> bool:
        """It says whether any of it is in view."""
        return self._trace(own, "boundary", _BOUNDARY)

    def draw_companion(self, companion: Companion) -> None:
        look = {"color": COLOURS[companion.ink], "linewidth": 1.3, "linestyle": DASHES[companion.dashes], "zorder": 2}
        if companion.ink is Ink.CHANGED:  # what the run keeps often lies under the learner's own line
            look |= {"linewidth": 5, "alpha": 0.55}
        self._trace(companion.boundary, companion.meaning, look)

    def draw_arrow(self, slope: Slope) -> None:
        """w, at a right angle to the line as it appears on the page."""
        if (start := self.projection.arrow_start(slope)) is None:
            return
        across, up = slope.along_u, slope.along_v / HEIGHT_OVER_WIDTH
        step = np.array([across, up / HEIGHT_OVER_WIDTH]) * _ARROW_LENGTH / np.hypot(across, up)
        if np.abs(start + 1.25 * step - 0.5).max() > 0.48:
            return
        colour = COLOURS[Ink.ACCENT]
        head = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.6, "shrinkA": 0, "shrinkB": 0}
        self._axes.annotate("", tuple(start + step), start, arrowprops=head, zorder=7)
        u, v = start + 1.22 * step
        self._axes.text(u, v, "w", color=colour, weight="bold", ha="center", va="center", zorder=7)

    def draw_lanes(self) -> None:
        """Above the line, each lane has its class's tint, since that is what a row there is taken for."""
        x, level = self.projection.x, float(self.projection.y.share(np.array(0.0)))
        for index in range(len(x.categories)):
            edges = x.share(np.array([index - 0.5, index + 0.5]))
            self._axes.fill_between(edges, level, max(level, 1), color=region_colour(index), linewidth=0, zorder=0)
        self._page.plot(self._axes, [0, 1], [level, level], "right above this", **_BOUNDARY)

    def _trace(self, own: Boundary | Predictor, label: str, look: Keywords) -> bool:
        slope = self.projection.slope(own) if isinstance(own, Boundary) else None
        if slope is None:
            # The last region's edges are all edges of the others.
            edges = list(self._leads(own).values())[:-1]
            styles = {"colors": [look["color"]], "linewidths": look["linewidth"], "linestyles": [look["linestyle"]]}
            for lead in edges:
                self._axes.contour(
                    self._u, self._v, lead, [0], alpha=look.get("alpha"), zorder=look["zorder"], **styles
                )
            is_in_view = bool(edges)
        else:
            ends = slope.zero_line()
            if ends:
                self._axes.plot(*zip(*ends, strict=True), **look)
            is_in_view = ends is not None
        if label and (is_in_view or self._page.is_animated):
            self._page.explain(label, Line2D([], [], **look))
        return is_in_view

    def _leads(self, own: Boundary | Predictor) -> dict[int, Floats]:
        """For each class that wins somewhere, a grid that is above 0 just where it does.

        Its size is the gap between the two top scores, so that a contour at 0 follows the true boundary.
        """
        if self._latest is None or self._latest[0] is not own:
            scores, shape = self._scores(own), (self._height, self._width)
            won = winners(scores, own.setup).reshape(shape)
            ranked = np.sort(np.clip(np.nan_to_num(scores), -_HUGE, _HUGE), axis=1)
            gaps = np.clip(ranked[:, -1] - ranked[:, -2], _TINY, _HUGE).reshape(shape)
            self._latest = own, {int(index): np.where(won == index, gaps, -gaps) for index in np.unique(won)}
        return self._latest[1]

    def _scores(self, own: Boundary | Predictor) -> Floats:
        if isinstance(own, Boundary):
            return two_scores(self._grid.sums(own, self._width, self._height).ravel())
        if self._points is None:
            self._points = self._grid.points(self._width, self._height)
        scores = None
        while scores is None:  # a vote is counted a part at a time
            scores = own.survey(self._points, (self._height, self._width))
        return scores


def _outwards(axis: Axis, places: int) -> Axis:
    return axis.widened(axis.span * places / (places - 1))
