"""The Textual app: a switchboard between the terminal and the screen, with the one timer."""

import asyncio
import math
import os
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.message import Message

from perceptron_tui.experiment import Experiment
from perceptron_tui.files.state_folder import recall
from perceptron_tui.plotting.palette import THEMES, Look
from perceptron_tui.tui.driver import can_write, metered
from perceptron_tui.tui.link import Link
from perceptron_tui.tui.panes.pane import Click
from perceptron_tui.tui.screen import Screen
from perceptron_tui.tui.session import Session
from perceptron_tui.tui.tiles import Tiles

T = TypeVar("T")
_FRAME_SECONDS = 1 / 62
# When training runs flat out, each frame is paid for in steps.
_FLAT_OUT_FRAME_SECONDS = 1 / 30
_BLOCKED_SECONDS = 0.1
_SMALLEST_PART = 1500
_COLOURS = {"truecolor": 2**24, "256": 256, "standard": 16, "windows": 16}
_MOUSE = {
    events.MouseDown: "press",
    events.MouseUp: "release",
    events.MouseMove: "move",
    events.MouseScrollUp: "up",
    events.MouseScrollDown: "down",
}


@dataclass
class Errand(Message):
    action: Callable[[], object]


class Tick(Message):
    pass


class PerceptronApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "perceptron-tui"

    def __init__(self, experiment: Experiment, begin: Callable[[Session], object], is_ascii: bool = False) -> None:
        self.link = Link()
        super().__init__()
        theme = recall().get("theme")
        colours = 0 if self.no_color else _COLOURS.get(self.console.color_system or "", 16)
        self.session = Session(self, experiment, Look(theme if theme in THEMES else THEMES[0], colours, is_ascii))
        self.session.plot.glides = self.animation_level == "full"
        self.picture, self._tiles = Screen(self.session), Tiles()
        self._begin = begin
        self._alarm: asyncio.TimerHandle | None = None
        self._frame_due = 0.0
        self._is_held_back = False
        self._shows_play = False
        self._asked_at_byte = 0

    def get_driver_class(self) -> type[Driver]:
        return metered(super().get_driver_class(), self.link, lambda: self._is_held_back and self.post_message(Tick()))

    def compose(self) -> ComposeResult:
        self.picture.act(partial(self._begin, self.session))
        self._draw()
        yield from self._tiles.widgets

    def on_ready(self) -> None:
        self.on_tick()

    async def on_event(self, event: events.Event) -> None:
        """Input is acted on here, in order, so that keys typed ahead over a slow link find what they expect."""
        if isinstance(event, events.Key):
            is_character = event.is_printable and event.character and event.key != "space"
            self.picture.press(str(event.character) if is_character else event.key)
        elif isinstance(event, events.MouseEvent):
            if kind := _MOUSE.get(type(event)):
                self.picture.click(Click(event.screen_x, event.screen_y, kind, event.button))
        elif isinstance(event, events.Paste):
            self.picture.paste(event.text)
        elif isinstance(event, events.AppBlur | events.AppFocus):
            return
        else:
            await super().on_event(event)
            if not isinstance(event, events.Resize | Driver.SignalResume):
                return
            self.session.is_dirty = True
            self.screen.refresh()
        self._wake_in(0)

    def on_errand(self, errand: Errand) -> None:
        self.picture.act(errand.action)
        self._wake_in(0)

    def on_tick(self) -> None:
        """Train for a moment, draw if it is time to, and sleep while nothing moves."""
        self.picture.tick()
        self._is_held_back = False
        if self._needs_frame:
            self._offer_frame(monotonic())
        self.session.study.keep_up()
        waits = [self.session.playback.next_turn()]
        if self._needs_frame:
            waits.append(_BLOCKED_SECONDS if self._is_held_back else self._frame_due - monotonic())
        if known := [wait for wait in waits if wait is not None]:
            self._wake_in(min(known))

    def _offer_frame(self, now: float) -> None:
        playback = self.session.playback
        # The frame that shows a pause goes out at once. Only a frame of play can earn another such.
        is_urgent = self._shows_play and not playback.is_moving
        if now < self._frame_due and not is_urgent:
            return
        if self.is_headless or ((is_urgent or self.link.has_room(now)) and (self.link.has_answered or can_write())):
            interval = _FLAT_OUT_FRAME_SECONDS if playback.is_flat_out else _FRAME_SECONDS
            self._draw()
            # On very large data a frame is slow, and must still leave most of the time for training.
            rest = (monotonic() - now) * (4 if playback.is_flat_out else 1.5 * playback.is_playing)
            self._frame_due = max(min(self._frame_due, now) + interval, now + max(interval / 2, rest))
            return
        self._is_held_back = True
        if self.link.needs_probe(now):
            self._send(self.link.query(now))

    @property
    def _needs_frame(self) -> bool:
        return self.picture.needs_frame or self._tiles.is_behind

    def _draw(self) -> None:
        """During play on a slow link a large frame goes out in parts, so that a pause need not queue behind it."""
        self._shows_play = self.session.playback.is_moving
        is_finishing = self._tiles.is_behind and self._shows_play and not self.session.is_dirty
        grid = self.picture.grid if is_finishing else self.picture.draw(*self.size)
        most_bytes = max(self.link.spare_bytes(monotonic()), _SMALLEST_PART) if self._shows_play else math.inf
        self._tiles.show(grid, self.picture.places.get("plot"), most_bytes)

    def _wake_in(self, seconds: float) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later(max(seconds, 0), self.post_message, Tick())

    def post_display_hook(self) -> None:
        if self.link.written > self._asked_at_byte and self.is_running and not self.is_headless:
            self._send(self.link.query(monotonic()))
            self._asked_at_byte = self.link.written

    def _send(self, text: str) -> None:
        # Textual has no public way to write to the terminal.
        if self._driver is not None and text:
            self._driver.write(text)

    def in_background(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        def run() -> None:
            try:
                self.soon(partial(done, work()))
            except Exception as failure:
                self.soon(partial(_raise, failure))

        # A daemon, unlike Textual's workers, cannot hold up quitting.
        threading.Thread(target=copy_context().run, args=(run,), daemon=True, name="background").start()

    def soon(self, action: Callable[[], None]) -> None:
        if self.is_running:
            self.post_message(Errand(action))

    def leave(self) -> None:
        self.exit()

    def go_to_background(self) -> None:
        self.action_suspend_process()

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        if os.environ.get("TMUX"):
            self.in_background(partial(_copy_through_tmux, text), lambda _: None)

    def screen_as_svg(self) -> str:
        self.session.is_dirty = True
        self._draw()
        return self.export_screenshot(simplify=True)


def _copy_through_tmux(text: str) -> None:
    """By default tmux drops a program's request to copy, but passes its own on to the terminal."""
    with suppress(OSError, subprocess.SubprocessError):
        subprocess.run(["tmux", "load-buffer", "-w", "-"], input=text.encode(), capture_output=True, timeout=5)


def _raise(failure: Exception) -> None:
    raise failure
