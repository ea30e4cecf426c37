"""Keys typed ahead over a slow link arrive in one burst. Each must find what the one before it has opened."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.worker import WorkType

# A key bubbles up to a binding, whose message bubbles up in turn, and leads to a request.
_PASSES = 3
_SECONDS_BETWEEN_CHECKS = 0.02
# Terminals with the kitty keyboard protocol report these on their own, before the key that they modify.
_MODIFIERS = frozenset(
    [f"{side}_{name}" for side in ("left", "right") for name in ("shift", "control", "alt", "super", "hyper", "meta")]
    + ["iso_level3_shift", "iso_level5_shift", "caps_lock", "num_lock", "scroll_lock"]
)


class InputOrder:
    """Hands Textual one event at a time, and waits until all that it set off has been handled."""

    def __init__(
        self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]], on_done: Callable[[], object]
    ) -> None:
        self._app, self._deliver, self._on_done = app, deliver, on_done
        self._waiting: deque[events.Event] = deque()
        self._has_started = asyncio.Event()
        self._is_busy = False

    def start(self) -> None:
        """Keys that come before the first screen is ready wait for this."""
        self._has_started.set()
        self._work()

    @property
    def is_at_rest(self) -> bool:
        return self._has_started.is_set() and not self._is_busy

    def add(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key.rpartition("+")[2] in _MODIFIERS:
            return
        if isinstance(event, events.MouseMove) and self._waiting and isinstance(self._waiting[-1], events.MouseMove):
            self._waiting.pop()
        self._waiting.append(event)
        self._work()

    def _work(self) -> None:
        if not self._is_busy:
            self._is_busy = True
            work: WorkType[None] = self._work_through
            self._app.run_worker(work)

    async def _work_through(self) -> None:
        await self._has_started.wait()
        await self._settle(passes=1)
        while self._waiting and self._app.is_running:
            event = self._waiting.popleft()
            if not (isinstance(event, events.Key) and event.is_printable):
                await self._finish_search()
            await self._deliver(event)
            await self._settle(self._under(event))
        self._is_busy = False
        self._on_done()

    def _under(self, event: events.Event) -> DOMNode | None:
        if not isinstance(event, events.MouseEvent):
            return None
        return next((widget for widget, _ in self._app.screen.get_widgets_at(event.screen_x, event.screen_y)), None)

    async def _finish_search(self) -> None:
        """Textual's palette searches in a worker, and Enter must not overtake that."""
        while searches := [
            each for each in self._app.workers if each.node is self._app.screen and not each.is_finished
        ]:
            await asyncio.gather(*(each.wait() for each in searches), return_exceptions=True)
            await self._settle()

    async def _settle(self, start: DOMNode | None = None, passes: int = _PASSES) -> None:
        app, calm_passes = self._app, 0
        while calm_passes < passes and app.is_running and app.screen_stack:
            before = app.screen, app.focused
            for node in (start or app.focused or app.screen).ancestors_with_self:
                await _caught_up(node)
            is_same = bool(app.screen_stack) and before == (app.screen, app.focused)
            calm_passes = calm_passes + 1 if is_same else 0
            start = start if is_same else None


async def _caught_up(node: DOMNode) -> None:
    """Wait until the node has handled what is in its queue now, or has closed."""
    reached = asyncio.Event()
    is_queued = node.call_later(reached.set)
    while is_queued and node.is_running and not reached.is_set():
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_BETWEEN_CHECKS):
                await reached.wait()
