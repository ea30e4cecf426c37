"""Moving through a walkthrough, and remembering how far the learner has come."""

from perceptron_tui.files.state_folder import recall, remember
from perceptron_tui.teaching.lessons import Lesson
from perceptron_tui.tui.state.modes.by_hand import ByHand
from perceptron_tui.tui.state.modes.editing import Editing
from perceptron_tui.tui.state.modes.quiz import Quiz
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.state.walkthrough import Walkthrough

_MODES = {"edit": Editing, "weights": ByHand, "quiz": Quiz}


def begin(session: Session, lesson: Lesson) -> None:
    page, _ = progress(lesson)
    session.origins |= lesson.origins
    _turn_to(session, lesson, page)
    if page:
        session.say(f"You are back at page {page + 1}. Press < to turn back.")


def _turn_to(session: Session, lesson: Lesson, index: int, keeps_points: bool = False) -> None:
    page, own = lesson.pages[index], session.experiment
    experiment = page.set_up()
    if keeps_points and page.keep_points and own.source is None and own.dataset.inputs == experiment.dataset.inputs:
        experiment = experiment.with_rows(own.dataset).go(page.step)
    session.walkthrough, session.pinned = Walkthrough(lesson, index, experiment), None
    session.open(experiment, experiment.position)
    session.panes.reset(page.pane)
    if page.pane in ("dataset", "settings"):
        session.panes.go_to(page.pane)
    session.enter(_MODES[page.mode](session) if page.mode else None)
    session.view.choose(page.view, page.widest)
    _note_progress(lesson, index)


def watch(session: Session) -> None:
    if session.walkthrough and not session.playback.jump and session.walkthrough.notice(session.experiment):
        session.playback.pause()
        session.enter(None)
        session.panes.go_to("plot")


def turn_back(session: Session, place: Walkthrough) -> None:
    _turn_to(session, place.lesson, max(place.index - 1, 0))


def set_up_again(session: Session, place: Walkthrough) -> None:
    _turn_to(session, place.lesson, place.index)


def turn_on(session: Session, place: Walkthrough) -> None:
    if not place.is_last:
        _turn_to(session, place.lesson, place.index + 1, keeps_points=not place.is_waiting)
        return
    _note_progress(place.lesson, 0, done=True)
    leave(session)
    session.say(f"You have finished {place.lesson.title}. Press w for another walkthrough, or explore from here.")


def answer_or_turn_on(session: Session, place: Walkthrough) -> None:
    if not place.is_waiting:
        turn_on(session, place)
    elif place.is_asking:
        ask(session, place)
    else:
        session.say(place.hint)


def ask(session: Session, place: Walkthrough, first_key: str = "") -> None:
    session.ask(Prompt("Your answer (? shows it):", place.answer, first_key, is_begun=True))


def leave(session: Session) -> None:
    session.walkthrough = None
    session.panes.reset()


def progress(lesson: Lesson) -> tuple[int, bool]:
    """The page that was last open, and whether the walkthrough was ever finished."""
    known = recall().get(f"walkthrough {lesson.key}")
    page, done = known if isinstance(known, list) and len(known) == 2 else (0, False)
    return (page if page in range(len(lesson.pages)) and isinstance(page, int) else 0), done is True


def _note_progress(lesson: Lesson, page: int, done: bool = False) -> None:
    remember(f"walkthrough {lesson.key}", [page, done or progress(lesson)[1]])
