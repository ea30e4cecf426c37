"""Which panes a frame draws, and sending a large frame in parts."""

from collections import deque
from collections.abc import Sequence
from time import monotonic

from perceptron_tui.tui.widgets.canvas import Canvas
from perceptron_tui.tui.widgets.pane import Pane

# Nobody reads text that changes faster than this, and it is most of a frame's cost.
_TEXT_SECONDS = 0.11
_FLAT_OUT_REST = 25
"""When training runs flat out, text waits this many times as long as it took to draw."""


class Frames:
    def __init__(self, live: Sequence[Pane], text: Sequence[Pane]) -> None:
        """Each in the order of sending. The live panes are in every frame."""
        self._live, self._text = live, text
        self._unsent: deque[Pane] = deque()
        self._is_text_stale = False
        self._text_due = 0.0

    @property
    def owes_more(self) -> bool:
        return bool(self._unsent) or self._is_text_stale

    def show_all(self, most_bytes: float, is_flat_out: bool) -> None:
        began = monotonic()
        self._begin([*self._live, *self._text], most_bytes)
        self._is_text_stale = False
        rest = _FLAT_OUT_REST * (monotonic() - began) if is_flat_out else 0
        self._text_due = began + max(_TEXT_SECONDS, rest)

    def show_motion(self, has_moved: bool, most_bytes: float, is_flat_out: bool) -> None:
        """For when at most the position has changed. A frame that is partly sent is finished first."""
        self._is_text_stale |= has_moved
        if self._unsent:
            self._resume(most_bytes)
        elif self._is_text_stale and monotonic() >= self._text_due:
            self.show_all(most_bytes, is_flat_out)
        else:
            self._begin(self._live, most_bytes)

    def _begin(self, panes: Sequence[Pane], most_bytes: float) -> None:
        self._unsent = deque(pane for pane in panes if pane.display)
        self._send(most_bytes)

    def _resume(self, most_bytes: float) -> None:
        if canvas := self._partly_sent():
            most_bytes -= canvas.catch_up(most_bytes)
            if canvas.is_behind:
                return
            self._unsent.popleft()
        self._send(most_bytes)

    def _send(self, most_bytes: float) -> None:
        while self._unsent and most_bytes > 0:
            most_bytes -= self._unsent[0].show(most_bytes)
            if self._partly_sent():
                return
            self._unsent.popleft()

    def _partly_sent(self) -> Canvas | None:
        pane = self._unsent[0]
        return pane if isinstance(pane, Canvas) and pane.is_behind else None
