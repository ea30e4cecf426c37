"""The mark and the colour of each class. The mark alone is enough to tell them apart."""

from collections.abc import Sequence
from string import ascii_uppercase, digits
from typing import NamedTuple

from rich.cells import cell_len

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
    """Shapes while they last. After that a name of one character is its own mark, and the others get unused letters."""
    marks, test_marks = _SHAPES, _HOLLOW_SHAPES
    if len(names) > len(_SHAPES):
        own = {name for name in names if len(name) == 1 and name.isascii() and name.isalnum()}
        unused = (mark for mark in ascii_uppercase + digits if mark not in own and mark.lower() not in own)
        marks = "".join(name if name in own else next(unused) for name in names)
        test_marks = marks if len(set(marks.lower())) < len(marks) else marks.lower()
    return [Symbol(marks[i], test_marks[i], CLASS_INKS[i % len(CLASS_INKS)]) for i in range(len(names))]


def class_titles(about: About, longest: int = 16) -> list[Span]:
    """Each class's mark and name, in its colour."""
    named = zip(symbols_for(about.class_names), about.class_names, strict=True)
    return [
        (name if name == symbol.mark else f"{symbol.mark} {shortened(plain(name), longest)}", symbol.ink)
        for symbol, name in named
    ]


def class_legend(names: Sequence[str], width: int) -> list[list[Span]]:
    """Of two, the positive comes first. Names are shortened until all fit, and if none would do, it says so."""
    named = [(symbol, name) for symbol, name in zip(symbols_for(names), names, strict=True) if name != symbol.mark]
    for longest in (14, 10, 7, 5):
        entries: list[list[Span]] = [
            [(symbol.mark, symbol.ink), (f" {shortened(plain(name), longest)}", Ink.MUTED)] for symbol, name in named
        ]
        if len(names) == 2:
            return entries[::-1]
        if sum(cell_len(entry[1][0]) + 3 for entry in entries) < width:
            return entries
    return [[("6", Ink.ACCENT), (" names the classes", Ink.MUTED)]]
