"""A file's bytes and its text, from a path or from standard input."""

import gzip
import io
import os
import sys
import zlib
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

lazy from charset_normalizer import from_bytes

from perceptron_tui.data.formats.foreign import refuse_if_foreign
from perceptron_tui.data.formats.workbook import Workbook, open_workbook
from perceptron_tui.data.limits import MAX_BYTES, check_bytes
from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import InputError, reason
from perceptron_tui.notation import plain

_GZIP = b"\x1f\x8b"


@dataclass(frozen=True, eq=False)
class Document:
    path: str
    content: bytes
    """Unpacked, if the file was compressed."""
    origin: Origin

    @property
    def name(self) -> str:
        return self.origin.name

    @cached_property
    def workbook(self) -> Workbook | None:
        return open_workbook(self.name, self.content)

    def text(self) -> str:
        """For a workbook, that of its fullest sheet."""
        if self.workbook is not None:
            return self.workbook.text(self.workbook.fullest())
        refuse_if_foreign(self.name, self.path, self.content)
        return with_plain_line_ends(decode(self.name, self.content))


def display_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == "-" else plain(Path(path).name or str(path))


def read_document(path: str | os.PathLike[str]) -> Document:
    name = display_name(path)
    is_standard_input = path == "-"
    if is_standard_input and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("The name - reads a table from a pipe, as in: cat rows.csv | perceptron-tui -")
    try:
        expanded = None if is_standard_input else os.path.expanduser(path)
        with nullcontext(sys.stdin.buffer) if expanded is None else open(expanded, "rb") as file:
            status = os.fstat(file.fileno())
            check_bytes(name, status.st_size)
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as why:
        raise InputError(f"Cannot read {plain(str(path))}: {reason(why)}.") from None
    check_bytes(name, len(content))
    origin = Origin.of(name, expanded, status, content)
    return Document(os.fspath(path), _unpacked(name, content) if content.startswith(_GZIP) else content, origin)


def _unpacked(name: str, content: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as why:
        raise InputError(f"{name} is a damaged .gz file ({plain(str(why))}).") from None
    check_bytes(f"{name}, once unpacked,", len(unpacked))
    return unpacked


def decode(name: str, content: bytes) -> str:
    # Tables are not prose, so odd characters rule no encoding out, and valid UTF-8 is UTF-8.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1000)
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV (UTF-8) or .xlsx.")
    return text.removeprefix("\ufeff")


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
