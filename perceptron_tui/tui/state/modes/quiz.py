"""Predict, then reveal."""

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.notation import number
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.teaching.quiz import LEAST_DIGITS_SHOWN, Question
from perceptron_tui.teaching.quiz_wording import prompt_label, wording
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
        label = prompt_label(names)
        self.session.ask(Prompt(label, self._answer, first_key, is_begun=True, cancel=lambda: self.session.enter(None)))

    def _answer(self, text: str) -> None:
        assert self._asked is not None
        experiment, question = self._asked
        if text.strip() == "?":
            self._feedback = f"Shown: {question.reveal()}."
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
        givens, task = wording(self.session.experiment, question, max(digits, LEAST_DIGITS_SHOWN))
        title = f"Predict the next step, η = {number(question.step.rate, max(digits, LEAST_DIGITS_SHOWN))}"
        return title, [*((line, Ink.TEXT) for line in givens), (task, Ink.CHANGED)]
