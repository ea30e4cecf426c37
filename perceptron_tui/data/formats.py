"""Tables that are not plain delimited text: workbooks, ARFF and LIBSVM."""

import csv
import io
import re
import zipfile
import zlib
from itertools import chain

import numpy as np

from perceptron_tui.data.cells import is_number
from perceptron_tui.data.delimited import pieces
from perceptron_tui.data.layout import Layout
from perceptron_tui.data.limits import MAX_VALUES, check_bytes, check_shape
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.notation import listing, plain, quoted

ARFF_START = re.compile(r"^[ \t]*@(relation|attribute)\s", re.IGNORECASE | re.MULTILINE)
LIBSVM_ROW = re.compile(r"^[-+]?[\d.]+([ \t]+\d+:[-+.\deE]+)+[ \t]*(#.*)?$", re.MULTILINE)
_ARFF_NAME = re.compile(r"""^[ \t]*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)
_ARFF_DATA = re.compile(r"^[ \t]*@data[ \t]*$", re.IGNORECASE | re.MULTILINE)
# Calamine holds a sheet as a full rectangle, however few of its cells are filled.
_MOST_SHEET_CELLS = 30_000_000


def arff_body(name: str, text: str) -> tuple[str, Layout]:
    if not (start := _ARFF_DATA.search(text)):
        raise InputError(f"{name} is an ARFF file without an @data line.")
    header = text[: start.end()]
    names = ["".join(groups) for groups in _ARFF_NAME.findall(header)]
    if not names:
        raise InputError(f"{name} is an ARFF file without @attribute lines.")
    body = re.sub(r"""%(?:(?<=\n%).*|(?<=\s%)[^'"\n]*(?=\n|$))""", "", text[start.end() :])
    sample = body[:65_536]
    if re.search(r"(?m)^\s*\{", sample):
        raise InputError(f"{name} is sparse ARFF. Save it as dense ARFF or as CSV.")
    quote = '"' if '"' in sample and "'" not in sample else "'"
    return header + body, Layout("," if "," in sample else " ", len(names), names, header.count("\n") + 1, quote)


def read_libsvm(name: str, text: str) -> Table:
    parts: list[tuple[Ints, Ints, Floats, Floats]] = []
    first = 1
    for piece in pieces(text):
        lines = re.sub(r"#.*|\bqid:\S+", "", piece).split("\n")
        numbered = [(number, line) for number, line in enumerate(lines, first) if line.strip()]
        first += len(lines)
        try:
            parts.append(_libsvm_rows(numbered))
        except ValueError:
            number, line = next(row for row in numbered if not _is_libsvm_row(row))
            raise InputError(f"{name}, line {number}: {quoted(line)} is not `label index:value …`.") from None
    numbers, lengths, labels, pairs = (np.concatenate(each) for each in zip(*parts, strict=True))
    least, greatest = int(pairs[:, 0].min(initial=1)), int(pairs[:, 0].max(initial=1))
    width = greatest - least + 1
    check_shape(name, len(labels), width)
    if len(labels) * width > MAX_VALUES:
        raise InputError(f"{name} would unpack to over {MAX_VALUES:,} values, which is the limit.")
    matrix = np.zeros((len(labels), width + 1))
    matrix[np.repeat(np.arange(len(labels)), lengths), pairs[:, 0].astype(np.int64) - least] = pairs[:, 1]
    matrix[:, -1] = labels
    names = [*(f"x{index}" for index in range(least, greatest + 1)), "label"]
    return Table.of_numbers(name, names, matrix, has_header=True, lines=numbers)


def _libsvm_rows(numbered: list[tuple[int, str]]) -> tuple[Ints, Ints, Floats, Floats]:
    """Line numbers, how many pairs each line has, the labels, and the pairs of index and value."""
    rows = [line.replace(":", " ").split() for _, line in numbered]
    lengths = np.array([line.count(":") for _, line in numbered], dtype=np.int64)
    if not np.array_equal(2 * lengths + 1, list(map(len, rows))):
        raise ValueError("a value without an index")
    labels = np.array([row.pop(0) for row in rows], dtype=np.float64)
    pairs = np.array(list(chain.from_iterable(rows)), dtype=np.float64).reshape(-1, 2)
    if not np.all((pairs[:, 0] >= 0) & (pairs[:, 0] < 1e15) & (pairs[:, 0] == pairs[:, 0].round())):
        raise ValueError("an index that is not a whole number")
    return np.array([number for number, _ in numbered], dtype=np.int64), lengths, labels, pairs


def _is_libsvm_row(row: tuple[int, str]) -> bool:
    try:
        _libsvm_rows([row])
    except ValueError:
        return False
    return True


def workbook_text(name: str, content: bytes) -> tuple[str, tuple[str, ...]]:
    """The visible sheet with the most numbers, as tab-separated lines, and a note on the other sheets."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_unpacked(name, content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {
            sheet.name: workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                False, preserve_errors=True
            )
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        OSError,
    ) as why:
        raise InputError(f"{name} is not a readable .xlsx workbook ({plain(str(why))}).") from None
    sheets = {title: rows for title, rows in sheets.items() if rows}
    if not sheets:
        raise InputError(f"{name} has no rows of data.")
    title = max(sheets, key=lambda each: sum(type(cell) in (int, float) for row in sheets[each][:500] for cell in row))
    text = io.StringIO()
    rows = sheets[title]
    if any(type(cell) is str and "," in cell and is_number(cell) for row in rows for cell in row):
        rows = [[_beyond_doubt(cell) if type(cell) is float else cell for cell in row] for row in rows]
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [cell if type(cell) is float else str(getattr(cell, "value", cell)).replace("\n", " ") for cell in row]
        for row in rows
    )
    others = [each for each in sheets if each != title]
    note = f"Read sheet {quoted(title)}, which has the most numbers, and not {listing(others)}."
    return text.getvalue(), (note,) * bool(others)


def _beyond_doubt(value: float) -> str:
    """A stored number, written so that decimal commas in text cells cannot make it look like thousands."""
    return repr(value) + "0" if re.search(r"\.\d{3}$", repr(value)) else repr(value)


def _check_unpacked(name: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_bytes(f"{name}, once unpacked,", sum(entry.file_size for entry in archive.infolist()))
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(f"{name} is an archive, not an .xlsx workbook. Unpack it, or save it as .xlsx or CSV.")
        for entry in archive.namelist():
            if entry.startswith("xl/worksheets/") and entry.endswith(".xml"):
                xml = archive.read(entry)
                letters = max(set(re.findall(rb' r="([A-Z]{1,3})\d', xml)), key=lambda c: (len(c), c), default=b"")
                width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                height = max(map(int, re.findall(rb'row r="(\d{1,9})"', xml)), default=0)
                check_shape(name, height - 1, width)
                if width * height > _MOST_SHEET_CELLS:
                    raise InputError(f"{name} has a sheet of over {_MOST_SHEET_CELLS:,} cells, which is the limit.")
