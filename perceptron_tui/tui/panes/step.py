"""The arithmetic of the current step."""

from itertools import product

from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.arithmetic import (
    describe_weights,
    rate_formula,
    sum_formula,
    update_formula,
    update_timing,
    work_out,
)
from perceptron_tui.tui.panes.pane import Pane

# Digits and terms, from the fullest to what a small window can take.
_DETAIL = ((6, 8), (6, 5), (4, 4), (4, 3), (3, 3), (3, 2), (3, 1))


class StepPane(Pane):
    def draw(self, grid: Grid) -> None:
        inner = grid.part(2, 1, grid.width - 3, grid.height - 2)
        # Moving the sample into the title frees a line.
        for (digits, most), is_in_title in product(_DETAIL, (True,) if inner.height <= 3 else (False, True)):
            title, parts = self._content(digits, most, is_in_title)
            lines = [(line, ink) for text, ink in parts for line in inner.wrap(text)]
            if len(lines) <= inner.height and grid.measure(title) <= grid.width - 4:
                break
        self.frame(grid, title)
        for y, (line, ink) in enumerate(lines):
            inner.text(0, y, line, ink)

    def _content(self, digits: int, most: int, is_in_title: bool) -> tuple[str, list[Span]]:
        session, experiment = self.session, self.session.experiment
        if session.mode and (own := session.mode.working(digits, most)):
            return own
        run, settings, step = experiment.run, experiment.settings, experiment.step
        if step is None:
            weights = describe_weights(settings, experiment.line.weights, experiment.line.bias, digits, most)
            symbols = f" and {run.wording.where}" if run.wording.where else ""
            update = f"w += {update_formula(settings)} with η = {rate_formula(run, digits)}{symbols}"
            return "Before the first step" + ", in scaled units" * (settings.scale != "none"), [
                (weights, Ink.STRONG),
                (f"sum = {sum_formula(settings)}, and its sign gives the output y", Ink.TEXT),
                (f"{update_timing(settings)}, {update}", Ink.TEXT),
            ]
        working = work_out(run, step, digits, most)
        change = Ink.CHANGED if step.updated else Ink.MUTED
        parts = [(working.sum, Ink.STRONG), (working.decision, change), (working.weights, change)]
        if is_in_title:
            return f"This step, {working.sample}", parts
        return "This step", [(working.sample, Ink.TEXT), *parts]
