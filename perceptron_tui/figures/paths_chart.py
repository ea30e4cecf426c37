"""Weight space where there are several neurons."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from perceptron_tui.figures.page import Chart, Page, to_one_scale
from perceptron_tui.figures.style import COLOURS, Keywords, class_colour, class_mark
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models import neurons_of
from perceptron_tui.learning.names import output_names, unit_names
from perceptron_tui.learning.state import State
from perceptron_tui.notation import listing
from perceptron_tui.plotting.geometry import Axis
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.symbols import symbols_for
from perceptron_tui.plotting.weight_path import drawable
from perceptron_tui.teaching.class_arithmetic import in_a_sentence

_MOST_NAMED_UNITS = 30
_DOT: Keywords = {"ls": "", "marker": "o", "markersize": 7, "zorder": 6, "color": COLOURS[Ink.LINE]}


class PathsChart(Chart):
    """The first two weights of each class's neuron, or of each hidden unit."""

    def set_up(self) -> Sequence[Axes]:
        run = self.run
        self._names = unit_names(run) or output_names(run)
        symbols = run.settings.weight_names(run.width)
        self._shown = slice(1, 3) if run.settings.bias != "none" and run.width > 1 else slice(0, 2)
        course = self.course()
        self._steps = [state.step for state in course]
        self._paths = np.stack([self._places(state) for state in course], axis=1)
        x, y = (Axis.around(float(values.min(initial=0)), float(values.max(initial=0))) for values in self._paths.T)
        self._x, self._y = to_one_scale(x, y)
        names = symbols[self._shown]
        axes = self.page.plane(self._x, self._y if len(names) == 2 else None)
        self.page.name_axes(axes, (names[0], "".join(names[1:])))
        self._note = f"The path of each {'hidden unit' if run.settings.hidden else 'class'}'s weights"
        self._note += ", scaled." if run.settings.scale != "none" else "."
        if unseen := [symbol for symbol in symbols if symbol not in names]:
            self._note += f" Not shown: {listing(unseen, most=3)}."
        if run.settings.hidden and not run.settings.backpropagates:
            self._note += " Step units never move."
        return [axes]

    def _places(self, state: State) -> Floats:
        neurons = neurons_of(self.run.learner(state))[: len(self._names)]
        written = [self.run.settings.as_written(weights.tolist(), bias)[self._shown] for weights, bias in neurons]
        return drawable(np.array([[*pair, 0][:2] for pair in written], np.float64))

    def draw(self) -> None:
        (axes,), reached = self.axes, self._steps.index(self.experiment.position) + 1
        symbols = symbols_for(self._names) if not self.run.settings.hidden else []
        for index, (name, path) in enumerate(zip(self._names, self._paths[:, :reached], strict=True)):
            u, v = self._x.share(path[:, 0]), self._y.share(path[:, 1])
            axes.plot(u, v, color=class_colour(index), linewidth=1.1)
            mark_start(self.page, axes, u[0], v[0])
            if symbols:
                look = class_mark(index, symbols[index].mark) | {"ls": "", "markersize": 9, "zorder": 7}
                self.page.plot(axes, u[-1], v[-1], self.page.name(in_a_sentence(name)), key=index, **look)
                continue
            mark_end(self.page, axes, u[-1], v[-1])
            if len(self._names) <= _MOST_NAMED_UNITS:
                axes.annotate(name, (u[-1], v[-1]), (6, 6), textcoords="offset points", zorder=9)
        self.tell(self.experiment.learner, self._note)


def mark_start(page: Page, axes: Axes, u: float, v: float) -> None:
    page.plot(axes, u, v, "start", markerfacecolor="white", **_DOT)


def mark_end(page: Page, axes: Axes, u: float, v: float) -> None:
    page.plot(axes, u, v, "now", **_DOT)
