"""Where the command starts."""

import os
import signal


def main() -> None:
    # An interrupted import ends in a traceback, and numpy even turns it into an ImportError.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from perceptron_tui.cli import main as command_line

    signal.signal(signal.SIGINT, usual)
    command_line.main()


if __name__ == "__main__":
    main()
