"""A sweep from inside the app."""

import re
from functools import partial

from perceptron_tui.analysis.sweep import NOT_RANDOM, Batch, Sweep
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.steps import require_rows
from perceptron_tui.notation import aligned, counted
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


class SweepResults(Menu):
    keys = "↑↓ move   Enter opens that run   Esc close"

    def __init__(self, session: Session, sweep: Sweep) -> None:
        self._sweep = sweep
        self._batches: list[Batch] = []
        items = []
        for batch in sweep.batches:
            for word, trial in list(batch.landmarks().items())[: None if batch.is_random else 1]:
                label = f"{_setting(batch)}{f', {word}' * batch.is_random}: {counted(trial.updates, batch.update_noun)}"
                reopen = partial(self._reopen, {**batch.changes, "seed": trial.seed})
                items.append(Item(label.strip(" ,:"), reopen, f"seed {trial.seed}"))
                self._batches.append(batch)
        super().__init__(session, "Sweep", items)
        self._table = aligned(sweep.table(), left=len(sweep.options))

    def _reopen(self, changes: dict[str, object]) -> None:
        self.session.open(self._sweep.base.changed(changes))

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
        bars = histogram([trial.updates for trial in batch.trials], min(width, WIDTH) - 4, 7 if height < 32 else 11)
        title = f"Runs by number of {batch.update_noun}s, {_setting(batch)}".strip(", ")
        return [(title, Ink.MUTED), *((Verbatim(line), Ink.POSITIVE) for line in bars)]


def _setting(batch: Batch) -> str:
    return without_dashes(as_arguments(batch.changes))


def ask_for_sweep(session: Session) -> None:
    def submit(text: str) -> None:
        runs, _, vary = text.strip().partition(" ")
        if not runs.isdecimal() or len(runs) > 9:
            raise InputError("Give a number of runs, and if you like options to vary: 100 rate=0.1,1")
        sweep = Sweep(session.experiment, int(runs), re.sub(r"\s*([=,])\s*", r"\1", vary).split())
        show_results = partial(session.background.soon, partial(SweepResults, session, sweep))
        session.playback.start(Job("sweeping", sweep.work(), show_results))

    require_rows(session.experiment.dataset)
    session.playback.require_no_chore()
    session.playback.pause()
    session.ask(Prompt("Runs, then any OPTION=A,B to vary:", submit, "100"))
