"""The one timer: it trains for a moment, draws if it is time to, and sleeps while nothing moves."""

import asyncio
from collections.abc import Callable
from time import monotonic

from textual.message import Message

from perceptron_tui.errors import InputError
from perceptron_tui.tui.main_screen import MainScreen
from perceptron_tui.tui.state import touring
from perceptron_tui.tui.terminal.pacing import Pacing


class Tick(Message):
    pass


class Clock:
    def __init__(self, main: MainScreen, pacing: Pacing, follow: Callable[[], None]) -> None:
        """`follow` is called when training has changed more than the position."""
        self._main, self._session, self._pacing, self._follow = main, main.session, pacing, follow
        self._alarm: asyncio.TimerHandle | None = None
        self._has_changed, self._has_moved, self._shows_play = True, False, False

    def note_change(self) -> None:
        self._has_changed = True
        self.wake()

    def wake(self, seconds: float = 0) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later(max(seconds, 0), self._main.app.post_message, Tick())

    def tick(self) -> None:
        self.train()
        now, playback = monotonic(), self._session.playback
        # The frame that shows a pause goes out at once. Only a frame of play can earn another such.
        is_urgent = self._shows_play and not playback.is_moving
        if self._needs_frame and self._pacing.allows_frame(now, is_urgent):
            self.draw()
            self._pacing.note_frame(now, playback.is_playing, playback.is_flat_out)
        self._session.keep_up()
        waits = [playback.next_turn(), self._pacing.seconds_to_wait() if self._needs_frame else None]
        if known := [wait for wait in waits if wait is not None]:
            self.wake(min(known))

    def train(self) -> None:
        before = self._activity()
        try:
            if self._session.tick():
                self._has_moved = True
                touring.watch(self._session)
        except InputError as problem:
            self._session.complain(str(problem))
            self._has_changed = True
        if before != self._activity():
            self._follow()

    def _activity(self) -> object:
        session = self._session
        return session.playback.is_moving, session.playback.chore, session.mode, session.panes.focus

    @property
    def _needs_frame(self) -> bool:
        is_moving = self._main.is_active and (self._has_moved or self._main.needs_frame)
        return self._has_changed or is_moving or self._pacing.is_holding

    def draw(self) -> None:
        """Behind a dialog the panes wait for the run to stop, since each change there repaints the whole screen."""
        self._shows_play = self._session.playback.is_moving
        if self._main.is_active or not self._shows_play:
            self._main.show(self._has_changed, self._has_moved, self._pacing.bytes_allowed(self._shows_play))
        self._has_changed = self._has_moved = False
        self._pacing.release()
