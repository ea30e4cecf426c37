"""Reads a table that was worked by hand."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from perceptron_tui.data.cells import MISSING_NUMBER, tidy
from perceptron_tui.data.document import Document
from perceptron_tui.data.layout import BLANK, is_comment, split_line
from perceptron_tui.errors import InputError
from perceptron_tui.files import latex
from perceptron_tui.notation import counted, listing, plain, quoted
from perceptron_tui.teaching.answers import CLASS_VALUES, Answer, is_working, read_amount
from perceptron_tui.teaching.headings import ESCAPED_BAR, Owners, class_in, heading_of, key_of, meanings_of

_MOST_LINES_ABOVE = 30
_ONE_NEURON = Owners()


@dataclass(frozen=True)
class Worksheet:
    answers: Sequence[Answer]
    columns: Sequence[str]
    checked: Sequence[str]
    """The same columns as the learner would know them."""
    ignored: Sequence[str]
    unread: Sequence[str] = ()
    """What is wrong with each cell that could not be read. Those count as empty."""


def worksheets_of(
    document: Document, has_steps: bool = True, has_o: bool = False, owners: Owners = _ONE_NEURON
) -> list[Worksheet]:
    """The table under each meaning that its headings allow, the likeliest first.

    Without `has_steps` its rows are epochs, which have no sum or output. With `has_o`, o is a sigmoid's output.
    """
    name = document.name
    text = document.text().replace("\\|", ESCAPED_BAR)
    if "\\begin{tabular}" in text:
        text = "\n".join(map("|".join, latex.table_rows(text)))
    lines = [line for line in text.split("\n") if line.strip(BLANK) and not is_comment(line)]
    try:
        titles, rows = _find_table(name, lines, owners)
    except csv.Error as why:
        raise InputError(f"{name} cannot be read as a table: {plain(str(why))}.") from None
    *meanings, plainest = meanings_of(titles, has_o, owners)
    if not has_steps:
        meanings, plainest = [], ["" if is_working(heading) else heading for heading in plainest]
    sheets = []
    for headings in meanings:
        with suppress(InputError):  # such as two columns for one value
            sheets.append(_read_rows(name, titles, headings, rows, owners))
    # A column of words is neither an output nor a target that can be checked.
    return [sheet for sheet in sheets if not sheet.unread] or [_read_rows(name, titles, plainest, rows, owners)]


def _read_rows(
    name: str, titles: Sequence[str], headings: Sequence[str], rows: Sequence[Sequence[str]], owners: Owners
) -> Worksheet:
    columns = [heading for heading in headings if heading]
    if len({re.sub("^θ", "b", heading) for heading in columns}) < len(columns):
        raise InputError(f"{name} has two columns for one value. Keep one; other headings are ignored.")
    answers, unread = [], []
    for index, row in enumerate(rows, 1):
        values, places = {}, {}
        for heading, cell in zip(headings, map(tidy, row), strict=False):
            try:
                if heading and (found := _read_cell(heading, cell, owners.classes)):
                    values[heading], places[heading] = found
            except InputError as why:
                unread.append(f"{name}, row {index}: {why}")
        step, _ = values.pop("step", None), places.pop("step", None)
        answers.append(Answer(values, places, None if step is None else int(step)))
    numbers = [answer.step for answer in answers if answer.step is not None]
    if numbers != sorted(numbers) and numbers.count(min(numbers)) > 1:  # they start again in each epoch
        answers = [replace(answer, step=None) for answer in answers]
    named = list(zip(map(tidy, titles), headings, strict=True))
    checked = [_describe(title, heading, owners) for title, heading in named if heading not in ("", "step")]
    return Worksheet(answers, columns, checked, [title for title, heading in named if title and not heading], unread)


def _describe(title: str, heading: str, owners: Owners) -> str:
    if heading in (heading_of(title, owners), key_of(title)):
        return heading
    return f"{title} (as the {'output' if heading == 'y' else heading})"


def _read_cell(heading: str, cell: str, classes: Sequence[str]) -> tuple[float, int] | None:
    """Its value and its decimal places, or None if it is empty. Working before an equals sign is passed over."""
    is_class = bool(classes) and heading in CLASS_VALUES
    if is_class and (found := class_in(cell, classes)):
        return float(classes.index(found)), 0
    if cell.casefold() in MISSING_NUMBER:
        return None
    if is_class:
        raise InputError(f"{quoted(cell)} is not {listing(classes, 'or')}.")
    if heading == "step" and cell.casefold() in ("start", "init", "initial"):
        return 0, 0
    try:
        value, places = read_amount(cell.rpartition("=")[2] if "=" in cell[1:] else cell)
    except ValueError:
        raise InputError(f"{quoted(cell)} under {heading} is not a number or a fraction.") from None
    if heading == "step" and not (value >= 0 and value.is_integer()):
        raise InputError(f"a step is a whole number from 0, not {quoted(cell)}.")
    return value, places


def _find_table(name: str, lines: Sequence[str], owners: Owners) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows under them, whether the headings run across or down."""
    best: tuple[int, str, int | None] = (0, "", None)
    for separator in "\t;|, ":
        for index, line in enumerate(lines[:_MOST_LINES_ABOVE]):
            if (score := _score([heading_of(cell, owners) for cell in split_line(line, separator)])) > best[0]:
                best = score, separator, index
        down = [heading_of("".join(split_line(line.lstrip("| "), separator)[:1]), owners) for line in lines[:1100]]
        if (score := _score(down)) > best[0] and len(split_line(lines[-1], separator)) > 1:
            best = score, separator, None
    score, separator, header = best
    if not score and owners.has_alphas:
        raise InputError(f"{name} needs headings: alpha1, alpha2… or count, with b, step, sum and y optional.")
    if not score and (classes := owners.classes):
        example = f"w1_{plain(classes[0])}, w2_{plain(classes[0])}… and b_{plain(classes[0])}"
        raise InputError(f"{name} needs headings that name a weight and its class, such as {example}.")
    if not score:
        raise InputError(f"{name} needs headings: w1, w2… and b (or w0, or theta), with step, sum and y optional.")
    if header is None:
        named = [row for line in lines if heading_of((row := split_line(line.lstrip("| "), separator))[0], owners)]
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
    return (
        sum(map(bool, headings))
        if any(heading.startswith(("w", "alpha", "count", "h", "delta")) for heading in headings)
        else 0
    )
