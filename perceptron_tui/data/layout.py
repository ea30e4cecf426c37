"""Works out from its first lines how a text table is laid out: separator, header and first data row."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from perceptron_tui.data.cells import LABEL_HEADINGS, is_number, is_word, readings, tidy
from perceptron_tui.errors import InputError
from perceptron_tui.notation import counted, name_key

SAMPLE_LINES = 200
BLANK = ' \t,;|"\xa0'
_COMMENT = re.compile(r"\s*(#(?![,;\t]|N/A|[A-Z/0]+[!?])|%(?![,;\t])|//|```)")
_MARKDOWN_RULE = re.compile(r"[\s|:]*-{3,}[\s|:-]*")


@dataclass(frozen=True)
class Layout:
    separator: str
    """A space stands for any run of spaces and tabs."""
    width: int
    names: Sequence[str] | None = None
    first_line: int = 0
    """How many lines come before the data."""
    has_decimal_commas: bool = False
    text_columns: frozenset[int] = frozenset()
    notes: tuple[str, ...] = ()
    has_quoted_top: bool = False
    """Whether the first line is quoted, over rows that do not end in a separator."""

    def split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        if self.separator == " ":
            lines = (line.replace("\t", " ").strip() for line in lines)
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True)

    def fitted(self, cells: list[str]) -> list[str] | None:
        """The cells of one row, if they can be brought to the table's width without guessing."""
        if len(cells) > self.width and self.separator == "\t" and sum(map(bool, cells)) == self.width:
            return [cell for cell in cells if cell]
        if len(cells) >= self.width and not "".join(cells[self.width :]).strip():
            return cells[: self.width]
        return None


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line) or _MARKDOWN_RULE.fullmatch(line))


def split_line(line: str, separator: str) -> list[str]:
    return next(Layout(separator, 0).split([line]), [])


def choose_separator(lines: Sequence[str]) -> tuple[str, int]:
    """The separator that cuts the lines most evenly into cells that include numbers, and the width it gives."""
    body = [line for line in lines if line.strip(BLANK) and not is_comment(line)]
    body = [line for line in body if re.search(r"\d", line)][-30:] or body[-30:]
    best, choice = 0.0, (",", 1)
    for separator in "\t;|, ":
        rows = [split_line(line, separator) for line in body]
        # In a tie the later rows decide, since titles come first.
        width = next((w for w, _ in Counter(len(row) for row in reversed(rows)).most_common() if w > 1), 0)
        even = [row for row in rows if len(row) == width]
        if not even or (separator in "\t," and _hides_numbers(even)):
            continue
        has_numbers = any(is_number(cell) for row in even for cell in row)
        score = len(even) / len(rows) * (1 if has_numbers else 0.4)
        # Spaces also stand inside titles and names, so they must win by a wide lead.
        score *= 0.45 if separator == " " else 1
        if score > best and sum(len(row) > 1 for row in rows) * 3 >= len(rows):
            best, choice = score, (separator, width)
    return choice


