"""Edited points, written to the state folder after every edit so that nothing can lose them."""

import os
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.saved import saved_text
from perceptron_tui.files.state_folder import state_folder, write_private

_STAMP = "%Y%m%d-%H%M%S"
_FILE_NAME = re.compile(r"points-(\d{8}-\d{6})-[0-9a-f]+-(.*)\.json")


class Draft(NamedTuple):
    path: Path
    name: str
    started: datetime


def find_drafts() -> list[Draft]:
    """Newest first."""
    drafts = []
    for path in state_folder().glob("points-*.json"):
        if found := _FILE_NAME.fullmatch(path.name):
            try:
                drafts.append(Draft(path, found[2], datetime.strptime(found[1], _STAMP)))
            except ValueError:
                continue
    return sorted(drafts, key=lambda draft: draft.started, reverse=True)


def new_draft_name(data_name: str) -> str:
    """Every spell of editing has a file of its own, so two running copies never share one."""
    label = re.sub(r"[^A-Za-z0-9._-]+", "_", data_name)[:40]
    return f"points-{datetime.now().strftime(_STAMP)}-{os.urandom(4).hex()}-{label}.json"


class DraftWriter:
    """Writes on a thread of its own, so that a large table or a slow disk delays no key."""

    def __init__(self, on_written: Callable[[InputError | None], object]) -> None:
        self._on_written = on_written
        self._pool = ThreadPoolExecutor(1)
        self._waiting: dict[str, Future[None]] = {}

    def keep(self, name: str, experiment: Experiment, position: int) -> None:
        if name in self._waiting:
            self._waiting[name].cancel()
        self._waiting[name] = self._pool.submit(self._write, name, experiment, position)

    def _write(self, name: str, experiment: Experiment, position: int) -> None:
        try:
            write_private(name, saved_text(experiment, position, None))
        except InputError as failure:
            self._on_written(failure)
        else:
            self._on_written(None)

    def finish(self) -> None:
        """Wait until all is on disk."""
        self._pool.submit(lambda: None).result()
