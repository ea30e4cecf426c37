"""Runs the app as a process: starts it, and sees that it ends cleanly whatever happens."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.speed.compiler import Compiler, using
from perceptron_tui.tui.session import Session

_SECONDS_TO_LEAVE = 5.0


def launch(experiment: Experiment, begin: Callable[[Session], object], is_ascii: bool) -> int:
    # Textual repaints on a timer of its own. At its usual 60 a second it would beat against ours.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]  # its specification counts an empty one as unset, but Textual does not
    gc.disable()  # as in __main__
    from perceptron_tui.tui.app import PerceptronApp

    gc.freeze()
    gc.enable()

    # The default of 5 ms would let a busy background thread slow every frame.
    sys.setswitchinterval(0.0005)
    app = PerceptronApp(experiment, begin, is_ascii)
    session = app.session
    compiler = Compiler(in_background=True, tell=lambda hint: app.soon(lambda: session.say(hint)))

    def end_process(status: int) -> None:
        with suppress(ValueError):  # the main thread may be inside the chore
            session.playback.cancel_chore()
        session.sources.writer.finish()
        # Python's own shutdown can crash or hang under a thread that is still inside the solver or Numba.
        os._exit(status)

    def on_signal(number: int, _frame: FrameType | None) -> None:
        """Textual would wait for ever on a terminal that is gone or stuck, so it gets a deadline."""
        _after(0, partial(app.soon, partial(app.exit, return_code=128 + number)))
        _after(_SECONDS_TO_LEAVE * os.isatty(2), partial(end_process, 128 + number))

    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    # Textual's output thread dies of a vanished terminal, even if no signal says so.
    report = threading.excepthook
    threading.excepthook = lambda failure: report(failure) if os.isatty(2) else end_process(1)
    try:
        with using(compiler):
            app.run()
    finally:
        session.playback.cancel_chore()
        session.sources.writer.finish()
    if any(thread.daemon for thread in threading.enumerate()):
        end_process(app.return_code or 0)
    return app.return_code or 0


def _after(seconds: float, action: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
