"""A sweep from inside the app."""

import re
from functools import partial

from perceptron_tui.analysis.batches import Batch, Trial
from perceptron_tui.analysis.sweep import NOT_RANDOM, Sweep
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.steps import require_rows
from perceptron_tui.notation import aligned
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.histogram import histogram
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.dialog import WIDTH
from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state.playback import Job
from perceptron_tui.tui.state.prompt import Prompt, without_dashes
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item
from perceptron_tui.tui.widgets.prose import Verbatim

_MOST_TABLE_ROWS = 12
_REQUEST = re.compile(r"(?:(?P<runs>\d{1,9})\b(?! *folds) *)?(?:(?P<folds>\d{1,9}) *folds\b)?(?P<vary>.*)")


class SweepResults(Menu):
    keys = "↑↓ move   Enter opens that run   Esc close"

    def __init__(self, session: Session, sweep: Sweep) -> None:
        self._sweep = sweep
        self._batches: list[Batch] = []
        items = []
        for batch in sweep.batches:
            for rank, value, trial in batch.landmarks()[: None if batch.is_random else 1]:
                label = f"{_setting(batch)}{f', {rank}' * batch.is_random}: {value}"
                items.append(Item(label.strip(" ,:"), partial(self._reopen, batch, trial), trial.name))
                self._batches.append(batch)
        super().__init__(session, "Sweep", items)
        self._table = aligned(sweep.table(), left=len(sweep.options))

    def _reopen(self, batch: Batch, trial: Trial) -> None:
        self.session.open(self._sweep.reopened(batch, trial))

    def above(self) -> list[Span]:
        """A table too long for the window shows the part around the highlighted run."""
        heading, *rows = self._table
        most = max(min(self.app.size.height - 20, _MOST_TABLE_ROWS), 1)
        first = max(min(self._sweep.batches.index(self._batch) - most // 2, len(rows) - most), 0)
        return [(Verbatim(heading), Ink.MUTED), *((Verbatim(row), Ink.TEXT) for row in rows[first : first + most])]

    @property
    def _batch(self) -> Batch:
        return self._batches[self.list.highlighted or 0]

    def below(self, item: Item | None) -> list[Span]:
        batch = self._batch
        if not batch.is_random:
            return [(f"{_setting(batch)}: {NOT_RANDOM}".strip(": "), Ink.CHANGED)]
        width, height = self.app.size
        bars = histogram(batch, min(width, WIDTH) - 4, 7 if height < 32 else 11)
        title = f"Runs by {batch.measure().title}, {_setting(batch)}".strip(", ")
        return [(title, Ink.MUTED), *((Verbatim(line), Ink.POSITIVE) for line in bars)]


def _setting(batch: Batch) -> str:
    return without_dashes(as_arguments(batch.changes))


def ask_for_sweep(session: Session) -> None:
    def submit(text: str) -> None:
        if (found := _REQUEST.fullmatch(text.strip())) is None or not (found["runs"] or found["folds"]):
            raise InputError(
                "Give runs or folds, and if you like options to vary: 100 rate=0.1,1 or 5 folds rate=0.1,1"
            )
        runs, folds = (int(count) if count else None for count in (found["runs"], found["folds"]))
        sweep = Sweep(session.experiment, runs, re.sub(r"\s*([=,])\s*", r"\1", found["vary"]).split(), folds)
        show_results = partial(session.background.soon, partial(SweepResults, session, sweep))
        session.playback.start(Job("sweeping", sweep.work(), show_results))

    require_rows(session.experiment.dataset)
    session.playback.require_no_chore()
    session.playback.pause()
    session.ask(Prompt("Runs or 5 folds, then any OPTION=A,B to vary:", submit, "100"))
