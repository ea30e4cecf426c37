"""The arithmetic of the current step."""

from collections.abc import Iterator

from rich.cells import cell_len
from textual.app import ComposeResult

from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.record import Step
from perceptron_tui.notation import counted
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK, Ink
from perceptron_tui.teaching.arithmetic import (
    describe_sample,
    sum_formula,
    update_rule,
    update_symbols,
    update_timing,
    work_out,
)
from perceptron_tui.teaching.class_arithmetic import MOST_CLASSES_IN_ROWS, weight_lines
from perceptron_tui.tui.layout import TALL
from perceptron_tui.tui.panes.class_step import class_forms, title_of
from perceptron_tui.tui.panes.curved_step import curved_forms
from perceptron_tui.tui.state.modes.mode import Working
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.pane import Pane
from perceptron_tui.tui.widgets.prose import Prose, lines_of

# Digits and terms, from the fullest to what a small window can take.
_DETAIL = ((6, 8), (6, 5), (4, 4), (4, 3), (3, 3), (3, 2), (3, 1))
_MOST_INPUTS_ALWAYS_WHOLE = 4
_BORDER_AND_PADDING = 4
_GREETING = f"The line has to learn to keep every {POSITIVE_MARK} on one side, and every {NEGATIVE_MARK} on the other."


class StepPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "step")
        self._text = Prose()
        self._rows: tuple[object, int] = None, 0
        """The most that this run has needed at this size. It never shrinks, or the plot would jump about."""

    def compose(self) -> ComposeResult:
        yield self._text

    def on_resize(self) -> None:
        self.update_text()

    def update_text(self) -> bool:
        session, look = self.session, self.session.look
        width = (self.outer_size.width or self.app.size.width) - _BORDER_AND_PADDING
        key = session.experiment.run, width, self.app.size
        usual = 4 if self.app.size.height >= TALL else 3
        if 1 < (neurons := session.experiment.run.neurons) <= MOST_CLASSES_IN_ROWS:
            usual = max(usual, neurons + 1)
        if session.experiment.settings.hidden:
            usual = 4 if self.app.size.height < TALL else 7
        rows = self._rows[1] if self._rows[0] == key else usual
        for title, parts in self._forms(rows, width):
            needed = len(lines_of(parts, width, look))
            if needed <= rows and cell_len(look.spell(title)) <= width - 2:
                break
        self._rows = key, max(rows, needed)
        self._text.styles.height = max(rows, needed)
        has_more = session.experiment.settings.is_curved and title.startswith("This step")
        self.set_titles(title, ["A shows all the arithmetic"] * has_more)
        return self._text.show(parts, look)

    def _forms(self, rows: int, width: int) -> Iterator[Working]:
        """The fullest first. Few inputs lose digits to save room, but never a term."""
        session, step = self.session, self.session.experiment.step
        inputs = session.experiment.run.width
        least_terms = inputs if inputs <= _MOST_INPUTS_ALWAYS_WHOLE else 1
        details = [(digits, most) for digits, most in _DETAIL if most >= least_terms]
        is_own = session.upcoming is None and not (session.mode and session.mode.working(*details[0]))
        if step is not None and step.inner is not None and is_own:
            facts = session.experiment.run, step, details, width, session.look
            title = title_of(*facts)
            yield from ((title, parts) for parts in curved_forms(*facts))
            return
        if isinstance(step, ClassStep) and is_own:
            yield from class_forms(session.experiment.run, step, details, width, session.look)
            return
        for digits, most in details:
            yield from self._wordings(digits, most, rows)
        yield from self._wordings(_DETAIL[-1][0], least_terms, rows + 1)

    def _wordings(self, digits: int, most: int, rows: int) -> list[Working]:
        session, experiment = self.session, self.session.experiment
        if session.mode and (own := session.mode.working(digits, most)):
            return [own]
        if session.upcoming is not None:
            return [self._question(session.upcoming, digits, most)]
        if not isinstance(experiment.step, Step):
            return [self._opening(digits, most)]
        working = work_out(experiment.run, experiment.step, digits, most)
        change = Ink.CHANGED if experiment.step.updated else Ink.MUTED
        parts = [(working.sum, Ink.STRONG), (working.decision, change), (working.weights, change)]
        roomy = "This step", [(working.sample, Ink.TEXT), *parts]
        tight = f"This step, {working.sample}", parts
        if rows <= len(parts):
            return [tight]
        return [roomy, tight] if cell_len(self.session.look.spell(tight[0])) <= self.size.width - 2 else [roomy]

    def _question(self, step: AnyStep, digits: int, most: int) -> Working:
        run = self.session.experiment.run
        weights = weight_lines(self.session.experiment.learner, digits, most)
        return "The next step", [
            (describe_sample(run, step, digits, most), Ink.TEXT),
            *(
                (line, Ink.STRONG)
                for line in weights[: MOST_CLASSES_IN_ROWS + 1 if run.settings.hidden else MOST_CLASSES_IN_ROWS]
            ),
        ]

    def _opening(self, digits: int, most: int) -> Working:
        experiment = self.session.experiment
        if experiment is self.session.greeted:
            return "The task", [(_GREETING, Ink.STRONG)]
        run, settings = experiment.run, experiment.settings
        weights = weight_lines(experiment.learner, digits, most)
        output = "the top one is the output y" if run.scheme else "its sign gives the output y"
        rule = f"{update_timing(run)}, {update_rule(run)} with {update_symbols(run, digits)}"
        lines: list[Span] = [(weights[0], Ink.STRONG), (f"sum = {sum_formula(settings)}, and {output}", Ink.TEXT)]
        if settings.kernel != "none":
            lines[0] = "Each training row has a weight α, which is 0 until the row is updated on", Ink.STRONG
        elif settings.hidden:
            units = counted(settings.hidden, "hidden unit")
            lines[0] = f"The output reads {units}. In the log, → shows every weight", Ink.STRONG
        elif run.scheme and (run.starts_at_zero or run.neurons > MOST_CLASSES_IN_ROWS):
            start = "all 0" if run.starts_at_zero else "as the neuron view shows"
            lines[0] = f"Each of the {run.neurons} classes has weights of its own, at first {start}", Ink.STRONG
        elif run.scheme:
            lines = [(line, Ink.STRONG) for line in weights]
        lines.append((rule, Ink.TEXT))
        return "Before the first step" + (", in scaled units" if settings.scale != "none" else ""), lines
