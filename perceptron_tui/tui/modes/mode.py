"""What all modes share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from perceptron_tui.plotting.data_scene import Overlay
from perceptron_tui.plotting.grid import Span
from perceptron_tui.tui.command import Command
from perceptron_tui.tui.panes.pane import Click

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

Working = tuple[str, list[Span]]
LEAVE = Command(("escape",), "Leave this mode", lambda session: session.enter(None), "done")


class Mode:
    title = ""

    def __init__(self, session: Session) -> None:
        self.session = session

    def begin(self) -> None:
        """Called once the mode is the session's."""

    def commands(self) -> list[Command]:
        return [LEAVE]

    def press(self, key: str) -> bool:
        """Take a key, such as an arrow, before the plot does."""
        return False

    def click(self, click: Click) -> None:
        """The mouse, in cells of the plot area."""

    def hover(self, click: Click) -> bool:
        """Whether moving the mouse changed anything."""
        return False

    def hint(self) -> str:
        return ""

    def working(self, digits: int, most: int) -> Working | None:
        """A title and lines to show in place of the step's arithmetic."""
        return None

    def decorate(self, overlay: Overlay) -> Overlay:
        return overlay

    @property
    def has_more_to_ask(self) -> bool:
        """Whether a typed number is an answer to it."""
        return False

    @property
    def conceals(self) -> bool:
        return False


def toggle(kind: type[Mode], session: Session) -> None:
    session.enter(None if isinstance(session.mode, kind) else kind(session))
