"""Bars for the mistakes made in each epoch, and a curve for E."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from perceptron_tui.figures.page import Chart
from perceptron_tui.figures.style import CLASS_COLOURS, COLOURS, Keywords, tint
from perceptron_tui.learning.history import ERROR, MEAN, MISTAKES, MOST
from perceptron_tui.plotting.error_chart import Epochs
from perceptron_tui.plotting.palette import Ink

_MOST_SEPARATE_BARS = 60
_HEADROOM = 1.08


class ErrorChart(Chart):
    def set_up(self) -> Sequence[Axes]:
        series, so_far, counted = Epochs.of(self.experiment)
        self._epochs = max(self.run.epoch(self.experiment.position), 1)
        most = series.buckets[:, MOST].max(axis=0, initial=0)
        axes = self.page.figure.add_subplot(xlabel="epoch", ylabel=f"{counted} in the epoch", autoscale_on=False)
        axes.set(xlim=(0.4, self._epochs + 0.6), ylim=(0, _HEADROOM * max(most[MISTAKES], so_far or 0, 1)))
        for ruler in (axes.xaxis, axes.yaxis):
            ruler.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
            ruler.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        if self.run.rule.error is None:
            return [axes]
        right = axes.twinx()
        right.set(ylabel="E, summed over the epoch", ylim=(0, _HEADROOM * most[ERROR] or 1))
        return [axes, right]

    def draw(self) -> None:
        series, so_far, counted = Epochs.of(self.experiment)
        edges = 0.5 + series.epochs_each * np.arange(len(series.buckets) + 1)
        middles, means = (edges[:-1] + edges[1:]) / 2, series.buckets[:, MEAN]
        axes, has_error = self.axes[0], len(self.axes) == 2
        colour = tint(CLASS_COLOURS[1], 0.35 if has_error else 0.8)
        self.page.explain(counted, Patch(color=colour))
        if self._epochs <= _MOST_SEPARATE_BARS:
            axes.bar(middles, means[:, MISTAKES], color=colour)
            self._mark_clean_epochs(middles[means[:, MISTAKES] == 0].tolist())
        elif len(middles):
            axes.stairs(means[:, MISTAKES], edges, fill=True, color=colour)
        if so_far is not None:
            look: Keywords = {"facecolor": "white", "edgecolor": colour, "hatch": "///"}
            axes.bar(self.run.epoch(self.experiment.position), so_far, **look)
            self.page.explain("so far", Patch(**look))
        if has_error:
            dot = "o" if self._epochs <= _MOST_SEPARATE_BARS else ""
            self.page.plot(self.axes[1], middles, means[:, ERROR], "E", color=COLOURS[Ink.LINE], marker=dot, ms=4)
        averaged = f" Each value is the mean of {series.epochs_each:,} epochs." if series.epochs_each > 1 else ""
        self.tell(self.experiment.shown, f"Each sample counts as it was when it was visited.{averaged}")

    def _mark_clean_epochs(self, epochs: Sequence[float]) -> None:
        """So that they do not look like epochs still to come."""
        for epoch in epochs:
            self.axes[0].annotate("0", (epoch, 0), (0, 3), textcoords="offset points", ha="center", size=9)
