"""Reads the body of a text table in pieces: numpy parses regular ones, and the csv module the rest."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise, repeat
from typing import Any

import numpy as np

from perceptron_tui.data.cells import is_number
from perceptron_tui.data.column_builder import ColumnBuilder, swap_marks
from perceptron_tui.data.layout import BLANK, Layout, is_comment
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Ints
from perceptron_tui.notation import counted, quoted

# Small enough that the app's thread gets its turn between pieces.
_PIECE_CHARACTERS = 1 << 18
_QUOTE = '"'
_POINT_OR_THOUSANDS = re.compile(r"\d\.\d{3}(?!\d)")


def read_delimited(name: str, text: str, layout: Layout, doubts_points: bool = False) -> Table:
    """With `doubts_points` every cell is looked at as text, since numpy would take 1.200 for 1.2 unasked."""
    builders = [
        ColumnBuilder(doubts_points or i in layout.text_columns, layout.has_decimal_commas, doubts_points)
        for i in range(layout.width)
    ]
    kept: list[Ints] = []
    gaps: set[str] = set()
    remarks = 0
    has_blanks = False
    for lines, numbers in _records(name, text, layout, swap=layout.has_decimal_commas):
        # A blank row cannot pass for numbers, so until a piece fails there is no need to look for one.
        if has_blanks or "" in gaps or not lines[0].strip(BLANK) or all(b.dtype is not np.float64 for b in builders):
            lines, numbers = _without_blanks(lines, numbers)
        try:
            columns = _parse(_with_gaps_filled(lines, layout, gaps), layout, builders)
            is_clean = True
        except ValueError:
            is_clean, count = False, len(lines)
            lines, numbers = _without_blanks(lines, numbers)
            has_blanks |= len(lines) < count
            try:
                columns = _parse(lines, layout)
            except ValueError:
                rows, is_row = _fit_rows(name, lines, numbers, layout)
                remarks += sum(not is_comment(line) for line in compress(lines, ~is_row))
                numbers, columns = (
                    numbers[is_row],
                    list(np.array(rows, dtype=object).reshape(-1, layout.width).T),
                )
        for builder, cells in zip(builders, columns, strict=True):
            builder.add(cells)
        if not is_clean:
            gaps = set().union(*(builder.gaps for builder in builders))
        kept.append(numbers)
    if not sum(map(len, kept)):
        raise InputError(f"{name} has no rows of data.")

    all_lines = np.concatenate(kept)

    def records() -> Iterator[Sequence[str]]:
        for lines, numbers in _records(name, text, layout, swap=False):
            kept_lines, kept_numbers = _without_blanks(lines, numbers)
            rows, is_row = _fit_rows(name, kept_lines, kept_numbers, layout)
            if len(rows) < len(lines):
                found = dict(zip(kept_numbers[is_row].tolist(), rows, strict=True))
                is_bare = [bool(line.strip()) and not line.strip(BLANK) for line in lines] & (numbers < all_lines[-1])
                rows = [
                    found.get(n, []) for n, bare in zip(numbers.tolist(), is_bare, strict=True) if bare or n in found
                ]
            yield from rows

    headings = layout.names or [""] * layout.width
    built = [
        builder.finish(heading or f"column {i + 1}", is_row_names=i == 0 and bool(layout.names) and not heading)
        for i, (builder, heading) in enumerate(zip(builders, headings, strict=True))
    ]
    has_late_commas = not layout.has_decimal_commas and any(builder.shows_comma for builder in builders)
    if has_late_commas and not doubts_points and _POINT_OR_THOUSANDS.search(text):
        return read_delimited(name, text, layout, doubts_points=True)
    notes = layout.notes + (f"Passed over {counted(remarks, 'line')} of text among the data.",) * bool(remarks)
    return Table(name, built, all_lines, layout.names is not None, records, notes)


def pieces(text: str, start: int = 0, width: int = 1) -> Iterator[str]:
    """Runs of whole lines, each without its last line end."""
    while start < len(text):
        end = text.find("\n", start + _PIECE_CHARACTERS * (1 + width // 100))
        end = len(text) - text.endswith("\n") if end < 0 else end
        yield text[start:end]
        start = end + 1


def _records(name: str, text: str, layout: Layout, swap: bool) -> Iterator[tuple[list[str], Ints]]:
    """Lists of rows, with their line numbers."""
    start = 0
    for _ in range(layout.first_line):
        start = text.find("\n", start) + 1 or len(text)
    first = layout.first_line + 1
    unfinished: list[str] = []
    for piece in pieces(text, start, layout.width):
        lines = unfinished + (swap_marks(piece) if swap else piece).split("\n")
        numbers = np.arange(first, first + len(lines))
        if unfinished or (_QUOTE in piece and any(line.count(_QUOTE) % 2 for line in lines)):
            lines, numbers, unfinished = _join_quoted(name, lines, first, layout)
            first = int(numbers[-1])
            numbers = numbers[:-1]
        else:
            first += len(lines)
        if lines:
            yield lines, numbers
    if unfinished:
        raise _open_quote(name, first)


def _without_blanks(lines: list[str], numbers: Ints) -> tuple[list[str], Ints]:
    has_content = list(map(bool, map(str.strip, lines, repeat(BLANK))))
    return (lines, numbers) if all(has_content) else (list(compress(lines, has_content)), numbers[has_content])


def _join_quoted(name: str, lines: list[str], first: int, layout: Layout) -> tuple[list[str], Ints, list[str]]:
    """Joins the lines of cells that hold line breaks. Also returns the lines of a cell that is still open."""
    reader: Any = layout.split([*lines, ""])
    starts = [0]
    try:
        starts.extend(reader.line_num for _ in reader)
    except csv.Error:
        raise _open_quote(name, first + starts[-1]) from None
    starts.pop()
    joined = [" ".join(lines[a:b]) for a, b in pairwise(starts)]
    return joined, np.array(starts) + first, lines[starts[-1] :]


def _open_quote(name: str, line: int) -> InputError:
    return InputError(f"{name}, line {line}: a quotation mark is opened and never closed.")


def _with_gaps_filled(lines: list[str], layout: Layout, gaps: set[str]) -> list[str]:
    """Spell the file's marks for a missing value as nan, which numpy reads at full speed."""
    if not gaps or _QUOTE in (text := "\n".join(lines)):
        return lines
    mark, text = layout.separator, f"\n{text}\n"
    ends = f"[{re.escape(mark)}\n]"
    for gap in map(re.escape, gaps - {""}):
        # Starting with the mark itself lets the search skip ahead to it.
        text = re.sub(f"{gap}(?={ends})(?<={ends}{gap})", "nan", text)
    if "" in gaps:
        for left, right in (
            (mark, mark),
            (mark, mark),
            ("\n", mark),
            (mark, "\n"),
        ):  # twice: neighbours overlap
            text = text.replace(left + right, f"{left}nan{right}")
    return text[1:-1].split("\n")


