"""Where the command starts."""

import gc
import os
import signal


def main() -> None:
    # An interrupted import ends in a traceback, and numpy even turns it into an ImportError.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    # Importing makes many objects and no garbage, so looking for some would only slow the start.
    gc.disable()
    from perceptron_tui.cli import main as command_line

    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGINT, usual)
    command_line.main()


if __name__ == "__main__":
    main()
