"""Edited points: undo, redo, and the drafts that keep them."""

from collections.abc import Callable
from pathlib import Path

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.drafts import DraftWriter, find_drafts, new_draft_name
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.tui.state.background import Background

_UNDO_BYTES = 400_000_000


class Edits:
    def __init__(self, background: Background, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self.drafts = find_drafts()
        self.writer = DraftWriter(lambda failure: background.soon(lambda: self._written(failure)))
        self.is_unkept = False
        self.forget()

    def forget(self) -> None:
        """Other rows are on show now. The edited ones stay in their draft."""
        self._draft_name: str | None = None
        self._undo: list[Dataset] = []
        self._redo: list[Dataset] = []

    def record(self, before: Dataset) -> None:
        self._undo = [*self._undo, before][-max(1, _UNDO_BYTES // (before.X.nbytes + 40_000)) :]
        self._redo.clear()

    def undone(self, present: Dataset) -> Dataset:
        return _shift(self._undo, self._redo, present, "undo")

    def redone(self, present: Dataset) -> Dataset:
        return _shift(self._redo, self._undo, present, "redo")

    def keep(self, experiment: Experiment) -> None:
        if not experiment.run.rows:
            self._draft_name = None  # clearing must not wipe out the points that were kept
            return
        self._draft_name = self._draft_name or new_draft_name(experiment.dataset.about.name)
        self.writer.keep(self._draft_name, experiment, experiment.position)

    def _written(self, failure: InputError | None) -> None:
        self.drafts, self.is_unkept = find_drafts(), failure is not None
        if failure is not None:
            self._complain(f"Your points are not being kept, so save them with s. {failure}")

    def note_saved(self) -> None:
        self.is_unkept = False

    def delete_draft(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as why:
            raise InputError(f"Cannot delete those points: {why.strerror}.") from None
        self.drafts = find_drafts()


def _shift(source: list[Dataset], target: list[Dataset], present: Dataset, verb: str) -> Dataset:
    if not source:
        raise InputError(f"There is nothing to {verb}.")
    target.append(present)
    return source.pop()
