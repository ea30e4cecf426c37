"""Reads a table that was worked by hand."""

import csv
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from perceptron_tui.data.cells import MISSING_NUMBER, name_key, tidy
from perceptron_tui.data.layout import BLANK, is_comment, split_line
from perceptron_tui.data.reader import display_name, read_document
from perceptron_tui.errors import InputError
from perceptron_tui.files import latex
from perceptron_tui.notation import counted, plain, quoted

LEAST_PLACES, MOST_PLACES = 2, 9
_ALIASES = {"w0": "b", "bias": "b", "theta": "θ", "threshold": "θ"}
_KNOWN = re.compile(r"b|θ|w[1-9]\d{0,3}|step|sum|y")
_PREDICTION = re.compile(r"y[ _]?(hat|pred)|\u0177")
_PLAIN_DECIMAL = re.compile(r"-?\d{1,99}(\.\d+)?")
_MOST_LINES_ABOVE = 30


@dataclass(frozen=True)
class Answer:
    """What a learner wrote for one step, under the names `sum`, `y`, `b` or `θ`, and `w1`…"""

    values: Mapping[str, float] = field(default_factory=dict)
    step: int | None = None


@dataclass(frozen=True)
class Worksheet:
    answers: Sequence[Answer]
    columns: Sequence[str]
    ignored: Sequence[str]
    places: int


def read_amount(text: str) -> tuple[float, int]:
    """A decimal or a fraction, and how many decimal places it shows. Raises ValueError for anything else."""
    if _PLAIN_DECIMAL.fullmatch(text):
        return float(text), len(text.partition(".")[2])
    text = name_key(text).replace("\u2212", "-").replace("\u2044", "/").replace(",", ".").replace(" ", "")
    top, slash, bottom = text.partition("/")
    try:
        parts = [Decimal(top), Decimal(bottom if slash else 1)]
        if any(not part.is_finite() or abs(part.adjusted()) > 300 for part in parts):
            raise ValueError(text)
        return float(Fraction(parts[0]) / Fraction(parts[1])), 0 if slash else -int(parts[0].as_tuple().exponent)
    except (InvalidOperation, ZeroDivisionError, OverflowError):
        raise ValueError(text) from None


def tolerance(places: int) -> float:
    """Half a unit of the last place."""
    return 0.5 * 10.0 ** -min(max(places, LEAST_PLACES), MOST_PLACES)


def read_worksheet(path: str | os.PathLike[str]) -> Worksheet:
    name = display_name(path)
    text = read_document(path).text
    if "\\begin{tabular}" in text:
        text = "\n".join(map("|".join, latex.table_rows(text)))
    lines = [line for line in text.split("\n") if line.strip(BLANK) and not is_comment(line)]
    try:
        titles, rows = _find_table(name, lines)
    except csv.Error as why:
        raise InputError(f"{name} cannot be read as a table: {plain(str(why))}.") from None
    headings = list(map(_heading, titles))
    if outputs := [i for i, title in enumerate(titles) if _PREDICTION.fullmatch(name_key(title))]:
        # Beside a column for the prediction, y is the target.
        headings = ["y" if i == outputs[0] else heading * (heading != "y") for i, heading in enumerate(headings)]
    ignored = [tidy(title) for title, heading in zip(titles, headings, strict=True) if tidy(title) and not heading]
    columns = [heading for heading in headings if heading]
    if len(set(columns) | {"b", "θ"}) - 2 + bool({"b", "θ"} & set(columns)) < len(columns):
        raise InputError(f"{name} has two columns for one value. Keep one; other headings are ignored.")
    answers, places = [], 0
    for index, row in enumerate(rows, 1):
        values = {}
        for heading, cell in zip(headings, map(tidy, row), strict=False):
            if heading and cell.casefold() not in MISSING_NUMBER:
                values[heading], shown = _read_cell(f"{name}, row {index}", heading, cell)
                places = max(places, shown)
        step = values.pop("step", None)
        answers.append(Answer(values, None if step is None else int(step)))
    numbers = [answer.step for answer in answers if answer.step is not None]
    if numbers != sorted(numbers) and numbers.count(min(numbers)) > 1:  # they start again in each epoch
        answers = [Answer(answer.values) for answer in answers]
    return Worksheet(answers, columns, ignored, places)


def _read_cell(place: str, heading: str, cell: str) -> tuple[float, int]:
    if heading == "step" and cell.casefold() in ("start", "init", "initial"):
        return 0, 0
    try:
        value, places = read_amount(cell)
    except ValueError:
        raise InputError(f"{place}: {quoted(cell)} under {heading} is not a number or a fraction.") from None
    if heading == "step" and not (value >= 0 and value.is_integer()):
        raise InputError(f"{place}: a step is a whole number from 0, not {quoted(cell)}.")
    return value, places


def _heading(cell: str) -> str:
    """The column's name as we know it, or nothing for a column to ignore."""
    key = re.sub(r"[\s_${}\\]", "", name_key(tidy(cell)))
    key = _ALIASES.get(key, key)
    return key if _KNOWN.fullmatch(key) else ""


def _find_table(name: str, lines: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows under them, whether the headings run across or down."""
    best: tuple[int, str, int | None] = (0, "", None)
    for separator in "\t;|, ":
        for index, line in enumerate(lines[:_MOST_LINES_ABOVE]):
            if (score := _score([_heading(cell) for cell in split_line(line, separator)])) > best[0]:
                best = score, separator, index
        down = [_heading("".join(split_line(line.lstrip("| "), separator)[:1])) for line in lines[:1100]]
        if (score := _score(down)) > best[0] and len(split_line(lines[-1], separator)) > 1:
            best = score, separator, None
    score, separator, header = best
    if not score:
        raise InputError(f"{name} needs headings: w1, w2… and b (or w0, or theta), with step, sum and y optional.")
    if header is None:
        named = [row for line in lines if _heading((row := split_line(line.lstrip("| "), separator))[0])]
        width = max(map(len, named))
        headings, *rows = map(list, zip(*(row + [""] * (width - len(row)) for row in named), strict=True))
        return headings, [row for row in rows if "".join(row).strip()]
    headings, *rows = (split_line(line, separator) for line in lines[header:])
    for index, row in enumerate(rows, 1):
        if "".join(row[len(headings) :]).strip() or (separator == " " and len(row) < len(headings)):
            cells, wanted = counted(len(row), "cell"), counted(len(headings), "heading")
            raise InputError(f"{name}, row {index} has {cells} under {wanted}. Write - in a cell that you leave out.")
    return headings, rows


def _score(headings: Sequence[str]) -> int:
    return sum(map(bool, headings)) if any(heading.startswith("w") for heading in headings) else 0
