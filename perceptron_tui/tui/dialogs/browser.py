"""Choosing a file, with a look at its first lines."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from perceptron_tui.data.document import decode
from perceptron_tui.errors import InputError
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.menu import Item, Menu
from perceptron_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_PREVIEW_LINES = 5
_PREVIEW_BYTES = 4096


class Browser(Menu):
    width = 76
    is_tall = True
    keys = "type a name or a path   ↑↓ move   Enter open   Esc close"

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Open a table or a saved experiment")
        self._listed: tuple[Path, list[tuple[bool, str]]] | None = None
        self._enter(Path(os.curdir))

    def _enter(self, folder: Path) -> None:
        self._folder, self.query, self.scroll.index = folder, Prompt("name: ", str), 0

    def _typed(self) -> tuple[Path, str]:
        """The folder that the typed text leads to, and the start of a name in it."""
        folder, name = os.path.split(os.path.expanduser(self.query.text.strip("'\" ") if self.query else ""))
        return Path(os.path.normpath(self._folder / folder)), name

    def _entries(self, folder: Path) -> list[tuple[bool, str]]:
        if self._listed is None or self._listed[0] != folder:
            try:
                with os.scandir(folder) as entries:
                    found = [(not os.path.isdir(entry), entry.name) for entry in entries]
            except (OSError, ValueError):
                found = []
            self._listed = folder, sorted(found, key=lambda entry: (entry[0], entry[1].casefold()))
        return self._listed[1]

    def items(self) -> Sequence[Item]:
        folder, typed = self._typed()
        entries = [
            (is_file, name)
            for is_file, name in [(False, os.pardir), *self._entries(folder)]
            if typed.casefold() in name.casefold() and (name[0] != "." or typed[:1] == "." or name == os.pardir)
        ]
        return [
            Item(name, partial(self._open, folder / name), detail=str(folder / name))
            if is_file
            else Item(f"{name}/", partial(self._enter, folder / name), stays_open=True)
            for is_file, name in sorted(entries, key=lambda entry: entry[1] != typed)
        ]

    def _open(self, path: Path) -> None:
        self.session.sources.open_file(os.path.join(os.curdir, path) if len(path.parts) == 1 else str(path))

    def above(self, grid: Grid) -> list[Span]:
        folder = os.path.abspath(self._typed()[0])
        return [(folder if len(folder) <= grid.width else "…" + folder[3 - grid.width :], Ink.MUTED)]

    def below(self, grid: Grid, item: Item | None) -> list[Span]:
        lines = ["Nothing here has that name."] if item is None else _preview(item.detail) if item.detail else []
        return [(line, Ink.MUTED) for line in [*lines, *[""] * _PREVIEW_LINES][:_PREVIEW_LINES]]


def _preview(path: str) -> list[str]:
    if not os.path.isfile(path):
        return []
    try:
        with open(path, "rb") as file:
            head = file.read(_PREVIEW_BYTES)
        if head.startswith((b"PK", b"\xd0\xcf", b"\x1f\x8b", b"\x93NUMPY")):
            return ["Not plain text. Enter shows its columns."]
        return [line[:200].expandtabs() for line in decode("", head).splitlines()[:_PREVIEW_LINES]]
    except (OSError, InputError):
        return ["No preview."]


def browse(session: Session) -> None:
    session.show_dialog(Browser(session))
