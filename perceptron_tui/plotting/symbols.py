"""The mark and the colour of each class. The mark alone is enough to tell them apart."""

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from perceptron_tui.learning.about import About
from perceptron_tui.notation import plain, shortened
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import CLASS_INKS, NEGATIVE_MARK, POSITIVE_MARK, Ink

_SHAPES, _HOLLOW_SHAPES = f"{NEGATIVE_MARK}{POSITIVE_MARK}■▼◀", "△○□▽◁"


class Symbol(NamedTuple):
    mark: str
    test_mark: str
    ink: Ink


def symbols_for(names: Sequence[str]) -> list[Symbol]:
    """Shapes while they last. After that letters, unless each class is named by a character of its own."""
    if len(names) <= len(_SHAPES):
        marks, test_marks = _SHAPES, _HOLLOW_SHAPES
    elif all(len(name) == 1 and name.isascii() and name.isalnum() for name in names):
        marks = test_marks = "".join(names)
    else:
        marks, test_marks = ascii_uppercase + "2345", ascii_lowercase + "2345"
    return [Symbol(marks[i], test_marks[i], CLASS_INKS[i % len(CLASS_INKS)]) for i in range(len(names))]


def class_titles(about: About, longest: int = 16) -> list[Span]:
    """Each class's mark and name, in its colour."""
    named = zip(symbols_for(about.class_names), about.class_names, strict=True)
    return [
        (name if name == symbol.mark else f"{symbol.mark} {shortened(plain(name), longest)}", symbol.ink)
        for symbol, name in named
    ]
