"""Columns and classes as the user names them, and the way back from a column to its name in an option."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import groupby

from perceptron_tui.data.cells import readings
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.notation import exact, listing, name_key, plain, quoted, word_key

_MOST_COMMAS_IN_A_NAME = 5
_MOST_NAMES_SPELLED = 8


def find_column(table: Table, name: str) -> Column | None:
    """By its name if it has one, else by its number from 1."""
    matches = table.named(name)
    if len(matches) > 1:
        numbers = listing([str(table.number_of(column)) for column in matches], "or")
        raise InputError(f"{table.name} has several columns named {quoted(name)}. Give its number: {numbers}.")
    digits = name.strip() if table.has_header else name.strip().removeprefix("x")
    if not matches and digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(table.columns):
        return table.columns[int(digits) - 1]
    return matches[0] if matches else None


def find_columns(table: Table, parts: Sequence[object], option: str) -> list[Column]:
    """Those of a list of names, numbers and ranges."""

    def complain(text: str) -> tuple[Column, ...]:
        raise InputError(no_column(table, text, option))

    runs = look_up(parts, lambda text: _column_or_range(table, text), complain)
    return list(dict.fromkeys(column for run in runs for column in run))


def _column_or_range(table: Table, text: str) -> tuple[Column, ...] | None:
    if (column := find_column(table, text)) is not None:
        return (column,)
    for dash in re.finditer("[-:\u2013]", text):
        first, last = find_column(table, text[: dash.start()]), find_column(table, text[dash.end() :])
        if first is not None and last is not None:
            start, end = sorted((table.number_of(first), table.number_of(last)))
            return tuple(table.columns[start - 1 : end])
    return None


def no_column(table: Table, name: str, option: str) -> str:
    names = listing([column.name for column in table.columns], "or", most=40)
    known = f"{names}, or a number" if table.has_header else "a number"
    ranges = "" if option == "--label" else ", or a range of them"
    return f"{table.name} has no column {quoted(name)}. {option} takes {known} from 1 to {len(table.columns)}{ranges}."


def class_finder(names: Sequence[str]) -> Callable[[str], str | None]:
    """Finds a class among `names` however it is spelled: 1.0 for 1, YES for yes."""
    by_key = {word_key(name): name for name in reversed(names)}

    def find(wanted: str) -> str | None:
        point, comma = readings(wanted)
        value = comma if point is None else point
        return by_key.get(word_key(wanted)) or (None if value is None else by_key.get(exact(value)))

    return find


def look_up[T](parts: Sequence[object], find: Callable[[str], T | None], otherwise: Callable[[str], T]) -> list[T]:
    """Finds each name of a list that was split at commas, joining parts again where a name holds one."""
    texts, found, start = list(map(str, parts)), [], 0
    while start < len(texts):
        for end in range(start + 1, min(start + _MOST_COMMAS_IN_A_NAME + 1, len(texts)) + 1):
            if (match := find(",".join(texts[start:end]))) is not None:
                break
        else:
            match, end = otherwise(texts[start]), start + 1
        found.append(match)
        start = end
    return list(dict.fromkeys(found))


def spelled(table: Table, column: Column) -> str:
    """Its name where that can be typed and leads back to it; else its number."""
    name = column.name
    is_typable = table.has_header and plain(name) == name and "," not in name and name_key(name) != "all"
    number = str(table.number_of(column))
    with suppress(InputError):
        # In a table headed 0, 1, 2… a number would be taken for a name.
        if (is_typable or table.named(number)) and find_column(table, name) is column:
            return name
    return number


def spelled_list(table: Table, columns: Collection[Column]) -> tuple[str, ...]:
    """In the table's order. A long list is shortened with ranges."""
    chosen = set(columns)
    words: list[str] = []
    for is_chosen, group in groupby(table.columns, chosen.__contains__):
        if not is_chosen:
            continue
        run = tuple(group)
        as_range = f"{spelled(table, run[0])}-{spelled(table, run[-1])}"
        if len(chosen) > _MOST_NAMES_SPELLED and len(run) > 2 and _column_or_range(table, as_range) == run:
            words.append(as_range)
        else:
            words.extend(spelled(table, column) for column in run)
    return tuple(words)


def offer(why: str, **options: object) -> str:
    """Options to add to the command, ready to paste, with what they would do."""
    return f"{as_arguments(options)} ({why})"
