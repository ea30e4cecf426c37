"""Runs the app as a process: starts it, and sees that it ends cleanly whatever happens."""

import os
import sys
import threading
from collections.abc import Callable

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.compiler import COMPILER
from perceptron_tui.tui.session import Session


def launch(experiment: Experiment, begin: Callable[[Session], object], is_ascii: bool) -> int:
    # Textual repaints on a timer of its own. At its usual 60 a second it would beat against ours and drop frames.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from perceptron_tui.tui.app import PerceptronApp

    # The default of 5 ms would let a busy background thread slow every frame.
    sys.setswitchinterval(0.0005)
    app = PerceptronApp(experiment, begin, is_ascii)
    session = app.session
    COMPILER.in_background = True
    COMPILER.tell = lambda hint: app.soon(lambda: session.say(hint))
    try:
        app.run()
    finally:
        session.playback.cancel_chore()
        session.sources.writer.finish()
    status = app.return_code or 0
    if any(thread.daemon for thread in threading.enumerate()):
        # Python's own shutdown can crash or hang under a thread that is still inside the solver or Numba.
        os._exit(status)
    return status
