"""The keys of each mode, and of a walkthrough."""

from collections.abc import Callable

from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK
from perceptron_tui.tui.state import touring
from perceptron_tui.tui.state.modes.by_hand import ByHand
from perceptron_tui.tui.state.modes.editing import Editing
from perceptron_tui.tui.state.modes.mode import Mode
from perceptron_tui.tui.state.modes.quiz import Quiz
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.state.walkthrough import Walkthrough
from perceptron_tui.tui.widgets.command import Command

Keys = tuple[str, ...]


def _within[M: Mode](kind: type[M], keys: Keys, help: str, run: Callable[[M], object], label: str = "") -> Command:
    def run_in_mode(session: Session) -> object:
        return run(session.mode) if isinstance(session.mode, kind) else None

    return Command(keys, help, run_in_mode, label, lambda session: isinstance(session.mode, kind))


def _placing(keys: Keys, help: str, run: Callable[[Editing], object], label: str = "") -> Command:
    """For data of one or two features, where the cursor is a whole input."""
    command = _within(Editing, keys, help, run, label)
    return command._replace(applies=lambda session: isinstance(session.mode, Editing) and session.mode.is_spatial)


def _adding(keys: Keys, help: str, run: Callable[[Editing], object], label: str, of_two: bool) -> Command:
    """For two classes, or for more."""
    command = _placing(keys, help, run, label)

    def applies(session: Session) -> bool:
        return command.applies(session) and (len(session.experiment.dataset.about.classes) == 2) == of_two

    return command._replace(applies=applies)


def _on_a_page(keys: Keys, help: str, run: Callable[[Session, Walkthrough], object], label: str = "") -> Command:
    def run_on_page(session: Session) -> object:
        return run(session, session.walkthrough) if session.walkthrough else None

    return Command(keys, help, run_on_page, label, lambda session: session.walkthrough is not None)


GROUPS = {
    "Editing points": [
        _adding(("P",), "Add a positive point", Editing.use_first_button, f"add {POSITIVE_MARK}", of_two=True),
        _adding(("N",), "Add a negative point", Editing.use_second_button, f"add {NEGATIVE_MARK}", of_two=True),
        _adding(("P",), "Add a point", Editing.use_first_button, "add", of_two=False),
        _adding(("N",), "Choose the next class to add", Editing.use_second_button, "next class", of_two=False),
        _within(Editing, ("K",), "Make a new class", Editing.add_class),
        _placing(("enter",), "Pick a point up, or put it down", Editing.carry),
        _within(Editing, ("t",), "Type an input, with a label to add it", Editing.ask, "type"),
        _within(Editing, ("F",), "Flip the point's class", Editing.flip, "flip"),
        _within(Editing, ("d", "delete", "backspace"), "Delete the point", Editing.delete, "delete"),
        _within(Editing, ("D",), "Clear all points", Editing.clear),
        _within(Editing, ("u",), "Undo", lambda mode: mode.session.undo(), "undo"),
        _within(Editing, ("U",), "Redo", lambda mode: mode.session.redo()),
        _within(Editing, ("]",), "Go to the next point", lambda mode: mode.hop(1)),
        _within(Editing, ("[",), "Go to the previous point", lambda mode: mode.hop(-1)),
    ],
    "Quiz": [_within(Quiz, ("enter",), "Ask about the next step", Quiz.begin, "next question")],
    "Walkthrough": [
        _on_a_page(("enter",), "Answer the question, or go on", touring.answer_or_turn_on),
        _on_a_page((">", "."), "Next page", touring.turn_on, "next"),
        _on_a_page(("<", ","), "Previous page", touring.turn_back),
        _on_a_page(("ctrl+r", "0"), "Set this page up again", touring.set_up_again),
        _on_a_page(("Q",), "Leave the walkthrough", lambda session, _: touring.leave(session), "leave"),
    ],
    "Starting weights": [_within(ByHand, ("t", "enter"), "Type the starting weights", ByHand.ask, "type")],
}
