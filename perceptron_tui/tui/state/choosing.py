"""The picker's changes that reach beyond one table's columns: its sheets, a file of labels, and opening it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.tui.state import opening
from perceptron_tui.tui.state.reading import Reading, in_app_words
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.state.turning import turned

_CHOSEN = ("label", "features", "drop", "classes", "positive", "negative")


def adjust(session: Session, reading: Reading, change: Callable[..., object], *arguments: object) -> None:
    """Make one of the changes that `Choices` offers. It answers whatever was asked."""
    change(*arguments)
    session.reading = reading._replace(question="")


def turn_sheet(session: Session, reading: Reading, direction: int) -> None:
    sheet, test_sheet = (
        turned(reading.source.tables.sheets, reading.sheet, direction),
        reading.recipe.options.test_sheet,
    )
    _read_again(session, reading, sheet=sheet, test_sheet=None if test_sheet == sheet else test_sheet)


def turn_test_sheet(session: Session, reading: Reading, direction: int) -> None:
    others = [each for each in reading.source.tables.sheets if each != reading.sheet]
    test_sheet = turned([None, *others], reading.recipe.options.test_sheet, direction)
    options = replace(reading.recipe.options, sheet=reading.sheet, test_sheet=test_sheet, test_size=0)
    session.reading = reading._replace(recipe=replace(reading.recipe, options=options), question="")


def take_labels(session: Session, reading: Reading, path: str) -> None:
    _read_again(session, reading, labels=path.strip() or None)


def _read_again(session: Session, reading: Reading, **changes: Any) -> None:
    """It is another table then, so the choices start afresh."""
    options = reading.recipe.options.changed_by(dict.fromkeys(_CHOSEN) | changes)
    changed = replace(reading.recipe, options=options)

    def attempt() -> Reading:
        try:
            return Reading.of(reading.source, changed)
        except InputError as problem:
            # A sheet with no table on it must not stop the way to the next.
            recipe = changed if "sheet" in changes else reading.recipe
            return reading._replace(recipe=recipe, question=in_app_words(problem))

    session.compute("reading", attempt, partial(opening.settle, session))


def finish(session: Session, reading: Reading) -> None:
    def attempt() -> Experiment | Reading:
        try:
            options = reading.choices.options(reading.recipe.options)
            return Experiment.from_recipe(replace(reading.recipe, options=options), reading.source)
        except InputError as problem:
            return reading._replace(question=in_app_words(problem))

    session.compute("choosing columns", attempt, partial(opening.settle, session))


def give_up(session: Session) -> None:
    session.stop_waiting()
    session.cancel_prompt()
    session.reading = None
