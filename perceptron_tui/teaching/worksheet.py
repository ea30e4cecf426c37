"""Reads a table that was worked by hand."""

import csv
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from perceptron_tui.data.cells import MISSING_NUMBER, tidy
from perceptron_tui.data.document import display_name, read_document
from perceptron_tui.data.layout import BLANK, is_comment, split_line
from perceptron_tui.errors import InputError
from perceptron_tui.files import latex
from perceptron_tui.notation import counted, name_key, plain, quoted
from perceptron_tui.teaching.answers import WORKING, Answer, read_amount

_ALIASES = {"w0": "b", "bias": "b", "theta": "θ", "threshold": "θ"}
_KNOWN = re.compile(r"b|θ|w[1-9]\d{0,3}|step|sum|y")
_PREDICTION = re.compile(r"y(hat|pred|out|')|haty|\u0177|pred(icted|iction)?")
_TARGET = re.compile(r"[dt]|y(true|d)|target|label|class|(desired|expected)(output)?")
_OUTPUT = re.compile(r"o|a|out|output|actual(output)?")
"""Headings that some courses give to the prediction, and others to the target."""
_SIGMOID = re.compile(r"o|\u03c3|sigmoid|sigma")
_MOST_LINES_ABOVE = 30


@dataclass(frozen=True)
class Worksheet:
    answers: Sequence[Answer]
    columns: Sequence[str]
    checked: Sequence[str]
    """The same columns as the learner would know them."""
    ignored: Sequence[str]


def read_worksheet(path: str | os.PathLike[str], has_steps: bool = True, has_o: bool = False) -> list[Worksheet]:
    """The table under each meaning that its headings allow, the likeliest first.

    Without `has_steps` its rows are epochs, which have no sum or output. With `has_o`, o is a sigmoid's output.
    """
    name = display_name(path)
    text = read_document(path).text()
    if "\\begin{tabular}" in text:
        text = "\n".join(map("|".join, latex.table_rows(text)))
    lines = [line for line in text.split("\n") if line.strip(BLANK) and not is_comment(line)]
    try:
        titles, rows = _find_table(name, lines)
    except csv.Error as why:
        raise InputError(f"{name} cannot be read as a table: {plain(str(why))}.") from None
    *meanings, plainest = _meanings(titles, has_o)
    if not has_steps:
        meanings, plainest = [], ["" if heading in WORKING else heading for heading in plainest]
    sheets = []
    for headings in meanings:
        with suppress(InputError):  # a column of words is neither an output nor a target that can be checked
            sheets.append(_read_rows(name, titles, headings, rows))
    return sheets if sheets else [_read_rows(name, titles, plainest, rows)]


def _meanings(titles: Sequence[str], has_o: bool) -> list[list[str]]:
    """What each column may hold. `y` is the output in some courses, and the target in others.

    The last meaning serves if no other can be read.
    """
    headings = ["o" if has_o and _SIGMOID.fullmatch(_key(title)) else _heading(title) for title in titles]

    def first(pattern: re.Pattern[str]) -> int | None:
        matches = (place for place, title in enumerate(titles) if pattern.fullmatch(_key(title)))
        return next((place for place in matches if headings[place] != "o"), None)

    def renamed(y_becomes: str, place: int | None = None, name: str = "") -> list[str]:
        return [name if i == place else y_becomes if heading == "y" else heading for i, heading in enumerate(headings)]

    if (prediction := first(_PREDICTION)) is not None:
        return [renamed("", prediction, "y"), renamed("")]
    if "y" not in headings or first(_TARGET) is not None:
        return [headings]
    if (output := first(_OUTPUT)) is not None:
        return [renamed("target", output, "y"), renamed("y", output, "target"), headings]
    follows_sum = "sum" in headings[: headings.index("y")]
    return [headings] if follows_sum else [headings, renamed("target"), headings]


def _read_rows(name: str, titles: Sequence[str], headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Worksheet:
    columns = [heading for heading in headings if heading]
    if len(set(columns)) < len(columns) or {"b", "θ"} <= set(columns):
        raise InputError(f"{name} has two columns for one value. Keep one; other headings are ignored.")
    answers = []
    for index, row in enumerate(rows, 1):
        values, places = {}, {}
        for heading, cell in zip(headings, map(tidy, row), strict=False):
            if heading and cell.casefold() not in MISSING_NUMBER:
                values[heading], places[heading] = _read_cell(f"{name}, row {index}", heading, cell)
        step, _ = values.pop("step", None), places.pop("step", None)
        answers.append(Answer(values, places, None if step is None else int(step)))
    numbers = [answer.step for answer in answers if answer.step is not None]
    if numbers != sorted(numbers) and numbers.count(min(numbers)) > 1:  # they start again in each epoch
        answers = [replace(answer, step=None) for answer in answers]
    named = list(zip(map(tidy, titles), headings, strict=True))
    checked = [_describe(title, heading) for title, heading in named if heading not in ("", "step")]
    return Worksheet(answers, columns, checked, [title for title, heading in named if title and not heading])


def _describe(title: str, heading: str) -> str:
    if heading in (_heading(title), _key(title)):
        return heading
    return f"{title} (as the {'output' if heading == 'y' else heading})"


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
    key = _ALIASES.get(_key(cell), _key(cell))
    return key if _KNOWN.fullmatch(key) else ""


def _key(cell: str) -> str:
    return re.sub(r"[\s_${}\\]", "", name_key(tidy(cell)))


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
