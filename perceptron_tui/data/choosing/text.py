"""Tells categories, which can be learned from, from names, codes and other text."""

import re

import numpy as np

from perceptron_tui.data.cells import MISSING_NUMBER, is_number
from perceptron_tui.data.choosing.headings import says_remark
from perceptron_tui.data.table import Column
from perceptron_tui.learning.features import MOST_CATEGORIES
from perceptron_tui.notation import name_key

_UNIT = "(?:[%$\N{EURO SIGN}\N{POUND SIGN}]|[ckm]?m|[km]?g|lbs?|in|ft|m?[ls]|h)?"
_AMOUNT_OR_DATE = re.compile(rf"[-+]?{_UNIT} ?\d[\d.,]* ?{_UNIT}|\d+[-/.]\d\d?[-/.]\d+.*")
_PARTS_OF_DATA = {"train", "training", "test", "testing", "val", "valid", "validation", "dev"}


def can_be_categories(column: Column) -> bool:
    """How a column is read once it is a feature: as categories, or else as numbers."""
    if column.kind == "empty" or not (column.is_nominal or column.words) or column.class_count > MOST_CATEGORIES:
        return False
    words = _words(column)
    if column.is_nominal:
        return column.kind == "text" or not np.isin(column.numbers[~np.isnan(column.numbers)], (0, 1)).all()
    if not column.text_cells.any() or all(_AMOUNT_OR_DATE.fullmatch(word) or is_number(word) for word in words):
        return False
    # Among numbers, a word that is common is a category, as in 2, 3, 4, 5more. A rare one is a slip.
    word_cells = int(np.count_nonzero(column.text_cells))
    return column.kind == "text" or (word_cells >= 3 * len(words) and 5 * word_cells >= len(column.values))


def is_free_text(column: Column) -> bool:
    """Names and remarks: too many values, values that do not recur, or mostly nothing."""
    if not can_be_categories(column):
        return column.kind == "text"
    if column.is_nominal:
        return False
    members = column.classes[1]
    counts = np.bincount(members[members >= 0])
    do_recur = counts.min() > 1 or 2 * len(counts) <= counts.sum() or len(counts) == 2 < counts.sum()
    return not do_recur or 2 * int(counts.sum()) < len(members) or says_remark(column)


def is_mixed_codes(column: Column) -> bool:
    """Such as ticket numbers, of which many have letters in front."""
    if len(column.words) < 3 or column.kind != "numbers" or can_be_categories(column):
        return False
    codes = [word for word in _words(column) if word[0].isalpha() and re.search(r"\d\d", word)]
    numbers = column.values[~np.isnan(column.values)]
    is_common = 20 * np.count_nonzero(column.text_cells) >= len(column.values)
    return len(codes) >= 3 and bool(is_common and (numbers == numbers.round()).all())


def marks_the_split(column: Column) -> bool:
    return column.kind == "text" and column.class_count <= 3 and set(map(name_key, _words(column))) <= _PARTS_OF_DATA


def _words(column: Column) -> list[str]:
    return [word for word in column.words if word.casefold() not in MISSING_NUMBER]
