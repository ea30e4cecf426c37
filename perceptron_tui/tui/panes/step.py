"""The arithmetic of the current step."""

from collections.abc import Iterator

from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.arithmetic import (
    describe_weights,
    sum_formula,
    update_formula,
    update_symbols,
    update_timing,
    work_out,
)
from perceptron_tui.tui.panes.pane import Pane

# Digits and terms, from the fullest to what a small window can take.
_DETAIL = ((6, 8), (6, 5), (4, 4), (4, 3), (3, 3), (3, 2), (3, 1))
Form = tuple[str, list[Span]]
"""A title and its lines."""


class StepPane(Pane):
    def draw(self, grid: Grid) -> None:
        inner = grid.part(2, 1, grid.width - 3, grid.height - 2)
        for title, parts in self._forms(inner.height):
            lines = [(line, ink) for text, ink in parts for line in inner.wrap(text)]
            if len(lines) <= inner.height and grid.measure(title) <= grid.width - 4:
                break
        self.frame(grid, title)
        for y, (line, ink) in enumerate(lines):
            inner.text(0, y, line, ink)

    def _forms(self, rows: int) -> Iterator[Form]:
        """The fullest first."""
        for digits, most in _DETAIL:
            yield from self._content(digits, most, rows)

    def _content(self, digits: int, most: int, rows: int) -> list[Form]:
        session, experiment = self.session, self.session.experiment
        if session.mode and (own := session.mode.working(digits, most)):
            return [own]
        run, settings, step = experiment.run, experiment.settings, experiment.step
        if step is None:
            weights = describe_weights(settings, experiment.line.weights, experiment.line.bias, digits, most)
            update = f"w += {update_formula(settings)} with {update_symbols(run, digits)}"
            title = "Before the first step" + (", in scaled units" if settings.scale != "none" else "")
            opening = [
                (weights, Ink.STRONG),
                (f"sum = {sum_formula(settings)}, and its sign gives the output y", Ink.TEXT),
                (f"{update_timing(settings)}, {update}", Ink.TEXT),
            ]
            return [(title, opening)]
        working = work_out(run, step, digits, most)
        change = Ink.CHANGED if step.updated else Ink.MUTED
        parts = [(working.sum, Ink.STRONG), (working.decision, change), (working.weights, change)]
        roomy = "This step", [(working.sample, Ink.TEXT), *parts]
        tight = f"This step, {working.sample}", parts
        return [roomy, tight] if rows > len(parts) else [tight]
