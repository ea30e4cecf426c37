"""The path of one neuron's weights over a map of the error."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from perceptron_tui.figures.page import Chart, to_one_scale
from perceptron_tui.figures.paths_chart import mark_end, mark_start
from perceptron_tui.figures.style import COLOURS, Keywords, tint
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.plotting.geometry import is_inside
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.weight_map import Surface, WeightMap

_HEAT = LinearSegmentedColormap.from_list("heat", ["#ffffff", "#c9dcec", "#7fa3c4"])
_FINE_MAP, _COARSE_MAP = (800, 600), (280, 210)


class WeightSpaceChart(Chart):
    def set_up(self) -> Sequence[Axes]:
        self._map = WeightMap(self.experiment, *self.subject.weights)
        self._course = self.course()
        x, y = self._map.axes(self._path())
        self._x, self._y = self.subject.window.on(*to_one_scale(x, y))
        values = self._surface().values
        least = float(values.min()) if self.run.rule.error else 0
        most = float(values.max()) if self.run.rule.error else self.run.rows
        self._scale = PowerNorm(0.5 if self.run.rule.error else 1, least, max(most, 1.001 * least + 1e-9))
        axes = self.page.plane(self._x, self._y if self._map.is_plane else None)
        across, up = self._map.axis_names
        self.page.name_axes(axes, (across, up if self._map.is_plane else ""))
        return [axes]

    def _path(self) -> Floats:
        return self._map.path.through([state for state in self._course if state.step <= self.experiment.position])

    def _surface(self) -> Surface:
        has_sharp_edges = self.run.rule.error is None
        size = _FINE_MAP if has_sharp_edges and not self.page.is_animated else _COARSE_MAP
        surface = self._map.surface(self._x, self._y, *size)
        return surface._replace(values=np.minimum(surface.values, 1e300))

    def draw(self) -> None:
        (axes,), surface = self.axes, self._surface()
        heat = axes.imshow(surface.values, _HEAT, self._scale, extent=(0, 1, 0, 1), aspect="auto", zorder=0)
        if self.run.rule.error:
            self.page.add_scale(heat, axes, "E")
            self._draw_rings(axes, surface)
        else:
            self.page.add_scale(heat, axes, "training rows wrong", ticks=MaxNLocator(6, integer=True))
            self._draw_solutions(axes, surface)
        if not self.experiment.outcome and (ends := self._map.flip_line(self._x, self._y)):
            look: Keywords = {"color": COLOURS[Ink.PINNED], "linestyle": "dashed", "linewidth": 1.2}
            u, v = zip(*ends, strict=True)
            self.page.plot(axes, u, v, "the sample flips", **look)
        self._draw_path(axes)
        sampled = f" The map is of 1 row in {surface.stride}." if surface.stride > 1 else ""
        title, is_slice = self._map.title, self._map.is_slice and self.run.settings.bias != "fixed"
        caveat = " Earlier points of the path lay in other slices." if is_slice and self.experiment.position else ""
        self.tell(self.experiment.learner, f"{title[0].upper()}{title[1:]}.{sampled}{caveat}")

    def _draw_path(self, axes: Axes) -> None:
        path = self._path()
        u, v = self._x.share(path[:, 0]), self._y.share(path[:, 1])
        label = "path" if self._map.path.has_every_move(self.moments[-1]) else "path, thinned"
        self.page.plot(axes, u, v, label, color=COLOURS[Ink.CHANGED], linewidth=1.2, marker=".", markersize=4)
        mark_start(self.page, axes, u[0], v[0])
        mark_end(self.page, axes, u[-1], v[-1])

    def _draw_rings(self, axes: Axes, surface: Surface) -> None:
        if surface.heights.max() > surface.heights.min():
            look: Keywords = {"colors": [COLOURS[Ink.GHOST]], "linewidths": 0.4, "zorder": 1}
            axes.contour(surface.heights, 10, extent=(0, 1, 0, 1), origin="upper", **look)
        if surface.lowest and (is_inside(surface.lowest) or self.page.is_animated):
            label = "least E here" if self._map.is_slice else "least E"
            self.page.plot(axes, *surface.lowest, label, ls="", marker="*", ms=17, color=COLOURS[Ink.BEST], zorder=4)

    def _draw_solutions(self, axes: Axes, surface: Surface) -> None:
        is_solved, colour = surface.values == 0, COLOURS[Ink.BEST]
        fill = tint(colour, 0.3)
        if is_solved.any():
            look: Keywords = {"colors": [fill], "hatches": ["///"], "zorder": 1}
            axes.contourf(is_solved, [0.5, 2], extent=(0, 1, 0, 1), origin="upper", **look).set_hatchcolor(colour)
        if is_solved.any() or self.page.is_animated:
            label = "all right" if surface.stride == 1 else "all those right"
            self.page.explain(label, Patch(facecolor=fill, hatch="///", hatchcolor=colour))
