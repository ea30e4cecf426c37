"""Opening data in the app, and keeping edited points."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from perceptron_tui.data.catalog import CANVAS, SUMMARIES, Source
from perceptron_tui.data.document import display_name
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import ChoiceNeeded, InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.drafts import DraftWriter, find_drafts, new_draft_name
from perceptron_tui.files.saved import Saved, is_saved_name, open_saved
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.presets import Recipe, resolve
from perceptron_tui.teaching.reports import describe_data
from perceptron_tui.tui.dialogs.picker import Picker, Reading
from perceptron_tui.tui.modes.editing import Editing

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_UNDO_BYTES = 400_000_000


class Sources:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.drafts = find_drafts()
        self.writer = DraftWriter(lambda failure: session.host.soon(lambda: self._written(failure)))
        self.origins: set[Origin] = set()
        """Every file that has been read, which no output may replace."""
        self.is_unkept = False
        self.forget_edits()

    def forget_edits(self) -> None:
        """Other rows are on show now. The edited ones stay in their draft."""
        self._draft_name: str | None = None
        self._undo: list[Dataset] = []
        self._redo: list[Dataset] = []

    def open_built_in(self, name: str) -> None:
        recipe = Recipe(
            name,
            DataOptions(),
            self._session.experiment.settings_for_other_data(),
            self._session.experiment.preset,
        )
        self.show(Experiment.from_recipe(recipe))

    def open_preset(self, name: str) -> None:
        """The user's own rows stay, as they do when DATA is given on the command line."""
        session = self._session
        old = session.experiment
        if old.run.rows and (old.source is None or old.source.name not in SUMMARIES):
            session.replace(old.with_preset(name))
        else:
            self.show(Experiment.from_recipe(resolve(None, name, {})))

    def show(self, experiment: Experiment, position: int = 0) -> None:
        session, source = self._session, experiment.source
        session.open(experiment, position)
        if source is not None and source.name == CANVAS:
            session.enter(Editing(session))
        elif source is None or source.name not in SUMMARIES or experiment.dataset.about.skipped_rows:
            first, *rest = describe_data(experiment.dataset)
            way = ["Press L to change these choices."] if source is not None and source.tables.has_own else []
            session.say(" ".join([first, *way, *rest]))

    def open_file(self, path: str, recipe: Recipe | None = None) -> None:
        """Without a recipe, the picker always opens; with one, only if the recipe leaves a question."""
        session, title = self._session, f"reading {display_name(path)}"

        def reopen(saved: Saved) -> None:
            self.show(saved.experiment, saved.position)

        if is_saved_name(path):
            session.compute(title, lambda: open_saved(path), reopen)
        else:
            session.compute(title, lambda: Source.open(path), lambda source: self.adopt(source, recipe))

    def open_pasted(self, text: str) -> None:
        """A file's path, as when one is dragged onto the terminal; or one line of points; or a table."""
        path = text.strip().strip("'\"")
        if os.path.isfile(os.path.expanduser(path)):
            self.open_file(path)
            return
        points = None if len(text.strip().splitlines()) > 1 else text
        recipe = self._fresh_recipe(None, DataOptions(points=points))
        self._session.compute(
            "reading what was pasted",
            lambda: Source.pasted(text) if points is None else Source.open(None, points),
            lambda source: self.adopt(source, recipe),
        )

    def _fresh_recipe(self, name: str | None, options: DataOptions) -> Recipe:
        return Recipe(name, options, self._session.experiment.settings_for_other_data())

    def adopt(self, source: Source, recipe: Recipe | None) -> None:
        fresh = self._fresh_recipe(source.name, DataOptions())

        def attempt() -> Experiment | Reading:
            with suppress(ChoiceNeeded):
                if recipe is not None:
                    return Experiment.from_recipe(recipe, source)
            return Reading.of(source, recipe or fresh)

        self._session.compute("choosing columns", attempt, self._settle)

    def choose_columns(self) -> None:
        experiment = self._session.experiment
        source = experiment.source
        if source is None or not source.tables.has_own:
            raise InputError("L chooses the columns of a table, and these rows are not read from one. o opens a file.")
        recipe = Recipe(source.name, experiment.options, experiment.settings_for_other_data(), experiment.preset)
        self._session.compute("choosing columns", lambda: Reading.of(source, recipe), self._settle)

    def _settle(self, result: Experiment | Reading) -> None:
        if isinstance(result, Experiment):
            self.show(result)
        else:
            self._session.show_dialog(Picker(self._session, result))

    def edit(self, dataset: Dataset) -> None:
        before = self._session.experiment.dataset
        self._undo = [*self._undo, before][-max(1, _UNDO_BYTES // (before.X.nbytes + 40_000)) :]
        self._redo.clear()
        self._apply(dataset)

    def undo(self) -> None:
        self._shift(self._undo, self._redo, "undo")

    def redo(self) -> None:
        self._shift(self._redo, self._undo, "redo")

    def _shift(self, source: list[Dataset], target: list[Dataset], verb: str) -> None:
        if not source:
            self._session.say(f"There is nothing to {verb}.")
            return
        target.append(self._session.experiment.dataset)
        self._apply(source.pop())

    def _apply(self, dataset: Dataset) -> None:
        session = self._session
        order = session.experiment.settings.order
        session.replace(session.experiment.with_rows(dataset))
        if session.experiment.settings.order != order:
            session.say("The typed order no longer fits the rows, so they are now taken first to last.")
        if not len(dataset.train):
            self._draft_name = None  # clearing must not wipe out the points that were kept
            return
        self._draft_name = self._draft_name or new_draft_name(dataset.about.name)
        self.writer.keep(self._draft_name, session.experiment, session.experiment.position)

    def _written(self, failure: InputError | None) -> None:
        self.drafts, self.is_unkept = find_drafts(), failure is not None
        if failure is not None:
            self._session.complain(f"Your points are not being kept, so save them with s. {failure}")

    def delete_draft(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as why:
            raise InputError(f"Cannot delete those points: {why.strerror}.") from None
        self.drafts = find_drafts()
