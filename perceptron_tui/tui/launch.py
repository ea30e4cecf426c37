"""Runs the app as a process: starts it, and sees that it ends cleanly whatever happens."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from perceptron_tui.experiment import Experiment
from perceptron_tui.garbage import kept_for_good
from perceptron_tui.learning.speed.compiler import Compiler, using
from perceptron_tui.plotting.palette import Look
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.terminal.signals import watch_for_the_end


def launch(experiment: Experiment, begin: Callable[[Session], object], is_ascii: bool) -> int:
    # Textual reads these as it is imported. It repaints on a timer, which at 60 a second would beat against ours.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # The palette chooses colours that the terminal has, and Textual must pass them on as they are.
    colour_system = os.environ.get("TEXTUAL_COLOR_SYSTEM", "auto")
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    has_no_colour = bool(os.environ.pop("NO_COLOR", ""))
    with kept_for_good():
        from perceptron_tui.tui.app import PerceptronApp
        from perceptron_tui.tui.terminal.colours import declared_colours

    # The default of 5 ms would let a busy background thread slow every frame.
    sys.setswitchinterval(0.0005)
    look = Look(colours=0 if has_no_colour else declared_colours(colour_system), is_ascii=is_ascii)
    app = PerceptronApp(experiment, begin, look)
    session, soon = app.session, app.session.background.soon

    def put_work_away() -> None:
        with suppress(ValueError):  # the main thread may be inside the chore
            session.playback.cancel_chore()
        session.edits.writer.finish()

    def end_process(status: int) -> None:
        put_work_away()
        # Python's own shutdown can crash or hang under a thread that is still inside the solver or Numba.
        os._exit(status)

    watch_for_the_end(lambda status: soon(partial(app.exit, return_code=status)), end_process)
    compiler = Compiler(
        in_background=True, tell=lambda hint: soon(partial(session.say, hint)), while_loading=kept_for_good
    )
    try:
        with using(compiler):
            app.run()
    finally:
        put_work_away()
    if any(thread.daemon for thread in threading.enumerate()):
        end_process(app.return_code or 0)
    return app.return_code or 0
