"""Writing a file so that it is either whole and new, or untouched."""

import os
import shutil
import stat
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from perceptron_tui.errors import InputError, reason
from perceptron_tui.notation import plain


def writing(path: Path, pieces: Iterable[str | bytes], *, private: bool = False) -> Generator[None]:
    """Write piece by piece, yielding after each. Closing the iterator early leaves the old file as it was."""
    with _refusing(path), _opened(path, private) as file:
        for piece in pieces:
            file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
            yield


def write(path: Path, pieces: Iterable[str | bytes], *, private: bool = False) -> None:
    for _ in writing(path, pieces, private=private):
        pass


def require_writable(path: Path) -> None:
    """Take the first steps of a write and undo them, so that no work is done for a file that cannot be kept."""
    with _refusing(path):
        if not _is_stream(path):
            _new_file_beside(path.resolve(), private=True).unlink()


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as why:
        raise InputError(f"Cannot write {plain(str(path))}: {reason(why)}. Nothing was changed.") from None


def _opened(path: Path, private: bool) -> AbstractContextManager[BinaryIO]:
    return open(path, "wb") if _is_stream(path) else _replacement(path, private)


def _is_stream(path: Path) -> bool:
    """A pipe or a device such as /dev/stdout must be written to, not replaced."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    except ValueError as why:
        raise OSError(reason(why)) from None
    if stat.S_ISDIR(mode):
        raise IsADirectoryError("it is a folder")
    return not stat.S_ISREG(mode)


def _new_file_beside(target: Path, private: bool) -> Path:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    partial = target.with_name(f".{os.urandom(6).hex()}.partial")
    partial.touch(0o600 if private else 0o666, exist_ok=False)
    return partial


@contextmanager
def _replacement(path: Path, private: bool) -> Iterator[BinaryIO]:
    target = path.resolve()
    partial = _new_file_beside(target, private)
    try:
        if target.exists():
            shutil.copymode(target, partial)
        with open(partial, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, target)
    finally:
        with suppress(OSError):
            partial.unlink()
