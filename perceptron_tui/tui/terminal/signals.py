"""Ending cleanly when a signal comes, or when the terminal is gone."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType

_SECONDS_TO_LEAVE = 5.0


def can_suspend() -> bool:
    return sys.platform != "win32"


def watch_for_the_end(ask_to_leave: Callable[[int], object], end_process: Callable[[int], None]) -> None:
    """Both are given the exit status."""

    def on_signal(number: int, _frame: FrameType | None) -> None:
        """Textual would wait for ever on a terminal that is gone or stuck, so it gets a deadline."""
        _after(0, partial(ask_to_leave, 128 + number))
        _after(_SECONDS_TO_LEAVE if os.isatty(2) else 0, partial(end_process, 128 + number))

    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    # Textual's output thread dies of a vanished terminal, even if no signal says so.
    report = threading.excepthook
    threading.excepthook = lambda failure: report(failure) if os.isatty(2) else end_process(1)


def _after(seconds: float, action: Callable[[], object]) -> None:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
