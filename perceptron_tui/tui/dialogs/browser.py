"""Choosing a file, with a look at its first lines."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from rich.text import Text, TextType
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import DirectoryTree, Input

from perceptron_tui.data.document import decode
from perceptron_tui.errors import InputError
from perceptron_tui.notation import plain
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.dialog import Dialog
from perceptron_tui.tui.state import opening
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.prose import Prose, Verbatim
from perceptron_tui.tui.widgets.text_input import MOVES_WHILE_TYPING, TextInput

_MOST_NAMES = 1000
_PREVIEW_LINES = 5
_PREVIEW_BYTES = 4096


class Files(DirectoryTree, can_focus=False):
    """One folder, narrowed to the names that hold what has been typed."""

    ICON_FILE = "  "
    ICON_NODE = ICON_NODE_EXPANDED = "▸ "

    def __init__(self) -> None:
        super().__init__(os.curdir)
        self.show_root = self.show_guides = self.auto_expand = False
        self._wanted = ""

    async def show(self, folder: Path, wanted: str) -> None:
        """Waits for the listing, so that a key typed ahead finds it."""
        self._wanted = wanted.casefold()
        if self.root.data is not None:
            self.root.data.path = folder
        await self.reload_node(self.root)
        names = [node.data.path.name for node in self.root.children if node.data]
        if names:
            self.move_cursor_to_line(names.index(wanted) if wanted in names else 0)

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        shown = [path for path in paths if path.name[0] != "." or self._wanted.startswith(".")]
        if self.root.data is not None:
            shown.append(self.root.data.path / os.pardir)
        matching = [path for path in shown if self._wanted in path.name.casefold()]
        # The shortest names are the nearest to what was typed.
        return sorted(matching, key=lambda path: len(path.name))[:_MOST_NAMES]

    def process_label(self, label: TextType) -> Text:
        return Text(plain(str(label)))

    @property
    def name_at_cursor(self) -> str | None:
        node = self.cursor_node
        return node.data.path.name if node and node.data and node in self.root.children else None


class Browser(Dialog):
    AUTO_FOCUS = "TextInput"
    BINDINGS: ClassVar[list[BindingType]] = MOVES_WHILE_TYPING
    keys = "↑↓ move   Tab complete   Enter open   Esc close"

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Open a table or a saved experiment")
        self._typed, self._files = TextInput(is_path=True), Files()
        self._typed.placeholder = "Type a name or a path"
        self._where, self._preview = Prose("above"), Prose("below")
        self._opened_over = session.experiment

    def contents(self) -> ComposeResult:
        yield from (self._typed, self._where, self._files, self._preview)
        yield from super().contents()

    async def on_screen_resume(self) -> None:
        await self._list()

    def follow(self) -> None:
        """It closes once a file has opened. After an unreadable one it stays, with the reason."""
        super().follow()
        if self.session.experiment is not self._opened_over:
            self.action_close()

    def _folder_and_name(self) -> tuple[str, str]:
        return os.path.split(self._typed.value.strip("'\" "))

    async def _list(self) -> None:
        typed_folder, name = self._folder_and_name()
        folder = os.path.abspath(os.path.expanduser(typed_folder))
        await self._files.show(Path(folder), name)
        self._where.show(
            [(Verbatim(folder if len(folder) <= 72 else "…" + folder[-70:]), Ink.MUTED)], self.session.look
        )
        self._show_preview()

    def _chosen(self) -> str | None:
        name = self._files.name_at_cursor
        return None if name is None else os.path.join(self._folder_and_name()[0], name)

    def _show_preview(self) -> None:
        path = self._chosen()
        lines = ["Nothing here has that name."] if path is None else _preview(os.path.expanduser(path))
        self._preview.show([(Verbatim(line), Ink.MUTED) for line in lines], self.session.look)

    async def on_input_changed(self) -> None:
        await self._list()

    def action_move(self, by: int) -> None:
        if count := len(self._files.root.children):
            self._files.move_cursor_to_line(min(max(self._files.cursor_line + by, 0), count - 1))
            self._show_preview()

    @on(Input.Submitted)
    @on(DirectoryTree.FileSelected)
    @on(DirectoryTree.DirectorySelected)
    def _choose(self) -> None:
        self._show_preview()
        if (path := self._chosen()) is None:
            return
        if os.path.isdir(os.path.expanduser(path)):
            folder = os.path.normpath(path)
            self._typed.set_text("" if folder == os.curdir else os.path.join(folder, ""))
        else:
            # A bare name could be taken for a built-in set.
            request(
                self, opening.open_file, self.session, path if os.path.dirname(path) else os.path.join(os.curdir, path)
            )

    def action_close(self) -> None:
        request(self, self.session.stop_waiting)
        super().action_close()


def _preview(path: str) -> list[str]:
    if not os.path.isfile(path):
        return []
    try:
        with open(path, "rb") as file:
            head = file.read(_PREVIEW_BYTES)
        if head.startswith((b"PK", b"\xd0\xcf", b"\x1f\x8b", b"\x93NUMPY")):
            return ["Not plain text. Enter shows its columns."]
        return [line[:200].expandtabs() for line in decode("", head).splitlines()[:_PREVIEW_LINES]]
    except OSError, InputError:
        return ["No preview."]
