"""Following a walkthrough inside the app."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.state_folder import recall, remember
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.facts import Facts
from perceptron_tui.teaching.lesson_reader import open_lesson
from perceptron_tui.teaching.lessons import BUILT_IN, Lesson, Page, fill
from perceptron_tui.tui.command import Command
from perceptron_tui.tui.dialogs.menu import Item, Menu
from perceptron_tui.tui.modes.by_hand import ByHand
from perceptron_tui.tui.modes.editing import Editing
from perceptron_tui.tui.modes.quiz import Quiz
from perceptron_tui.tui.prompt import Prompt, starts_a_number

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_ANSWER_LABEL = "Your answer (? shows it):"
_MODES = {"edit": Editing, "weights": ByHand, "quiz": Quiz}
_MODE_KEYS = {"edit": "a", "weights": "i", "quiz": "p"}


class _PageKeys(NamedTuple):
    next: tuple[str, ...]
    previous: tuple[str, ...]
    reset: tuple[str, ...]


_USUAL_KEYS = _PageKeys((".", ">"), (",", "<"), ("0", "ctrl+r"))
_KEYS_BESIDE_A_QUESTION = _PageKeys((">",), ("<",), ("ctrl+r",))


class Walkthrough:
    title = "Walkthrough"

    def __init__(self, session: Session, lesson: Lesson) -> None:
        self.session, self.lesson = session, lesson

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.index]

    def turn_to(self, index: int, keeps_points: bool = False) -> None:
        session, page = self.session, self.lesson.pages[index]
        experiment = page.set_up()
        own = session.experiment
        if keeps_points and page.keep_points and own.source is None and own.dataset.inputs == experiment.dataset.inputs:
            experiment = experiment.with_rows(own.dataset).go(page.step)
        self.index, self.top, self._experiment, self._facts = index, 0, experiment, Facts(experiment)
        self._position = experiment.position
        self.heading = f"{index + 1}/{len(self.lesson.pages)} {fill(page.title, self._facts) or self.lesson.title}"
        self._text, self._question = fill(page.text, self._facts), fill(page.ask, self._facts)
        self._reward: str | None = None
        self._watched: tuple[Experiment, int] | None = None
        session.open(experiment, experiment.position)
        session.pinned, session.is_zoomed, session.focus, session.side = None, False, "plot", page.pane
        session.plot.shows_widest = page.widest
        if page.pane in ("dataset", "settings"):
            session.focus = page.pane
        session.walkthrough = self
        session.enter(_MODES[page.mode](session) if page.mode else None)
        session.plot.view = page.view
        _note_progress(self.lesson, page=index)

    @property
    def is_waiting(self) -> bool:
        return bool(self.page.until or self.page.ask) and self._reward is None

    @property
    def _has_strayed(self) -> bool:
        """Whether the screen no longer shows what the page speaks of."""
        experiment = self.session.experiment
        if self.page.until:
            return experiment.dataset.about.name != self._experiment.dataset.about.name
        return experiment is not self._experiment or experiment.position != self._position

    def watch(self) -> None:
        """See whether the learner has done what the page waits for."""
        session, experiment = self.session, self.session.experiment
        moment = experiment, experiment.position
        if (
            not (self.is_waiting and self.page.until)
            or moment == self._watched
            or session.playback.jump
            or self._has_strayed
        ):
            return
        self._watched, facts = moment, Facts(experiment)
        # After the learner's own changes, the run may lack a fact that the text wants.
        with suppress(InputError):
            if experiment.run.rows and self.page.is_met(facts):
                self._reward = ""
                session.playback.pause()
                session.enter(None)
                session.focus, session.is_dirty = "plot", True
                self._reward = fill(self.page.then, facts)

    def paragraphs(self) -> list[Span]:
        if self._reward is not None:
            # Once the screen has moved on, the page's text would no longer be true of it.
            answer = f"{self._question} {self._facts.text(self.page.answer)}" if self.page.ask else ""
            parts = [(answer, Ink.MUTED), (f"✓ {self._reward or 'Well done.'}", Ink.BEST)]
        else:
            parts = [(self._text, Ink.TEXT), (self._question, Ink.CHANGED)]
        if self._has_strayed and not self.page.mode and self.session.experiment is not self._experiment:
            parts = [("This is no longer the page's run.", Ink.ALERT), *((text, Ink.MUTED) for text, _ in parts)]
        return [part for part in parts if part[0]]

    @property
    def _is_asking(self) -> bool:
        return self.is_waiting and bool(self.page.ask)

    @property
    def _page_keys(self) -> _PageKeys:
        """While a question is open, keys that could be part of its answer have no other job."""
        mode = self.session.mode
        is_open = self._is_asking or (mode is not None and mode.has_more_to_ask)
        return _KEYS_BESIDE_A_QUESTION if is_open else _USUAL_KEYS

    def ways_on(self) -> list[tuple[str, str]]:
        if self.session.prompt:
            return [("esc", "stop typing")]
        keys, is_last = self._page_keys, self.index + 1 == len(self.lesson.pages)
        ways = [(keys.reset[0], "return")] if self._has_strayed else []
        if self.page.mode and self.is_waiting and self.session.mode is None:
            ways.append((_MODE_KEYS[self.page.mode], "resume"))
        if self._is_asking:
            ways.append(("enter", "answer"))
        onwards = "skip" if self.is_waiting else "finish" if is_last else "next"
        ways.append((keys.next[0] if self.is_waiting or self.session.focus != "plot" else "enter", onwards))
        if self.index:
            ways.append((keys.previous[0], "back"))
        return ways

    def commands(self) -> list[Command]:
        keys = self._page_keys
        return [
            Command(keys.next, "Next page", lambda _: self._onwards(), "next"),
            Command(keys.previous, "Previous page", lambda _: self.turn_to(max(self.index - 1, 0))),
            Command(keys.reset, "Set this page up again", lambda _: self.turn_to(self.index), "reset"),
            Command(("enter",), "Answer the question, or go on", lambda _: self._enter()),
            Command(("down", "j"), "Scroll the page down", lambda _: self._scroll(1)),
            Command(("up", "k"), "Scroll the page up", lambda _: self._scroll(-1)),
            Command(("Q",), "Leave the walkthrough", _leave, "leave"),
        ]

    def press(self, key: str) -> bool:
        """While a question is open, whatever could start its answer does. Says whether it did."""
        if not self._is_asking:
            return False
        wants_a_word = isinstance(self._facts[self.page.answer], bool | str)
        if not (starts_a_number(key) or (wants_a_word and len(key) == 1 and key.isalpha())):
            return False
        self.session.prompt = Prompt(_ANSWER_LABEL, self._answer)
        self.session.prompt.insert(key)
        return True

    def _scroll(self, by: int) -> None:
        self.top += by

    def _enter(self) -> None:
        if not self.is_waiting:
            self._onwards()
        elif self.page.ask:
            self.session.prompt = Prompt(_ANSWER_LABEL, self._answer)
        elif self.page.hint:
            self.session.say(fill(self.page.hint, self._facts))

    def _answer(self, text: str) -> None:
        if text.strip() != "?" and not self.page.accepts(self._facts, text):
            raise InputError(f"Not yet. {fill(self.page.hint, self._facts) or 'Try again.'}")
        self._reward, self.top = fill(self.page.then, self._facts), 0

    def _onwards(self) -> None:
        if self.index + 1 < len(self.lesson.pages):
            self.turn_to(self.index + 1, keeps_points=not self.is_waiting)
            return
        _note_progress(self.lesson, page=0, done=True)
        _leave(self.session)
        self.session.say(
            f"You have finished {self.lesson.title}. Press w for another walkthrough, or explore from here."
        )


def _leave(session: Session) -> None:
    session.walkthrough, session.side, session.focus = None, "log", "plot"


def _progress(lesson: Lesson) -> tuple[int, bool]:
    """The page that was last open, and whether the walkthrough was ever finished."""
    known = recall().get(f"walkthrough {lesson.key}")
    page, done = known if isinstance(known, list) and len(known) == 2 else (0, False)
    return (page if page in range(len(lesson.pages)) and isinstance(page, int) else 0), done is True


def _note_progress(lesson: Lesson, page: int, done: bool = False) -> None:
    remember(f"walkthrough {lesson.key}", [page, done or _progress(lesson)[1]])


def begin_walkthrough(session: Session, lesson: Lesson) -> None:
    page, _ = _progress(lesson)
    session.sources.origins |= lesson.origins
    Walkthrough(session, lesson).turn_to(page)
    if page:
        session.say(f"You are back at page {page + 1}. Press < to turn back.")


def choose_walkthrough(session: Session) -> None:
    def item(name: str) -> Item:
        lesson = open_lesson(name)
        page, done = _progress(lesson)
        mark = f"page {page + 1}/{len(lesson.pages)}" if page else "✓ done" * done
        return Item(f"{name:<11}{lesson.title}", partial(begin_walkthrough, session, lesson), mark, lesson.summary)

    def ask_for_file() -> None:
        session.prompt = Prompt("Walkthrough file:", lambda path: begin_walkthrough(session, open_lesson(path.strip())))

    items = [
        *map(item, BUILT_IN),
        Item("a teacher's file…", ask_for_file, detail="Open a walkthrough from a TOML file."),
    ]
    if session.walkthrough:
        items.append(Item("leave this walkthrough", partial(_leave, session), detail="Your place in it is remembered."))
    menu = Menu(session, "Walkthroughs, about five minutes each", items)
    menu.scroll.index = next((i for i, each in enumerate(items[: len(BUILT_IN)]) if each.note != "✓ done"), 0)
    session.show_dialog(menu)
