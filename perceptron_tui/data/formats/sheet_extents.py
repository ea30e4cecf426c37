"""How far the values of a sheet reach, found before it is loaded: calamine holds it as a full rectangle."""

import re
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from perceptron_tui.data.limits import check_shape
from perceptron_tui.errors import InputError

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The first cell and the last, as row and column from 0."""

_MOST_CELLS = 30_000_000
# A cell that only has formatting is closed at once.
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>(?!\s*</)')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def check_xlsx(name: str, archive: ZipFile) -> None:
    for entry in archive.namelist():
        if entry.startswith("xl/worksheets/") and entry.endswith(".xml"):
            cells = _FILLED_CELL.findall(archive.read(entry))
            letters = max({column for column, _ in cells}, key=lambda column: (len(column), column), default=b"")
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
            _check(name, max(map(int, {row for _, row in cells}), default=0), width)


def survey_ods(name: str, archive: ZipFile) -> dict[str, list[Merge]]:
    """Check each sheet's size, and find the cells that are merged downwards."""
    merges_by_sheet: dict[str, list[Merge]] = {}
    merges: list[Merge] = []
    top = width = 0
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == f"{_TABLE}table":
                merges_by_sheet[element.get(f"{_TABLE}name", "")] = merges
                merges, top, width = [], 0, 0
            elif element.tag == f"{_TABLE}table-row":
                filled = _survey_row(element, top, merges)
                top, width = top + _count(element, "number-rows-repeated"), max(width, filled)
                if filled:
                    _check(name, top, width)
                element.clear()
    return merges_by_sheet


def _survey_row(row: Element, top: int, merges: list[Merge]) -> int:
    """Add the row's merges, and return how far its values reach."""
    left = filled = 0
    for cell in row:
        if (spanned := _count(cell, "number-rows-spanned")) > 1:
            merges.append(((top, left), (top + spanned - 1, left)))
        left += _count(cell, "number-columns-repeated")
        if _VALUE_TYPE in cell.attrib:
            filled = left
    return filled


def _count(element: Element, attribute: str) -> int:
    text = element.get(_TABLE + attribute, "1")
    return int(text[:18]) if text.isdecimal() else 1


def _check(name: str, height: int, width: int) -> None:
    check_shape(name, height - 1, width)
    if width * height > _MOST_CELLS:
        raise InputError(f"{name} has a sheet of over {_MOST_CELLS:,} cells, which is the limit.")
