"""Something that a key, the footer, the help and the palette can all set off."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

ARROWS = {
    "left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1),
    "h": (-1, 0), "l": (1, 0), "k": (0, 1), "j": (0, -1),
}  # fmt: skip


class Command(NamedTuple):
    keys: tuple[str, ...]
    """The first is the one shown."""
    help: str
    run: Callable[[Session], object]
    label: str = ""
    """Its name in the footer, if it has a place there."""


def find(commands: Iterable[Command], key: str) -> Command | None:
    return next((command for command in commands if key in command.keys), None)
