"""The one way in for tables: from a path, standard input, or typed rows."""

import csv
import os
import re
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from perceptron_tui.data import formats
from perceptron_tui.data.delimited import pieces, read_delimited
from perceptron_tui.data.layout import BLANK, SAMPLE_LINES, Layout, detect
from perceptron_tui.data.limits import MAX_BYTES, check_bytes, check_shape
from perceptron_tui.data.origin import Origin
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError, reason
from perceptron_tui.learning.dataset import MAX_ROWS
from perceptron_tui.notation import counted, plain, quoted

_FRACTION = re.compile(r"(?<![^,+-])(\d+)/([1-9]\d*)(?![^,])")
_BRACKETED_ROW = re.compile(r"^[ \t]*[\[(]+([^\n\[\]()]*)[\])]+,?[ \t]*$", re.MULTILINE)
_SAMPLE_CHARACTERS = 1 << 20


class Document(NamedTuple):
    text: str
    separator: str | None
    """Known only if the format settles it."""
    notes: tuple[str, ...]
    origin: Origin


def read_table(path: str | os.PathLike[str]) -> Table:
    name = display_name(path)
    document = read_document(path)
    try:
        table = _from_text(name, document.text, document.separator)
    except csv.Error as why:
        raise InputError(f"{name} cannot be read as a table: {plain(str(why))}.") from None
    check_shape(name, len(table), len(table.columns))
    return replace(table, notes=document.notes + table.notes, origin=document.origin)


def display_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == "-" else plain(Path(path).name or str(path))


def read_document(path: str | os.PathLike[str]) -> Document:
    name = display_name(path)
    content, origin = _read_bytes(path)
    separator, notes = None, tuple[str, ...]()
    if content.startswith(b"PK\x03\x04"):
        text, notes = formats.workbook_text(name, content)
        separator = "\t" if "\t" in text else None
    elif content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old or password-protected workbook. Save it as .xlsx or CSV.")
    else:
        text = decode(name, content)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Document(text, separator, notes, origin)


def _read_bytes(path: str | os.PathLike[str]) -> tuple[bytes, Origin]:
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
    return content, Origin.of(name, expanded, status, content)


def decode(name: str, content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Tables are not prose, so odd characters rule no encoding out, and valid UTF-8 is UTF-8.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1000)
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV (UTF-8) or .xlsx.")
    return text.removeprefix("\ufeff")


def _from_text(name: str, text: str, separator: str | None) -> Table:
    head = text[:_SAMPLE_CHARACTERS]
    if not head.strip():
        raise InputError(f"{name} is empty.")
    if text.count("\n") > MAX_ROWS + SAMPLE_LINES:
        rows = sum(sum(map(bool, piece.split("\n"))) for piece in pieces(text))
        check_shape(name, rows - SAMPLE_LINES, 0)
    lines = head.split("\n")[: -1 if len(text) > len(head) else None] or [head]
    start = next((index for index, line in enumerate(lines) if line.strip(BLANK) and line[0] not in "#%"), 0)
    lines = lines[: start + SAMPLE_LINES]
    sample = "\n".join(lines)
    if formats.ARFF_START.search(sample):
        text, layout = formats.arff_body(name, text)
    elif formats.LIBSVM_ROW.search(sample):
        return formats.read_libsvm(name, text)
    elif _BRACKETED_ROW.fullmatch(sample.strip().rpartition("\n")[2]) and sample.lstrip()[0] in "[(":
        return _from_text(name, _BRACKETED_ROW.sub(r"\1", text), separator)
    elif re.match(r"\s*(\{|\[\s*[\[{])", sample):
        raise InputError(
            f"{name} is JSON, not a table. The app and the commands open a saved experiment by its .json name."
        )
    else:
        check_shape(name, 0, max(map(lines[-1 if len(lines) < 3 else -2].count, ",;\t")))
        layout = detect(name, lines, separator)
    check_shape(name, 0, layout.width)
    return read_delimited(name, text, layout)


def typed_table(points: str) -> Table:
    """Rows as `--points` takes them: commas within a row, spaces or semicolons between rows, label last."""
    rows = re.sub(r"\s*,\s*", ",", points).replace(";", " ").split()
    rows = [row.strip("()[],") for row in rows]
    widths = [row.count(",") + 1 for row in rows] or [0]
    for row, width in zip(rows or [""], widths, strict=True):
        if width != widths[0] or width < 2:
            raise InputError(
                f'--points takes rows of equal length with the label last, such as "0,1,-1 2,0,1", but '
                f"{quoted(row)} has {counted(width, 'value')}."
            )
    rows = [_FRACTION.sub(lambda found: repr(float(found[1]) / float(found[2])), row) for row in rows]
    check_shape("--points", len(rows), widths[0])
    return read_delimited("points", "\n".join(rows), Layout(",", widths[0]))
