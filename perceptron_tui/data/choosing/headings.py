"""What a column's heading says about it."""

import re

from perceptron_tui.data.cells import LABEL_HEADINGS
from perceptron_tui.data.table import Column, Table
from perceptron_tui.notation import name_key

_OUTPUTS = {
    *("d", "t", "y", "output", "out", "desired", "desired output", "expected"),
    *("and", "or", "nand", "nor", "xor", "xnor"),
}
_OUTCOMES = {
    *("labels", "classes", "targets", "outcome", "response", "result"),
    *("diagnosis", "species", "survived", "pass", "passed"),
}
_NUMBERING = re.compile(
    r"(.*[ ._])?(no|nr|num|number|code)\.?|s\.?no\.?|serial|row|day|sample|example|instance|pattern|case|obs"
)


def says_label(column: Column) -> bool:
    return name_key(column.name) in LABEL_HEADINGS


def mentions_label(column: Column) -> bool:
    words = re.split(r"[ _.-]+", name_key(column.name))
    return len(words) > 1 and any(word in LABEL_HEADINGS for word in words)


def names_an_output(table: Table, column: Column) -> bool:
    """A letter that follows another of the headings is one of a series: y beside x is a coordinate."""
    word = name_key(column.name)
    return word in _OUTPUTS and not (len(word) == 1 and table.named(chr(ord(word) - 1)))


def suggests_label(table: Table, column: Column) -> bool:
    return name_key(column.name) in _OUTCOMES or names_an_output(table, column)


def says_numbering(column: Column) -> bool:
    return bool(_NUMBERING.fullmatch(name_key(column.name)))


def says_remark(column: Column) -> bool:
    return name_key(column.name).removesuffix("s") in ("name", "note", "remark", "comment")


def is_symbol(column: Column) -> bool:
    """A letter or a numbered name, such as b or x12."""
    return len(column.name) == 1 or column.name[-1:].isdecimal()
