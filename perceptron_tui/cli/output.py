"""Writing to a terminal or a pipe."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TextIO

from perceptron_tui.notation import to_ascii

_SECONDS_BEFORE_BAR = 1.0


def spell_out_symbols() -> None:
    """Where the output's encoding lacks a character such as η, write its ASCII stand-in."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return to_ascii(error.object[error.start : error.end]), error.end

    codecs.register_error("stand-in", stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def say(lines: Iterable[str], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    stream.writelines(line + "\n" for line in lines)
    stream.flush()


def say_json(record: object) -> None:
    say([json.dumps(record, allow_nan=False)])


@contextmanager
def progress(title: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to report the share done. A bar appears only on a terminal, and only after a second."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    due = monotonic() + _SECONDS_BEFORE_BAR
    with ExitStack() as stack:
        bar = None

        def report(share: float) -> None:
            nonlocal bar, due
            if monotonic() < due:
                return
            due = monotonic() + 0.1
            if bar is None:
                from rich.console import Console
                from rich.progress import Progress

                console = Console(stderr=True)
                bar = stack.enter_context(Progress(console=console, transient=True, redirect_stdout=False))
                bar.add_task(title, total=1)
            bar.update(bar.task_ids[0], completed=share)

        yield report
