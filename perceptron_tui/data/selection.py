"""Chooses the label, features and classes of a table, and says what was left out."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from perceptron_tui.data.cells import LABEL_HEADINGS, readings
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import ChoiceNeeded, InputError
from perceptron_tui.learning.arrays import Bools, Floats
from perceptron_tui.learning.dataset import MAX_FEATURES, NOT_CHOSEN, About, Rows
from perceptron_tui.learning.options import LARGEST
from perceptron_tui.notation import counted, exact, listing, name_key, plain, quoted

_MOST_CLASSES = 10
T = TypeVar("T")


def select(table: Table, options: DataOptions) -> tuple[About, Rows]:
    label = choose_label(table, options.label)
    features, notes = choose_features(table, label, options.features)
    positive, negative = choose_classes(table, label, options)
    rows, skipped, row_notes = labelled_rows(table, features, label, positive, negative)
    for side, sign in ((positive, 1), (negative, -1)):
        if not (rows.targets == sign).any():
            raise InputError(f"Every row of class {listing(side)} in {table.name} has a missing value.")
    names = [column.name for column in table.columns]
    if not table.has_header and features == list(table.columns[: len(features)]):
        names[: len(features)] = [f"x{i + 1}" for i in range(len(features))]
    about = About(
        name=table.name,
        features=tuple(names[table.columns.index(column)] for column in features),
        label=label.name,
        positive=tuple(positive),
        negative=tuple(negative),
        skipped_rows=skipped,
        notes=(*table.notes, *notes, *row_notes),
        columns=tuple(names),
        has_header=table.has_header,
    )
    return about, rows


def find_column(table: Table, name: str) -> Column | None:
    """By its name if it has one, else by its number from 1."""
    matches = table.named(name)
    if len(matches) > 1:
        numbers = [str(table.columns.index(column) + 1) for column in matches]
        raise InputError(f"{table.name} has several columns named {quoted(name)}: numbers {listing(numbers)}.")
    digits = name.strip() if table.has_header else name.strip().removeprefix("x")
    if not matches and digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(table.columns):
        return table.columns[int(digits) - 1]
    return matches[0] if matches else None


def class_finder(names: Sequence[str]) -> Callable[[str], str | None]:
    """Finds a class among `names` however it is spelled: 1.0 for 1, YES for yes."""
    by_key = {name_key(name): name for name in reversed(names)}

    def find(wanted: str) -> str | None:
        point, comma = readings(wanted)
        value = comma if point is None else point
        return by_key.get(name_key(wanted)) or (None if value is None else by_key.get(exact(value)))

    return find


def _look_up(parts: Sequence[object], find: Callable[[str], T | None], complain: Callable[[str], str]) -> list[T]:
    """Finds each name of a list that was split at commas, joining parts again where a name holds one."""
    texts, found, start = list(map(str, parts)), [], 0
    while start < len(texts):
        for end in range(start + 1, min(start + 6, len(texts)) + 1):
            if (match := find(",".join(texts[start:end]))) is not None:
                break
        else:
            raise InputError(complain(texts[start]))
        found.append(match)
        start = end
    return list(dict.fromkeys(found))


def _no_column(table: Table, name: str, option: str) -> str:
    names = listing([column.name for column in table.columns], "or", most=40)
    known = f"{names}, or a number" if table.has_header else "a number"
    return f"{table.name} has no column {quoted(name)}. {option} takes {known} from 1 to {len(table.columns)}."


def choose_label(table: Table, wanted: str | int | None) -> Column:
    if wanted is not None:
        if (column := find_column(table, str(wanted))) is None:
            raise InputError(_no_column(table, str(wanted), "--label"))
        return column
    headed = [column for column in table.columns if name_key(column.name) in LABEL_HEADINGS]
    headed = headed or _y_beside_numbered_inputs(table)
    if len(headed) == 1:
        return headed[0]
    filled = headed or [column for column in table.columns if column.kind != "empty" and not column.is_id]
    if not headed:
        if len(filled) < 2:
            raise InputError(
                f"{table.name} needs a column of numbers and a column of labels, separated by commas, "
                "semicolons, tabs or spaces."
            )
        last = filled[-1]
        if last.has_at_most(1) and filled[-2].kind == "text":
            last = filled[-2]  # the same remark on every row cannot be the label
        is_plausible = last.kind == "text" or last.has_at_most(_MOST_CLASSES)
        # A column in which no value comes twice is seldom a label, however few the rows are.
        if is_plausible and last.has_at_most(max(len(table) - 1, 2)):
            return last
        two_valued = [column for column in filled if column.has_at_most(2) and not column.has_at_most(1)]
        if len(two_valued) == 1 and (two_valued[0].kind == "text" or not is_plausible):
            return two_valued[0]
        if is_plausible:
            return last
        filled = [column for column in filled if column.has_at_most(_MOST_CLASSES)] or filled
    names = listing([column.name.removeprefix("column ") for column in filled], "or", most=40)
    raise ChoiceNeeded(f"Which column of {table.name} is the label? Choose with --label: {names}.")


def _y_beside_numbered_inputs(table: Table) -> list[Column]:
    """In a table headed y, x1, x2 the label is y, wherever it stands, unless the last column could be one too."""
    named = {name_key(column.name): column for column in table.columns}
    last = table.columns[-1]
    is_last_no_label = re.fullmatch(r"x\d+", name_key(last.name)) or (last.kind == "text" and last.classes[1].min() < 0)
    return [named["y"]] if {"y", "x1"} <= named.keys() and is_last_no_label and named["y"].has_at_most(2) else []


def choose_features(table: Table, label: Column, wanted: Sequence[object]) -> tuple[list[Column], list[str]]:
    others = [column for column in table.columns if column is not label]
    if wanted and [name_key(str(name)) for name in wanted] != ["all"]:
        chosen = _look_up(wanted, lambda name: find_column(table, name), lambda n: _no_column(table, n, "--features"))
        if label in chosen:
            raise InputError(f"{quoted(label.name)} is the label, so --features cannot include it.")
    else:
        chosen = [column for column in others if column.kind == "numbers" and not column.is_id]
    reasons: dict[str, list[str]] = {}
    for column in others:
        if column not in chosen and (column.kind != "empty" or not column.name.startswith("column ")):
            reasons.setdefault(why_left_out(column) or "not chosen", []).append(column.name)
    notes = [f"Left out {listing(names, most=6)}: {reason}." for reason, names in reasons.items()]
    if not chosen:
        raise InputError(" ".join([f"{table.name} has no column of numbers beside the label.", *notes]))
    if len(chosen) > MAX_FEATURES:
        raise InputError(f"{table.name} has {len(chosen):,} features; the limit is {MAX_FEATURES:,}.")
    return chosen, notes


def why_left_out(column: Column) -> str | None:
    if column.is_id:
        return "an id, not a measurement"
    if column.kind == "text":
        return f"text, such as {quoted(column.cell(int(column.text_cells.argmax())))}"
    return "empty" if column.kind == "empty" else None


def choose_classes(table: Table, label: Column, options: DataOptions) -> tuple[list[str], list[str]]:
    names, members = label.classes
    where = f"{'Column ' * table.has_header}{plain(label.name)} of {table.name}"
    where = where[0].upper() + where[1:]
    if len(names) < 2:
        found = f"only the class {quoted(names[0])}" if names else "no labels"
        raise InputError(f"{where} has {found}. Two classes are needed; --label chooses another column.")

    def look_up(wanted: Sequence[object], option: str) -> list[str]:
        return _look_up(
            wanted,
            class_finder(names),
            lambda name: f"{where} has no class {quoted(name)}. {option} takes {listing(names, 'or')}.",
        )

    positive, negative = look_up(options.positive, "--positive"), look_up(options.negative, "--negative")
    if not positive and not negative:
        if len(names) == 2:
            return names[1:], names[:1]
        counts = np.bincount(members[members >= 0])
        described = [
            f"{name} (only on line {table.lines[members == i][0]})" if i < 12 and count == 1 else f"{name} ({count:,})"
            for i, (name, count) in enumerate(zip(names, counts.tolist(), strict=True))
        ]
        raise ChoiceNeeded(
            f"{where} has {len(names):,} classes: {listing(described)}. Choose with --positive, and --negative "
            "unless the rest are negative; or choose another column with --label."
        )
    if both := set(positive) & set(negative):
        raise InputError(f"{quoted(min(both))} cannot be both --positive and --negative.")
    named = {*positive, *negative}
    if not (rest := [name for name in names if name not in named]) and not (positive and negative):
        raise InputError(f"Leave at least one of {listing(names)} for the other side.")
    return positive or rest, negative or rest


def labelled_rows(
    table: Table, features: Sequence[Column], label: Column, positive: Sequence[str], negative: Sequence[str]
) -> tuple[Rows, int, list[str]]:
    """The rows of the chosen classes, how many were skipped for a missing value, and notes on both."""
    names, members = label.classes
    sides = dict.fromkeys(positive, 1.0) | dict.fromkeys(negative, -1.0)
    targets = np.array([*(sides.get(name, 0.0) for name in names), np.nan])[members]
    is_wanted = targets != 0
    X, is_complete = feature_values(table, features, is_wanted)
    is_skipped = is_wanted & ~(is_complete & (members >= 0))
    notes = []
    if unwanted := len(table) - int(np.count_nonzero(is_wanted)):
        others = listing([name for name in names if name not in sides], most=6)
        notes.append(f"Left out {counted(unwanted, 'row')} of {others}: {NOT_CHOSEN}")
    if skipped := int(np.count_nonzero(is_skipped)):
        lines = table.lines[is_skipped]
        places = ", ".join(map(str, lines[:5])) + ", …" * (skipped > 5)
        notes.append(f"Skipped {counted(skipped, 'row')} with a missing value: line{'s' * (skipped > 1)} {places}.")
    rows = Rows(X, targets)
    return (rows.take(is_wanted & ~is_skipped) if unwanted or skipped else rows), skipped, notes


def feature_values(table: Table, features: Sequence[Column], is_wanted: Bools) -> tuple[Floats, Bools]:
    """The columns side by side, and which rows have no value missing. A stray word is an error."""
    is_complete = np.ones(len(table), np.bool_)
    for column in features:
        is_fine = np.abs(column.numbers) <= LARGEST
        if is_fine.all():
            continue
        is_bad = (column.text_cells | (~is_fine & ~np.isnan(column.numbers))) & is_wanted
        if is_bad.any():
            raise InputError(_stray_cell(table, column, int(is_bad.argmax())))
        is_complete &= is_fine
    X = np.empty((len(table), len(features)))
    # Turning columns into rows is several times faster in blocks that fit the processor's cache.
    for start in range(0, len(table), 4096):
        X[start : start + 4096] = np.array([column.numbers[start : start + 4096] for column in features]).T
    return X, is_complete


def _stray_cell(table: Table, column: Column, row: int) -> str:
    cell = column.cell(row)
    place = f"{table.name}, line {table.lines[row]}: {quoted(cell)} in {quoted(column.name)}"
    point, comma = readings(cell)
    if not column.text_cells[row]:
        return f"{place} is beyond ±{LARGEST:g}. Mend the cell, or empty it to skip the row."
    if point is not None and comma is not None:
        return f"{place} could mean {exact(point)} or {exact(comma)}. Write it without a thousands separator."
    return f"{place} is not a number. Mend the cell, empty it to skip the row, or choose other --features."
