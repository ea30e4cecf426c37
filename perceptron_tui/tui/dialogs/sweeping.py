"""A sweep from inside the app."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from perceptron_tui.analysis.sweep import NOT_RANDOM, Batch, Sweep
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.steps import require_rows
from perceptron_tui.notation import aligned, counted
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.histogram import histogram
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.menu import Item, Menu
from perceptron_tui.tui.playback import Job
from perceptron_tui.tui.prompt import Prompt, without_dashes

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session


class SweepResults(Menu):
    width = 78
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

    def above(self, grid: Grid) -> list[Span]:
        return [(line, Ink.TEXT if index else Ink.MUTED) for index, line in enumerate(self._table)]

    def below(self, grid: Grid, item: Item | None) -> list[Span]:
        batch = self._batches[self.scroll.index]
        if not batch.is_random:
            return [(line, Ink.CHANGED) for line in grid.wrap(f"{_setting(batch)}: {NOT_RANDOM}".strip(": "))]
        bars = histogram([trial.updates for trial in batch.trials], grid.width, 7 if grid.height < 28 else 11)
        title = f"Runs by number of {batch.update_noun}s, {_setting(batch)}".strip(", ")
        return [(title, Ink.MUTED), *((line, Ink.POSITIVE) for line in bars)]


def _setting(batch: Batch) -> str:
    return without_dashes(as_arguments(batch.changes))


def ask_for_sweep(session: Session) -> None:
    def submit(text: str) -> None:
        runs, _, vary = text.strip().partition(" ")
        if not runs.isdecimal() or len(runs) > 9:
            raise InputError("Give a number of runs, and if you like options to vary: 100 rate=0.1,1")
        sweep = Sweep(session.experiment, int(runs), re.sub(r"\s*([=,])\s*", r"\1", vary).split())
        session.playback.start(Job("sweeping", sweep.work(), lambda: session.show_dialog(SweepResults(session, sweep))))

    require_rows(session.experiment.dataset)
    session.playback.require_no_chore()
    session.playback.pause()
    session.prompt = Prompt("Runs, then any OPTION=A,B to vary:", submit, "100")
