"""The charts of errors and of accuracy, by epoch."""

from perceptron_tui.analysis.accuracy import Accuracy
from perceptron_tui.notation import number
from perceptron_tui.plotting.accuracy_chart import draw_accuracy
from perceptron_tui.plotting.error_chart import Epochs, draw_errors
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.widgets.canvas import Canvas

_HEIGHT_FOR_BOTH = 14


class ErrorsPane(Canvas, can_focus=True):
    def draw(self, grid: Grid) -> None:
        if not self.session.charts_accuracy:
            self._draw_errors(grid)
        elif grid.height < _HEIGHT_FOR_BOTH or self.session.walkthrough:
            self._draw_accuracy(grid)
        else:
            half = grid.height // 2
            self._draw_errors(grid.part(0, 0, grid.width, half))
            self._draw_accuracy(grid.part(0, half, grid.width, grid.height - half))

    def _draw_accuracy(self, grid: Grid) -> None:
        experiment, counted = self.session.experiment, self.session.counted
        inner = self.frame(grid, "Accuracy by epoch")
        if experiment.run.rows and not self.session.hides(Hidden.COUNTS):
            now = Accuracy.of(counted.step / experiment.run.rows, counted.result)
            earlier = [point for point in self.session.accuracies.so_far(experiment) if point.epoch < now.epoch]
            grid.footnote(draw_accuracy(inner, [*earlier, now]))

    def _draw_errors(self, grid: Grid) -> None:
        experiment, pinned = self.session.experiment, self.session.pinned
        run = experiment.run
        has_error = run.rule.error is not None
        inner = self.frame(grid, "Errors per epoch")
        if not experiment.position and not pinned:
            inner.centre(inner.height // 2 - 1, "A bar for each epoch:", Ink.MUTED)
            inner.centre(inner.height // 2, "one pass over the points", Ink.MUTED)
            return
        series, so_far, counted = Epochs.of(experiment)
        compared = (pinned.series, pinned.model.setup.rule.error is not None) if pinned else None
        draw_errors(inner, series, so_far, has_error, compared)
        legend: list[list[Span]] = [[("█", Ink.CHANGED), (f" {counted}", Ink.MUTED)]]
        if has_error:
            legend = [
                [("─", Ink.BEST), (" E summed", Ink.MUTED)],
                [("█", Ink.FAINT), (f" {counted}", Ink.MUTED)],
            ]
            now = f" E now {number(self.session.counted.learner.error, 3)} "
            if len(now) + 22 <= grid.width:
                grid.right(0, now, Ink.BEST, grid.width - 1)
        grid.footnote(legend + [[("─", Ink.PINNED), (" pinned", Ink.MUTED)]] * (pinned is not None))
