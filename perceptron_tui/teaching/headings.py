"""What the columns of a table that was worked by hand stand for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from perceptron_tui.data.cells import tidy
from perceptron_tui.data.choosing.lookup import class_finder
from perceptron_tui.files.escaping import for_latex, for_spreadsheet
from perceptron_tui.learning.names import of_owner, unit_names
from perceptron_tui.learning.setup import Setup
from perceptron_tui.notation import name_key

ESCAPED_BAR = "\N{BROKEN BAR}"
"""Stands for Markdown's escaped bar, which does not part cells."""

_ALIASES = {"w0": "b", "bias": "b", "theta": "θ", "threshold": "θ"}
_KNOWN = re.compile(r"b|θ|w[1-9]\d{0,3}|step|sum|y")
_PREDICTION = re.compile(r"y(hat|pred|out|')|haty|\u0177|pred(icted|iction)?")
_TARGET = re.compile(r"[dt]|y(true|d)|target|label|class|(desired|expected)(output)?")
_OUTPUT = re.compile(r"o|a|out|output|actual(output)?")
"""Headings that some courses give to the prediction, and others to the target."""
_SIGMOID = re.compile(r"o|\u03c3|sigmoid|sigma")
_OF_A_CLASS = re.compile(r"b|θ|w[1-9]\d{0,3}|sum|o|delta|alpha\d{1,7}")
_OF_A_KERNEL = re.compile(r"alpha\d{1,7}|count")
_CLASS_ALIASES = {**_ALIASES, "score": "sum", "s": "sum", "g": "sum", "p": "o", "δ": "delta"}
_PARTING = re.compile(r"[\s_.,:^()\[\]]+")


class Owners(NamedTuple):
    """What a run's columns may belong to, beyond one neuron."""

    classes: Sequence[str] = ()
    units: Sequence[str] = ()
    has_deltas: bool = False
    has_alphas: bool = False

    @classmethod
    def of(cls, setup: Setup) -> Owners:
        classes, settings = setup.dataset.about.class_names if setup.scheme else (), setup.settings
        return cls(classes, unit_names(setup), settings.backpropagates, settings.kernel != "none")


def meanings_of(titles: Sequence[str], has_o: bool, owners: Owners) -> list[list[str]]:
    """What each column may hold. `y` is the output in some courses, and the target in others.

    The last meaning serves if no other can be read.
    """
    if owners.classes:
        return [_class_meaning(titles, owners)]
    headings = ["o" if has_o and _SIGMOID.fullmatch(key_of(title)) else heading_of(title, owners) for title in titles]

    def first(pattern: re.Pattern[str]) -> int | None:
        matches = (place for place, title in enumerate(titles) if pattern.fullmatch(key_of(title)))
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


def _class_meaning(titles: Sequence[str], owners: Owners) -> list[str]:
    """Beside a column that is plainly the prediction, y is the true class."""
    headings = [heading_of(title, owners) for title in titles]
    for place, key in enumerate(map(key_of, titles)):
        if _PREDICTION.fullmatch(key) or key == "winner":
            headings = ["target" if heading == "y" else heading for heading in headings]
            headings[place] = "y"
            break
    return headings


def heading_of(cell: str, owners: Owners) -> str:
    """The column's name as we know it, or nothing for a column to ignore."""
    key = key_of(cell).replace("\N{GREEK SMALL LETTER ALPHA}", "alpha").replace("δ", "delta")
    key = _ALIASES.get(key, key)
    if owned := _heading_with_class(cell, (*owners.classes, *owners.units)):
        return owned
    if key in owners.units:
        return key
    if owners.has_deltas and (unit := key.replace("delta", "h")) in owners.units:
        return of_owner("delta", unit)
    if owners.classes:
        return key if key in ("step", "y") else ""
    is_own = (owners.has_deltas and key == "delta") or (owners.has_alphas and _OF_A_KERNEL.fullmatch(key))
    return key if is_own or _KNOWN.fullmatch(key) else ""


def _heading_with_class(cell: str, classes: Sequence[str]) -> str:
    """A symbol and a class, in either order: w1_cat, cat w1, w1(cat)."""
    words, spellings = _words(cell), _spellings(tuple(classes))
    for symbol, rest in ((words[:1], words[1:]), (words[-1:], words[:-1])):
        known = _CLASS_ALIASES.get("".join(symbol), "".join(symbol))
        if rest in spellings and _OF_A_CLASS.fullmatch(known):
            return of_owner(known, spellings[rest])
    return ""


def class_in(cell: str, classes: Sequence[str]) -> str | None:
    return class_finder(classes)(cell) or _spellings(tuple(classes)).get(_words(cell))


@lru_cache(maxsize=2)
def _spellings(classes: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    """Each class by its words, also as a trace escapes them."""
    escapes = for_spreadsheet, for_latex, lambda name: name.replace("|", ESCAPED_BAR), str
    return {_words(escape(name)): name for escape in escapes for name in classes}


def _words(text: str) -> tuple[str, ...]:
    bare = re.sub(r"[${}\\]", "", name_key(tidy(text)))
    return tuple(_PARTING.sub(" ", re.sub(r"^w_(?=\d+[_^( \[])", "w", bare)).split())


def key_of(cell: str) -> str:
    return re.sub(r"[\s_${}\\]", "", name_key(tidy(cell)))
