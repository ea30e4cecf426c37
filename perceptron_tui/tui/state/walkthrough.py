"""The learner's place in a walkthrough: one page, and whether its task is done."""

from contextlib import suppress

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.facts import Facts
from perceptron_tui.teaching.lessons import Hidden, Lesson, fill
from perceptron_tui.tui.state.prompt import starts_a_number

_COUNTS = ("epoch", "updates", "rows", "wrong", "test_wrong", "accuracy", "test_accuracy")


class Walkthrough:
    def __init__(self, lesson: Lesson, index: int, experiment: Experiment) -> None:
        self.lesson, self.index, self.page = lesson, index, lesson.pages[index]
        self._experiment, self._position, self._facts = experiment, experiment.position, Facts(experiment)
        self.heading = f"{index + 1}/{len(lesson.pages)} {fill(self.page.title, self._facts) or lesson.title}"
        self.hint = fill(self.page.hint, self._facts)
        self._text, self._question = fill(self.page.text, self._facts), fill(self.page.ask, self._facts)
        self._reward: str | None = None
        self._watched: tuple[Experiment, int] | None = None

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.lesson.pages)

    @property
    def is_waiting(self) -> bool:
        return bool(self.page.until or self.page.ask) and self._reward is None

    @property
    def is_asking(self) -> bool:
        return self.is_waiting and bool(self.page.ask)

    @property
    def hidden(self) -> frozenset[Hidden]:
        """Once a question is answered, whatever shows its answer comes back."""
        if self.is_asking or not self.page.ask:
            return self.page.hide
        hidden = self.page.hide - {Hidden.MISTAKES, Hidden.LINE}
        return hidden - {Hidden.COUNTS} if self.page.answer in _COUNTS else hidden

    def upcoming(self, shown: Experiment) -> AnyStep | None:
        """The next step, where the question is about that. The one just taken would contradict it."""
        if not self.page.answer.startswith("next.") or self.has_strayed(shown):
            return None
        return shown.timeline.step(shown.position + 1)

    def has_strayed(self, shown: Experiment) -> bool:
        """Whether the screen no longer shows what the page speaks of."""
        if self.page.until:
            return shown.dataset.about.name != self._experiment.dataset.about.name
        return shown is not self._experiment or shown.position != self._position

    def notice(self, shown: Experiment) -> bool:
        """See whether the learner has just done what the page waits for."""
        moment = shown, shown.position
        if not (self.is_waiting and self.page.until) or moment == self._watched or self.has_strayed(shown):
            return False
        self._watched, facts = moment, Facts(shown)
        # After the learner's own changes, the run may lack a fact that the text wants.
        with suppress(InputError):
            if shown.run.rows and self.page.is_met(facts):
                self._reward = ""
                self._reward = fill(self.page.then, facts)
        return not self.is_waiting

    def is_answer_begun_by(self, character: str) -> bool:
        if not self.is_asking:
            return False
        wants_a_word = isinstance(self._facts[self.page.answer], bool | str)
        return starts_a_number(character) or (wants_a_word and character.isalpha())

    def answer(self, text: str) -> None:
        if text.strip() != "?" and not self.page.accepts(self._facts, text):
            raise InputError(f"Not yet. {self.hint or 'Try again.'}")
        self._reward = fill(self.page.then, self._facts)

    def paragraphs(self, shown: Experiment) -> list[Span]:
        if self._reward is not None:
            # Once the screen has moved on, the page's text would no longer be true of it.
            answer = f"{self._question} Answer: {self._facts.text(self.page.answer)}" if self.page.ask else ""
            parts = [(answer, Ink.MUTED), (f"✓ {self._reward or 'Well done.'}", Ink.BEST)]
        else:
            parts = [(self._text, Ink.TEXT), (self._question, Ink.CHANGED)]
        if self.has_strayed(shown) and not self.page.mode and shown is not self._experiment:
            parts = [("This is no longer the page's run.", Ink.ALERT), *((text, Ink.MUTED) for text, _ in parts)]
        return [(paragraph, ink) for text, ink in parts for paragraph in text.split("\n") if paragraph]