def _hides_numbers(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the real separator is the space, as in `0.1 0.2<tab>1` or `0,1 0,2 1`."""

    def has_several(row: Sequence[str]) -> bool:
        runs = [cell.split() for cell in row if " " in cell.strip() and "\xa0" not in cell]
        return any(all(map(is_number, run)) for run in runs) and sum(map(is_word, " ".join(row).split())) <= 1

    return all(map(has_several, rows))


def detect(name: str, lines: Sequence[str], separator: str | None = None) -> Layout:
    if separator is None:
        separator, width = choose_separator(lines)
    else:
        width = max(len(split_line(line, separator)) for line in lines)
    layout = Layout(separator, width)
    rows = {index: split_line(line, separator) for index, line in enumerate(lines) if line.strip(BLANK)}
    rows = {index: row for index, row in rows.items() if not is_comment(lines[index]) or _is_tagged_row(row, width)}
    if not rows:
        raise InputError(f"{name} has no rows of data.")
    layout = replace(layout, has_quoted_top=lines[min(rows)].startswith('"') and bool(rows[max(rows)][-1]))
    full = [cells for row in rows.values() if (cells := layout.fitted(row))]
    numeric = {i for i, cells in enumerate(zip(*full[-40:], strict=True)) if _holds_numbers(cells)}
    header, first_line = _find_header(name, layout, rows, numeric)
    names = _fit_names(layout, rows[header]) if header is not None else _commented_header(layout, lines[:first_line])
    ignored = sum(index < first_line and index != header for index in rows)
    body = [row for index, row in rows.items() if index >= first_line]
    return replace(
        layout,
        names=names,
        first_line=header + 1
        if header is not None and not "".join(lines[header + 1 : first_line]).strip(BLANK)
        else first_line,
        has_decimal_commas=separator != "," and _has_decimal_commas(body, separator),
        text_columns=frozenset(range(width)) - numeric,
        notes=(f"Passed over {counted(ignored, 'line')} of text above the data.",) if ignored else (),
    )


def _is_tagged_row(cells: Sequence[str], width: int) -> bool:
    """Data that starts like a comment, as with the name #1."""
    return len(cells) == width and bool(re.match(r"#\w", cells[0])) and any(map(is_number, cells[1:]))


def _holds_numbers(cells: Sequence[str]) -> bool:
    numbers = [index for index, cell in enumerate(cells) if is_number(cell)]
    return len(numbers) == len(cells) or (
        bool(numbers) and 2 * sum(map(is_word, cells[numbers[0] :])) <= len(cells) - numbers[0]
    )


def _has_decimal_commas(rows: Sequence[Sequence[str]], separator: str) -> bool:
    found = [readings(cell) for row in rows[:50] for cell in row[:50] if "," in cell]
    return any(comma is not None and (point is None or separator == ";") for point, comma in found) and not any(
        point is not None and comma is None for point, comma in found
    )


def _lacks_row_names(layout: Layout, cells: Sequence[str]) -> bool:
    """R leaves out the heading of its row names. It quotes the others, unless spaces or tabs part them."""
    is_spaced = layout.separator in " \t" and len(cells) > 1
    return len(cells) == layout.width - 1 and (layout.has_quoted_top or is_spaced)


def _fit_names(layout: Layout, cells: list[str]) -> list[str] | None:
    names = ["", *cells] if _lacks_row_names(layout, cells) else layout.fitted(cells)
    return names and [tidy(name) for name in names]


def _find_header(name: str, layout: Layout, rows: dict[int, list[str]], numeric: set[int]) -> tuple[int | None, int]:
    """The header's line, if there is one, and the first line of data."""
    candidates: dict[int, list[str]] = {}
    first_line = max(rows) + 1
    for index, row in rows.items():
        cells = _fit_names(layout, row) or _unlisted_tail(layout, row, rows)
        below = [later for place, later in rows.items() if place > index]
        if cells is None:
            if sum(map(is_number, row)) * 2 > len(row):
                first_line = index  # a data row of the wrong width, which the reader will report
                break
        elif _is_heading(cells, numeric, below, bool(candidates)):
            if sum(map(bool, cells)) > 1 or layout.width <= 2:
                candidates[index] = cells
                rows[index] = cells
        elif not _is_note(cells, numeric, below):
            first_line = index
            break
    return _best_header(name, candidates), first_line


def _unlisted_tail(layout: Layout, row: list[str], rows: dict[int, list[str]]) -> list[str] | None:
    """A header that stops short because the data rows end in a separator."""
    last = list(rows.values())[-1]
    is_short = 1 < len(row) < layout.width and not "".join(last[len(row) :]).strip()
    return [*map(tidy, row), *[""] * (layout.width - len(row))] if is_short and all(map(is_word, row)) else None


def _is_heading(cells: list[str], numeric: set[int], below: list[list[str]], follows_heading: bool) -> bool:
    ends_in_class = bool(cells[-1]) and any(row[-1:] == cells[-1:] for row in below)
    if not numeric:
        values = {cell for row in below for cell in row}
        return not (follows_heading or ends_in_class or 2 * sum(cell in values for cell in cells) > len(cells))
    over_numbers = [cells[i] for i in numeric]
    has_words = any(map(is_word, over_numbers))
    if follows_heading:
        is_repeated = ends_in_class and sum(row[-1:] == cells[-1:] for row in below) * 10 > len(below)
        return has_words and not any(map(is_number, over_numbers)) and not is_repeated
    if not any(map(is_number, over_numbers)):
        return has_words
    # Numbers may be names too, as years or a data frame's 0,1,2 are; but not in a row that looks like data.
    counted_part = cells[cells[0] == "" : -1]
    is_counting = len(counted_part) > (cells[0] != "") and counted_part == list(map(str, range(len(counted_part))))
    # Without the index column, it takes other classes below to tell such a header from the row 0,1,yes.
    last_values = len({row[-1] for row in below if row})
    are_row_names = is_word(cells[-1]) and last_values == len(below) > 2
    has_other_classes = not ends_in_class and last_values > 1 and not are_row_names
    if is_counting and (cells[0] == "" or has_other_classes):
        return not is_number(cells[-1]) or cells[-1] == str(len(counted_part))
    has_decimals = any(is_number(cell) and not cell.isdecimal() for cell in cells)
    is_named = name_key(cells[-1]) in LABEL_HEADINGS or (has_words and not has_decimals)
    return is_named and not ends_in_class and not is_number(cells[-1])


def _is_note(cells: list[str], numeric: set[int], below: list[list[str]]) -> bool:
    """A line such as `Rows:,150,,` that a spreadsheet padded out, with the header still to come."""
    filled = [cell for cell in cells if cell]
    if not (filled and is_word(filled[0]) and len(filled) <= 2 < len(cells) and numeric):
        return False
    return any(len(row) > max(numeric) and all(is_word(row[i]) for i in numeric) for row in below[:20])


def _best_header(name: str, candidates: dict[int, list[str]]) -> int | None:
    """Of a header with a row of units or of group names beside it, the one that names the most columns."""

    def merit(index: int) -> tuple[int, bool, bool, bool]:
        cells = candidates[index]
        names_label = any(name_key(cell) in LABEL_HEADINGS for cell in cells)
        is_units = all(cell[0] in "([" for cell in cells if cell)
        return (
            len(set(cells) - {""}),
            names_label,
            not is_units,
            index + 1 in candidates or index == max(candidates),
        )

    ranked = sorted(candidates, key=merit, reverse=True)
    if len(ranked) > 1 and merit(ranked[0]) == merit(ranked[1]) and candidates[ranked[0]] != candidates[ranked[1]]:
        first, second = sorted(ranked[:2])
        raise InputError(f"{name}: lines {first + 1} and {second + 1} both look like the header. Delete one.")
    return ranked[0] if ranked else None


def _commented_header(layout: Layout, above: Sequence[str]) -> list[str] | None:
    """numpy's savetxt writes the header as a comment, and a heading such as `# of rooms` looks like one."""
    if not above or not above[-1].startswith(("#", "%")):
        return None
    cells = [tidy(cell) for cell in split_line(above[-1].lstrip("#% "), layout.separator)]
    if len(cells) != layout.width or not all(map(is_word, cells)):
        return None
    is_part_of_name = layout.separator != " " and (" " in cells[0] or above[-1][0] == "%")
    return [tidy(split_line(above[-1], layout.separator)[0]), *cells[1:]] if is_part_of_name else cells
