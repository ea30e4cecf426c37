"""Writing to a terminal or a pipe."""

import codecs
import errno
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TextIO

lazy from rich.console import Console
lazy from rich.progress import Progress

from perceptron_tui.notation import to_ascii

_SECONDS_BEFORE_BAR = 1.0


def prepare_streams() -> None:
    """See that no character is lost, whatever the encoding of the output."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives redirected output a code page, in which most names cannot be written.
            has_code_page = not stream.isatty() and codecs.lookup(stream.encoding).name.startswith("cp")
            stream.reconfigure(encoding="utf-8" if has_code_page else None, errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """η becomes eta. A letter with no stand-in is written as its code, so that names can still be told apart."""
    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end], errors="backslashreplace"), error.end


def is_closed_pipe(failure: OSError) -> bool:
    return isinstance(failure, BrokenPipeError) or (sys.platform == "win32" and failure.errno == errno.EINVAL)


def say(lines: Iterable[str], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    stream.writelines(line + "\n" for line in lines)
    stream.flush()


def say_in_utf8(pieces: Iterable[str]) -> None:
    """For a table, which must hold the user's names whatever the locale is."""
    sys.stdout.buffer.writelines(map(str.encode, pieces))
    sys.stdout.flush()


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
                console = Console(stderr=True)
                bar = stack.enter_context(Progress(console=console, transient=True, redirect_stdout=False))
                bar.add_task(title, total=1)
            bar.update(bar.task_ids[0], completed=share)

        yield report
