"""A sheet of an .xlsx, .xls or .ods workbook, as tab-separated lines."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from perceptron_tui.data.cells import is_number
from perceptron_tui.data.formats.sheet_extents import Merge, check_xlsx, survey_ods
from perceptron_tui.data.limits import check_bytes
from perceptron_tui.errors import InputError
from perceptron_tui.notation import delimited_text, listing, name_key, plain, quoted

SEPARATOR = "\t"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ROWS_TO_JUDGE_BY = 500

Rows = list[list[Any]]


class Workbook(NamedTuple):
    name: str
    sheets: Mapping[str, Rows]
    """Those with something on them."""
    visible: tuple[str, ...]

    def find(self, wanted: str, option: str) -> str:
        """A sheet by its name, or by its number from 1."""
        titles = list(self.sheets)
        for title in sorted(titles, key=lambda title: title != wanted):
            if name_key(title) == name_key(wanted):
                return title
        if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(titles):
            return titles[int(wanted) - 1]
        known = listing([quoted(title) for title in titles], "or")
        raise InputError(f"{self.name} has no sheet {quoted(wanted)} with data on it. {option} takes {known}.")

    def fullest(self, but_not: str | None = None) -> str:
        """The visible sheet with the most numbers."""
        if not (titles := [title for title in self.visible if title != but_not]):
            raise InputError(f"{self.name} has no {'other sheet' if but_not else 'rows'} of data.")
        return max(titles, key=self._count_numbers)

    def _count_numbers(self, title: str) -> int:
        return sum(type(cell) in (int, float) for row in self.sheets[title][:_ROWS_TO_JUDGE_BY] for cell in row)

    def table_width(self, title: str) -> int | None:
        """Where the table ends, if an empty column parts it from a shorter block, such as the rate and weights."""
        heights = [_height(column) for column in zip(*self.sheets[title][:_ROWS_TO_JUDGE_BY], strict=False)]
        for place in range(2, len(heights) - 1):
            is_gap = not heights[place] and heights[place - 1] and heights[place - 2]
            if is_gap and 0 < max(heights[place:]) <= 0.8 * max(heights[:place]):
                return place
        return None

    def text(self, title: str, width: int | None = None) -> str:
        rows = self.sheets[title] if width is None else [row[:width] for row in self.sheets[title]]
        if any(type(cell) is str and "," in cell and is_number(cell) for row in rows for cell in row):
            rows = [[_beyond_doubt(cell) if type(cell) is float else cell for cell in row] for row in rows]
        cells = (
            [cell if type(cell) is float else " ".join(str(getattr(cell, "value", cell)).splitlines()) for cell in row]
            for row in rows
        )
        return delimited_text(cells, SEPARATOR)


def _height(column: Sequence[Any]) -> int:
    return max((number for number, cell in enumerate(column, 1) if cell != ""), default=0)


def _beyond_doubt(value: float) -> str:
    """A stored number, written so that decimal commas in text cells cannot make it look like thousands."""
    return repr(value) + "0" if re.search(r"\.\d{3}$", repr(value)) else repr(value)


def open_workbook(name: str, content: bytes) -> Workbook | None:
    """None if the bytes are no kind of workbook."""
    if not content.startswith((_ZIP, _OLD_OFFICE)):
        return None
    try:
        if content.startswith(_OLD_OFFICE):
            return _load(name, content, None)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_bytes(f"{name}, once unpacked,", sum(entry.file_size for entry in archive.infolist()))
            if "xl/workbook.xml" in archive.namelist():
                check_xlsx(name, archive)
                return _load(name, content, None)
            if "content.xml" in archive.namelist():
                return _load(name, content, survey_ods(name, archive))
            return None
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, OSError) as why:
        raise InputError(
            f"{name} is not a readable workbook ({plain(str(why))}). If it has a password, save a copy without one."
        ) from None


def _load(name: str, content: bytes, merges: Mapping[str, list[Merge]] | None) -> Workbook:
    """`merges` are given for the one format in which calamine cannot find them."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets, visible = {}, []
    for about in workbook.sheets_metadata:
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merges is None)
        if rows := sheet.to_python(False, preserve_errors=True):
            _fill_down(rows, sheet.merged_cell_ranges if merges is None else merges.get(about.name, []))
            sheets[about.name] = rows
            if about.visible == SheetVisibleEnum.Visible:
                visible.append(about.name)
    return Workbook(name, sheets, tuple(visible))


def _fill_down(rows: Rows, merges: list[Merge]) -> None:
    """A value that is merged over several rows belongs to each of them that has anything else."""
    for (top, left), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(cell != "" for cell in row):
                row[left] = rows[top][left]
