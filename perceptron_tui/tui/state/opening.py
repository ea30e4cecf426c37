"""Opening data in the app."""

import os
from contextlib import suppress
from functools import partial

from perceptron_tui.data.catalog import CANVAS, SUMMARIES, Source
from perceptron_tui.data.document import display_name
from perceptron_tui.data.options import DataOptions
from perceptron_tui.errors import ChoiceNeeded, InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.saved import is_saved_name, open_saved
from perceptron_tui.presets import Recipe, resolve
from perceptron_tui.teaching.reports import describe_data
from perceptron_tui.tui.state.modes.editing import Editing
from perceptron_tui.tui.state.reading import Reading
from perceptron_tui.tui.state.session import Session


def show(session: Session, experiment: Experiment, position: int = 0) -> None:
    source = experiment.source
    session.open(experiment, position)
    if source is not None and source.name == CANVAS:
        session.enter(Editing(session))
    elif source is None or source.name not in SUMMARIES or experiment.dataset.about.skipped_rows:
        first, *rest = describe_data(experiment.dataset)
        way = ["Press L to change these choices."] if source is not None and source.tables.has_own else []
        session.say(" ".join([first, *way, *rest]))


def open_built_in(session: Session, name: str) -> None:
    recipe = Recipe(name, DataOptions(), session.experiment.settings_for_other_data(), session.experiment.preset)
    show(session, Experiment.from_recipe(recipe))


def open_preset(session: Session, name: str) -> None:
    """The user's own rows stay, as they do when DATA is given on the command line."""
    old = session.experiment
    if old.run.rows and (old.source is None or old.source.name not in SUMMARIES):
        session.replace(old.with_preset(name))
    else:
        show(session, Experiment.from_recipe(resolve(None, name, {})))


def open_file(session: Session, path: str, recipe: Recipe | None = None) -> None:
    """Without a recipe, the picker always opens; with one, only if the recipe leaves a question."""
    title = f"reading {display_name(path)}"
    if is_saved_name(path):
        session.compute(title, lambda: open_saved(path), lambda saved: show(session, saved.experiment, saved.position))
    else:
        session.compute(title, lambda: Source.open(path), lambda source: adopt(session, source, recipe))


def open_pasted(session: Session, text: str) -> None:
    """A file's path, as when one is dragged onto the terminal; or one line of points; or a table."""
    path = text.strip().strip("'\"")
    if os.path.isfile(os.path.expanduser(path)):
        open_file(session, path)
        return
    points = None if len(text.strip().splitlines()) > 1 else text
    recipe = _fresh_recipe(session, None, DataOptions(points=points))
    session.compute(
        "reading what was pasted",
        lambda: Source.pasted(text) if points is None else Source.open(None, points),
        lambda source: adopt(session, source, recipe),
    )


def _fresh_recipe(session: Session, name: str | None, options: DataOptions) -> Recipe:
    return Recipe(name, options, session.experiment.settings_for_other_data())


def adopt(session: Session, source: Source, recipe: Recipe | None) -> None:
    fresh = _fresh_recipe(session, source.name, DataOptions())

    def attempt() -> Experiment | Reading:
        with suppress(ChoiceNeeded):
            if recipe is not None:
                return Experiment.from_recipe(recipe, source)
        return Reading.of(source, recipe or fresh)

    session.compute("choosing columns", attempt, partial(settle, session))


def choose_columns(session: Session) -> None:
    experiment = session.experiment
    source = experiment.source
    if source is None or not source.tables.has_own:
        raise InputError("L chooses the columns of a table, and these rows are not read from one. o opens a file.")
    recipe = Recipe(source.name, experiment.options, experiment.settings_for_other_data(), experiment.preset)
    session.compute("choosing columns", lambda: Reading.of(source, recipe), partial(settle, session))


def settle(session: Session, result: Experiment | Reading) -> None:
    if isinstance(result, Experiment):
        show(session, result)
    else:
        session.cancel_prompt()
        session.reading = result
