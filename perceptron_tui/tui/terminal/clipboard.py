"""Copying from inside tmux."""

import subprocess
from contextlib import suppress


def copy_through_tmux(text: str) -> None:
    """By default tmux drops a program's request to copy, but passes its own on to the terminal."""
    with suppress(OSError, subprocess.SubprocessError):
        subprocess.run(["tmux", "load-buffer", "-w", "-"], input=text.encode(), capture_output=True, timeout=5)
