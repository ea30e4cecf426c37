"""What the session and the panes ask of any mode."""

from typing import NamedTuple

from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.plotting.data_scene import Overlay
from perceptron_tui.plotting.geometry import Axis
from perceptron_tui.plotting.grid import Span
from perceptron_tui.teaching.lessons import Hidden

Working = tuple[str, list[Span]]
"""A title, and the lines under it."""


class Sheet(NamedTuple):
    """The data plot as it is on screen: its limits, and its size in cells."""

    x: Axis
    y: Axis
    width: int
    height: int


class Mode:
    takes_arrows = False

    def begin(self) -> None:
        """Called once the mode is the session's."""

    def follow(self) -> None:
        """Called when the run has been changed under it."""

    def move(self, sheet: Sheet, across: int, up: int) -> None:
        """An arrow key on the plot."""

    def hint(self) -> str:
        return ""

    def working(self, digits: int, most: int) -> Working | None:
        """What to show in place of the step's arithmetic."""
        return None

    def decorate(self, overlay: Overlay) -> Overlay:
        return overlay

    @property
    def upcoming(self) -> AnyStep | None:
        return None

    @property
    def hidden(self) -> frozenset[Hidden]:
        return frozenset()
