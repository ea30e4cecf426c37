"""When the next frame may go out, and how many bytes of it."""

import math
from contextlib import ExitStack
from time import monotonic
from typing import Any

from textual.app import App

from perceptron_tui.tui.terminal.driver import can_write
from perceptron_tui.tui.terminal.link import Link

_FRAME_SECONDS = 1 / 62
# When training runs flat out, each frame is paid for in steps.
_FLAT_OUT_FRAME_SECONDS = 1 / 20
_BLOCKED_SECONDS = 0.1
_SMALLEST_PART = 1500


class Pacing:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self.link = Link()
        self.is_blocked = False
        """Whether a frame is waiting for the terminal to catch up."""
        self._hold: ExitStack | None = None
        self._due = 0.0
        self._asked_at_byte = 0

    @property
    def is_holding(self) -> bool:
        return self._hold is not None

    def hold(self) -> None:
        """Widgets repaint when they like, but not while an update is being batched."""
        if self._hold is None:
            self._hold = ExitStack()
            self._hold.enter_context(self._app.batch_update())

    def release(self) -> None:
        if self._hold is not None:
            self._hold.close()
            self._hold = None
            for screen in self._app.screen_stack:
                screen.check_idle()

    def allows_frame(self, now: float, is_urgent: bool) -> bool:
        self.is_blocked = False
        if now < self._due and not is_urgent:
            return False
        if self._app.is_headless or (
            (is_urgent or self.link.has_room(now)) and (self.link.has_answered or can_write())
        ):
            return True
        self.is_blocked = True
        if self.link.needs_probe(now):
            self._send(self.link.query(now))
        return False

    def seconds_to_wait(self) -> float:
        return _BLOCKED_SECONDS if self.is_blocked else self._due - monotonic()

    def bytes_allowed(self, is_moving: bool) -> float:
        """During play on a slow link a large frame goes out in parts, so that a pause need not queue behind it."""
        return max(self.link.spare_bytes(monotonic()), _SMALLEST_PART) if is_moving else math.inf

    def note_frame(self, began: float, is_playing: bool, is_flat_out: bool) -> None:
        """On very large data a frame is slow, and must still leave most of the time for training."""
        interval = _FLAT_OUT_FRAME_SECONDS if is_flat_out else _FRAME_SECONDS
        rest = (monotonic() - began) * (4 if is_flat_out else 1.5 if is_playing else 0)
        self._due = max(min(self._due, began) + interval, began + max(interval / 2, rest))

    def note_painting(self) -> None:
        """Follow what was just written with a query, whose answer says that it has arrived."""
        if self.is_holding:
            self._app.screen.refresh()  # Textual throws away what it lays out during a batch
        if self.link.written > self._asked_at_byte and self._app.is_running and not self._app.is_headless:
            self._send(self.link.query(monotonic()))
            self._asked_at_byte = self.link.written

    def _send(self, text: str) -> None:
        # Textual has no public way to write to the terminal.
        if self._app._driver is not None and text:
            self._app._driver.write(text)
