"""The weights of the dual form."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from perceptron_tui.figures.page import Chart
from perceptron_tui.figures.style import COLOURS, class_colour, class_mark
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.plotting.geometry import Axis
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.symbols import symbols_for
from perceptron_tui.teaching.class_arithmetic import in_a_sentence


class DualChart(Chart):
    """The weight that each training row has in the sum."""

    def set_up(self) -> Sequence[Axes]:
        every = np.array(
            [[each.min(), each.max()] for each in (self._weights(self.run.learner(s)) for s in self.moments)]
        )
        last = int(self.run.dataset.train.numbers.max())
        self._x = Axis.around(0.5, last + 0.5, 0.02)
        self._y = Axis.around(float(every.min(initial=0)), float(every.max(initial=0)))
        axes = self.page.plane(self._x, self._y)
        ticks = [(share, label) for share, label in self._x.ticks(8) if label.isdigit() and 0 < int(label) <= last]
        axes.set_xticks([share for share, _ in ticks], [label for _, label in ticks])
        self.page.name_axes(axes, ("row", "α, for each class" if self.run.scheme else "α·d"))
        return [axes]

    @staticmethod
    def _weights(learner: Learner) -> Floats:
        assert isinstance(learner, Dual)
        return learner.weights

    def draw(self) -> None:
        (axes,), train, learner = self.axes, self.run.dataset.train, self.experiment.standing.weights_on_show
        names, zero = self.run.dataset.about.class_names, float(self._y.share(np.array(0.0)))
        weights = self._weights(learner)
        axes.plot([0, 1], [zero, zero], color=COLOURS[Ink.GHOST], linewidth=0.8)
        for index, symbol in enumerate(symbols_for(names)):
            own = weights[index] if self.run.scheme else np.where(train.classes == index, weights[0], 0)
            u, v = self._x.share(train.numbers[own != 0].astype(np.float64)), self._y.share(own[own != 0])
            axes.vlines(u, zero, v, color=class_colour(index), linewidth=0.9)
            label = self.page.name(in_a_sentence(names[index]))
            self.page.plot(axes, u, v, label, key=index, ls="", markersize=7, **class_mark(index, symbol.mark))
        self.tell(learner, "In the dual form each training row has a weight. Those that were never updated on have 0.")
