"""Where the command starts."""

import os
import signal
import sys
from types import ModuleType

from perceptron_tui.garbage import kept_for_good


def main() -> None:
    # An interrupted import ends in a traceback, and numpy even turns it into an ImportError.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    # With every core inside one matrix product, the keys would wait; and so would others on a shared machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with kept_for_good():
        import perceptron_tui.cli.options  # noqa: F401 (every command needs it, and it loads numpy)
        from perceptron_tui.cli import main as command_line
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