def _parse(lines: list[str], layout: Layout, builders: Sequence[ColumnBuilder] = ()) -> list[Any]:
    """The columns, of the types that the builders want; without builders, as text."""
    dtypes = [builder.dtype for builder in builders] or [object] * layout.width
    if not lines:
        return [np.empty(0, dtype) for dtype in dtypes]
    parsed = np.loadtxt(
        lines,
        dtype=[("", dtype) for dtype in dtypes],
        delimiter=None if layout.separator == " " else layout.separator,
        quotechar=_QUOTE,
        converters={i: builder.code_of for i, builder in enumerate(builders) if dtypes[i] is np.int64},
        comments=None,
        ndmin=1,
    )
    if len(parsed) != len(lines):
        raise ValueError("numpy joined or skipped lines")
    return [parsed[field] for field in parsed.dtype.names or ()]


def _fit_rows(name: str, lines: list[str], numbers: Ints, layout: Layout) -> tuple[list[list[str]], Any]:
    """The rows, and which lines they are. Lines of another width pass only if they are plainly remarks."""
    rows: list[list[str]] = list(layout.split(lines))
    is_row = np.ones(len(lines), np.bool_)
    if len(rows) != len(lines):
        raise _open_quote(name, next(n for n, line in zip(numbers, lines, strict=True) if _QUOTE in line))
    for index, cells in enumerate(rows):
        if len(cells) == layout.width:
            continue
        if (fitted := layout.fitted(cells)) is not None:
            rows[index] = fitted
        elif is_comment(lines[index]) or not any(is_number(part) for cell in cells for part in cell.split()[:1]):
            is_row[index] = False
        else:
            raise InputError(
                f"{name}, line {numbers[index]} has {counted(len(cells), 'cell')} where the other rows have "
                f"{layout.width}: {quoted(lines[index])}. Mend the row; write NA for a missing value."
            )
    return list(compress(rows, is_row)), is_row
