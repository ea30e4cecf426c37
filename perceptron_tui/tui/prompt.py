"""A value being typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink

_LONGEST = 20_000


def starts_a_number(key: str) -> bool:
    return key in tuple("0123456789.,-+([\u2212")


def without_dashes(message: str) -> str:
    """In the app an option goes by its bare name."""
    return re.sub(r"(?<![^ (])--(?=[a-z])", "", message)


@dataclass
class Prompt:
    label: str
    submit: Callable[[str], object]
    """Raises InputError to reject the text, which then stays to be mended."""
    text: str = ""
    pane: str | None = None
    """The pane that shows it in place; otherwise it goes below the panes."""
    cancel: Callable[[], object] = lambda: None
    error: str = ""
    keeps_lines: bool = False
    """Whether a pasted line break means something, as between the rows of a matrix."""

    def __post_init__(self) -> None:
        self._cursor = len(self.text)
        self.select()

    def select(self) -> None:
        """Make the next character replace the text."""
        self._is_selected = bool(self.text)

    def insert(self, typed: str) -> None:
        if self._is_selected:
            self.text, self._cursor, self._is_selected = "", 0, False
        typed = typed[: _LONGEST - len(self.text)]
        self.text = self.text[: self._cursor] + typed + self.text[self._cursor :]
        self._cursor += len(typed)

    def paste(self, text: str) -> None:
        self.insert(("\n" if self.keeps_lines else " ").join(text.splitlines()))

    def press(self, key: str) -> None:
        if len(key) == 1 or key == "space":
            self.insert(key if len(key) == 1 else " ")
            return
        at = self._cursor
        places = {
            "left": max(at - 1, 0),
            "right": min(at + 1, len(self.text)),
            "home": 0,
            "end": len(self.text),
        }
        cuts = {"backspace": (places["left"], at), "delete": (at, places["right"]), "ctrl+u": (0, at)}
        if key not in places and key not in cuts:
            return
        self._is_selected = False
        start, end = cuts.get(key, (0, 0))
        self.text = self.text[:start] + self.text[end:]
        self._cursor = start if key in cuts else places.get(key, at)

    def draw(self, row: Grid) -> None:
        before, after = self.text[: self._cursor][-row.width :], self.text[self._cursor :]
        while before and row.measure(before) > row.width - 2:
            before = before[1:]
        x = row.text(0, 0, before, Ink.SELECTED if self._is_selected else Ink.STRONG)
        row.spans(x, 0, [(after[:1] or " ", Ink.SELECTED), (after[1 : row.width], Ink.STRONG)])
