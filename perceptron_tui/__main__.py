"""Where the command starts."""

import gc
import os
import signal
import sys
from types import ModuleType


def main() -> None:
    # An interrupted import ends in a traceback, and numpy even turns it into an ImportError.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    # Importing makes many objects and no garbage, so looking for some would only slow the start.
    gc.disable()
    from perceptron_tui.cli import main as command_line

    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGINT, usual)
    _skip_plotext_manual()
    command_line.main()


def _skip_plotext_manual() -> None:
    """On import plotext composes its own manual, which takes an eighth of the app's start and is never shown."""
    stand_in = ModuleType("plotext._doc.doc")
    stand_in.__dict__["docs"] = None
    sys.modules.setdefault(stand_in.__name__, stand_in)


if __name__ == "__main__":
    main()
