"""Predict, then reveal."""

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.names import symbol_of
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import number, plain
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.answers import is_working
from perceptron_tui.teaching.arithmetic import (
    describe_sample,
    describe_weights,
    sum_formula,
    symbol_meanings,
    update_rule,
    update_timing,
)
from perceptron_tui.teaching.class_arithmetic import list_scores, weight_lines
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.teaching.quiz import LEAST_DIGITS_SHOWN, Question
from perceptron_tui.tui.state.actions import can_go_on
from perceptron_tui.tui.state.modes.mode import Mode, Working
from perceptron_tui.tui.state.prompt import Prompt, starts_a_number
from perceptron_tui.tui.state.session import Session


class Quiz(Mode):
    def __init__(self, session: Session) -> None:
        self.session = session
        self._asked: tuple[Experiment, Question] | None = None
        self._feedback = ""

    def begin(self, first_key: str = "") -> None:
        session, experiment = self.session, self.session.experiment
        step = experiment.timeline.step(experiment.position + 1) if can_go_on(session) else None
        if step is None:
            session.enter(None)
            return
        session.playback.pause()
        self._asked, self._feedback = (experiment, Question(experiment.timeline, step, session.score)), ""
        self._ask(first_key)

    @property
    def _question(self) -> Question | None:
        """The open question, unless the run has moved on without it."""
        if self._asked is None or self._asked[0] is not self.session.experiment or self.session.prompt is None:
            return None
        return self._asked[1] if self._asked[1].step.number == self._asked[0].position + 1 else None

    @property
    def upcoming(self) -> AnyStep | None:
        return self._question.step if self._question else None

    @property
    def hidden(self) -> frozenset[Hidden]:
        return frozenset([Hidden.LINE, Hidden.MISTAKES, Hidden.COUNTS] if self._question else [])

    def _ask(self, first_key: str = "") -> None:
        assert self._asked is not None
        names = self._asked[1].names
        label = _label(names)
        self.session.ask(Prompt(label, self._answer, first_key, is_begun=True, cancel=lambda: self.session.enter(None)))

    def _answer(self, text: str) -> None:
        assert self._asked is not None
        experiment, question = self._asked
        if text.strip() == "?":
            question.reveal()
            self._feedback = "Shown."
        elif cause := question.answer(text):
            raise InputError(f"Not yet. {cause} Try again, or type ? to see it.")
        else:
            self._feedback = "✓ Right."
        if question.names:
            self._ask()
        elif experiment is self.session.experiment:
            self.session.playback.seek(question.step.number)

    def is_answer_begun_by(self, character: str) -> bool:
        """Between two questions, a number is the start of the next answer."""
        return starts_a_number(character) and not self.session.experiment.outcome

    def hint(self) -> str:
        score = self.session.score
        tally = f" Score {score.right}/{score.asked}." * bool(score.asked)
        if self._question is None:
            return f"{self._feedback}{tally} Enter asks about the next step; Esc leaves the quiz.".strip()
        return f"{self._feedback}{tally} Decimals or fractions; ? shows the answer.".strip()

    def working(self, digits: int, most: int) -> Working | None:
        if (question := self._question) is None:
            return None
        run, step = self.session.experiment.run, question.step
        most, digits = question.inputs_shown, max(digits, LEAST_DIGITS_SHOWN)
        lines: list[Span] = [(describe_sample(run, step, digits, most), Ink.TEXT)]
        if isinstance(step, ClassStep):
            weights = weight_lines(step.before, digits, most)
            lines += [(weights[each], Ink.TEXT) for each in question.classes_shown]
            lines.append((_class_task(run, step, question), Ink.CHANGED))
        else:
            lines.append(
                (describe_weights(run.settings, step.weights_before, step.bias_before, digits, most), Ink.TEXT)
            )
            lines.append((_neuron_task(run, question), Ink.CHANGED))
        return f"Predict the next step, η = {number(step.rate, digits)}", lines


def _label(names: list[str]) -> str:
    symbols, class_name = list(map(symbol_of, names)), plain(names[0].partition("_")[2])
    if symbols[0] == "sum":
        return "sums =" if len(names) > 1 else "sum ="
    whose = f" of {class_name}" if class_name else ""
    return f"{symbols[0]}{whose} =" if is_working(names[0]) else f"new {', '.join(symbols)}{whose} ="


def _neuron_task(run: Run, question: Question) -> str:
    settled = question.settled
    if "sum" not in settled:
        return f"Work out sum = {sum_formula(run.settings)}."
    if question.names == ["o"]:
        return f"sum = {number(settled['sum'])}. Work out {run.wording.where}."
    if question.names == ["y"]:
        negative = run.wording.negative
        tie = {"positive": "1", "negative": str(negative), "mistake": "the wrong one"}[run.settings.tie]
        return f"sum = {number(settled['sum'])}. Is y 1 or {negative}? A sum of 0 gives {tie}."
    known = ", ".join(f"{name} = {number(value)}" for name, value in settled.items())
    return f"{known}. {_rule(run)}"


def _class_task(run: Run, step: ClassStep, question: Question) -> str:
    asked, scores = symbol_of(question.names[0]), list_scores(run, step.scores, 6)
    if asked == "sum":
        return f"Work out sum = {sum_formula(run.settings)} for each class, in that order."
    if asked == "y":
        tie = {"first": "the first", "last": "the last", "mistake": "the wrong one"}[run.settings.class_tie]
        return f"{scores}. Which class wins? A tie goes to {tie}."
    return f"{scores}. Work out {run.wording.where}." if asked == "o" else f"{scores}. {_rule(run)}"


def _rule(run: Run) -> str:
    when = ", at the epoch's end" if run.steps_per_move > 1 else f" {update_timing(run)}"
    symbols = "" if run.has_outputs else "".join(f", with {meaning}" for meaning in symbol_meanings(run))
    return f"The rule: {update_rule(run)}{when}{symbols}."
