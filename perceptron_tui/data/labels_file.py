"""Labels that come in a file of their own: one a row, or a single row of them."""

import os
import re
from dataclasses import replace

import numpy as np

from perceptron_tui.data.cells import is_word, tidy
from perceptron_tui.data.delimited import read_delimited
from perceptron_tui.data.document import Document, read_document
from perceptron_tui.data.formats import arrays, pasted
from perceptron_tui.data.layout import SAMPLE_LINES, Layout, choose_separator, is_comment
from perceptron_tui.data.reader import table_of
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.notation import counted, quoted


def with_labels(table: Table, path: str | os.PathLike[str]) -> Table:
    """The table with the file's columns after its own. Several columns may be a one-hot label."""
    document = read_document(path)
    labels = _read_labels(document, table)
    if len(labels) != len(table):
        is_turned = len(labels) == len(table.columns)
        raise InputError(
            f"{labels.name} has {counted(len(labels), 'label')}, but {table.name} has {counted(len(table), 'row')}. "
            + ("Its samples seem to be in columns: transpose it." if is_turned else "Give one label for each row.")
        )
    _require_same_ids(table, labels)
    own = [column for column in labels.columns if column.holds_data]
    if not own:
        raise InputError(f"{labels.name} has no labels, only ids.")
    columns = []
    for place, column in enumerate(own, 1):
        name = column.name if labels.has_header else "label" if len(own) == 1 else f"label {place}"
        columns.append(replace(column, name=name, is_from_labels=True))
    return replace(table, columns=[*table.columns, *columns], origins=(*table.origins, document.origin))


def _read_labels(document: Document, of: Table) -> Table:
    rows = len(of)
    if document.content.startswith(arrays.MAGIC):
        table = table_of(document)
        if len(table) > 1 or rows == 1:
            return table
        return _one_column(document.name, [column.cell(0) for column in table.columns], rows)
    text = document.text()
    if pasted.is_pasted(text):
        written = pasted.pasted_rows(document.name, text)
        cells = [cell for row in written for cell in row]
        return _one_column(document.name, cells, rows) if len(cells) == rows else table_of(document)
    lines = [line.strip() for line in text.split("\n") if line.strip() and not is_comment(line)]
    if len(lines) == 1:
        cells = re.split(r"[,;\t]" if re.search(r"[,;\t]", lines[0]) else r"\s+", lines[0].strip(",;"))
        return _one_column(document.name, cells, rows)
    if len(lines) == rows + 1 and lines[0] == "0" == of.columns[0].name:
        del lines[0]  # the heading that pandas gives both files
    separator, width = choose_separator(lines[:SAMPLE_LINES])
    is_names = separator == " " and not re.match(r"[-+.\d]", lines[-1])
    return _one_column(document.name, lines, rows) if width == 1 or is_names else table_of(document)


def _one_column(name: str, cells: list[str], rows: int) -> Table:
    """One cell too many is a heading, if it is a word and no other is like it."""
    has_heading = len(cells) == rows + 1 and is_word(cells[0]) and cells[0] not in cells[1:]
    layout = Layout("\t", 1, [tidy(cells[0])] if has_heading else None, first_line=int(has_heading))
    return read_delimited(name, "\n".join(cell.strip() or "?" for cell in cells), layout)


def _require_same_ids(table: Table, labels: Table) -> None:
    for theirs in (column for column in labels.columns if column.is_id and not column.is_row_names):
        for ours in table.named(theirs.name):
            if ours.words != theirs.words or not np.array_equal(ours.values, theirs.values, equal_nan=True):
                raise InputError(
                    f"The column {quoted(ours.name)} differs between {table.name} and {labels.name}. "
                    "Sort both files by it, so that each label is beside its row."
                )
