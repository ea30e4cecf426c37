"""The one way in for tables: from a file, standard input, or typed or pasted rows."""

import csv
import os
import re
from dataclasses import replace

from perceptron_tui.data.delimited import pieces, read_delimited
from perceptron_tui.data.document import Document, read_document, with_plain_line_ends
from perceptron_tui.data.formats import arff, arrays, foreign, libsvm, pasted, workbook
from perceptron_tui.data.layout import BLANK, SAMPLE_LINES, Layout, detect
from perceptron_tui.data.limits import check_shape
from perceptron_tui.data.preamble import with_whole_headings, without_counts
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError, with_ways
from perceptron_tui.learning.limits import MAX_ROWS
from perceptron_tui.notation import command_line, counted, listing, plain, quoted

_SAMPLE_CHARACTERS = 1 << 20


def read_table(path: str | os.PathLike[str]) -> Table:
    return table_of(read_document(path))


def table_of(
    document: Document, sheet: str | None = None, option: str = "--sheet", but_not: str | None = None
) -> Table:
    """Of a workbook, the `sheet` that `option` named; or else the fullest, leaving aside the one called `but_not`."""
    if document.workbook is not None:
        table = _sheet_table(document.workbook, sheet, option, but_not)
    elif sheet is not None:
        raise no_sheets(document.name, option)
    elif document.content.startswith(arrays.MAGIC):
        table = arrays.read_npy(document.name, document.content)
    else:
        table = text_table(document.name, document.text(), path=document.path)
    return replace(table, origins=(document.origin,))


def no_sheets(name: str, option: str = "--sheet") -> InputError:
    return InputError(f"{name} is not a workbook, so it has no sheets. Leave out {option}.")


def _sheet_table(book: workbook.Workbook, wanted: str | None, option: str, but_not: str | None) -> Table:
    title = book.fullest(but_not) if wanted is None else book.find(wanted, option)
    others = [each for each in book.visible if each not in (title, but_not)] if wanted is None else []
    width = book.table_width(title)
    text = book.text(title, width)
    try:
        table = text_table(book.name, text, workbook.SEPARATOR if workbook.SEPARATOR in text else None)
    except InputError as problem:
        if not others:
            raise
        another = f"{option} {plain(command_line(others[:1]))} (another sheet)"
        raise InputError(with_ways(f"{problem} That is sheet {quoted(title)}.", [another])) from None
    notes = [f"Read sheet {quoted(title)}, for its count of numbers, and not {listing(others)}."] if others else []
    if width is not None:
        notes.append(
            f"Passed over the cells to the right of column {width}, which an empty column parts from the table."
        )
    return replace(table, notes=(*notes, *table.notes), sheet=title)


def text_table(name: str, text: str, separator: str | None = None, path: str = "-") -> Table:
    try:
        table = _from_text(name, with_plain_line_ends(text), separator, path)
    except csv.Error as why:
        raise InputError(f"{name} cannot be read as a table: {plain(str(why))}.") from None
    check_shape(name, len(table), len(table.columns))
    return table


def _from_text(name: str, text: str, separator: str | None, path: str) -> Table:
    if not text[:_SAMPLE_CHARACTERS].strip():
        raise InputError(f"{name} is empty.")
    # This only makes the refusal quick, so a guess from the first lines may spare a table the count.
    guessed_lines = text.count("\n", 0, _SAMPLE_CHARACTERS) * len(text) / _SAMPLE_CHARACTERS
    if guessed_lines > 0.8 * MAX_ROWS and text.count("\n") > MAX_ROWS + SAMPLE_LINES:
        rows = sum(sum(map(bool, piece.split("\n"))) for piece in pieces(text))
        check_shape(name, rows - SAMPLE_LINES, 0)
    sample = "\n".join(_first_lines(text))
    if arff.START.search(sample):
        return arff.read_arff(name, text)
    if libsvm.ROW.search(sample):
        return libsvm.read_libsvm(name, text)
    if re.match(r'\s*(\{\s*"|\[\s*\{)', sample):
        kind = foreign.JSON_LINES if re.match(r"\s*\{.*\}\s*\n\s*\{", sample) else foreign.JSON
        raise InputError(f"{name} is {kind.title}, which is not read here. {foreign.conversion(kind, path)}")
    if pasted.is_pasted(text):
        text, separator = pasted.as_csv(name, pasted.pasted_rows(name, text)), ","
    text, notes = without_counts(with_whole_headings(text))
    lines = _first_lines(text)
    check_shape(name, 0, max(map(lines[-1 if len(lines) < 3 else -2].count, ",;\t")))
    layout = detect(name, lines, separator)
    check_shape(name, 0, layout.width)
    return read_delimited(name, text, replace(layout, notes=notes + layout.notes))


def _first_lines(text: str) -> list[str]:
    """Any comments at the top, and then enough whole lines to judge the layout by."""
    head = text[:_SAMPLE_CHARACTERS]
    lines = head.split("\n")[: -1 if len(text) > len(head) else None] or [head]
    start = next((index for index, line in enumerate(lines) if line.strip(BLANK) and line[0] not in "#%"), 0)
    return lines[: start + SAMPLE_LINES]


def typed_table(points: str) -> Table:
    """Rows as `--points` takes them, with the label last."""
    text = with_plain_line_ends(points)
    rows = pasted.pasted_rows("--points", text) if re.search(r"[\[({]", text) else pasted.typed_rows(text)
    if not rows or len(rows[0]) < 2:
        found = f"{quoted(','.join(rows[0]))} has {counted(len(rows[0]), 'value')}" if rows else "there are none"
        raise InputError(
            f'--points takes rows of equal length with the label last, such as "0,1,-1 2,0,1", but {found}.'
        )
    check_shape("--points", len(rows), len(rows[0]))
    return read_delimited("points", pasted.as_csv("--points", rows), Layout(",", len(rows[0])))
