"""Writing a file so that it is either whole and new, or untouched."""

import os
import shutil
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from perceptron_tui.errors import InputError
from perceptron_tui.notation import plain


def writing(path: Path, pieces: Iterable[str], *, private: bool = False) -> Generator[None, None, None]:
    """Write piece by piece, yielding after each. Closing the iterator early leaves the old file as it was."""
    try:
        # A pipe or a device such as /dev/stdout must be written to, not replaced.
        is_special = path.exists() and not path.is_file()
        with open(path, "w", encoding="utf-8") if is_special else _replacement(path.resolve(), private) as file:
            for piece in pieces:
                file.write(piece)
                yield
    except BrokenPipeError:
        raise
    except OSError as why:
        raise InputError(f"Cannot write {plain(str(path))}: {why.strerror}. Nothing was changed.") from None


def write(path: Path, pieces: Iterable[str], *, private: bool = False) -> None:
    for _ in writing(path, pieces, private=private):
        pass


@contextmanager
def _replacement(target: Path, private: bool) -> Iterator[TextIO]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(0, "the file is read-only")
    partial = target.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        if target.exists():
            shutil.copymode(target, partial)
        with open(partial, "w", encoding="utf-8", errors="replace", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, target)
    finally:
        with suppress(OSError):
            partial.unlink()
