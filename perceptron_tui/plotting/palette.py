"""Every colour and mark. Nothing relies on colour alone, and nothing sets red against green."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache, partial
from typing import NamedTuple

from rich.style import Style

POSITIVE_MARK, NEGATIVE_MARK, MIXED_MARK = "●▲◆"
TEST_MARKS = "○△◇"
SHADES = " ∙░▒▓"
HEAT_LEVELS = 7
# Even, so that the boundary at 0.5 parts two levels.
OUTPUT_LEVELS = 8


class Ink(IntEnum):
    TEXT = 0
    STRONG = auto()
    MUTED = auto()
    FAINT = auto()
    ACCENT = auto()
    CHANGED = auto()
    ALERT = auto()
    SELECTED = auto()
    POSITIVE = auto()
    NEGATIVE = auto()
    MIXED = auto()
    WRONG_POSITIVE = auto()
    WRONG_NEGATIVE = auto()
    WRONG_MIXED = auto()
    LINE = auto()
    GHOST = auto()
    PINNED = auto()
    BEST = auto()


class Paper(IntEnum):
    PLAIN = 0
    BAR = auto()
    POSITIVE = auto()
    NEGATIVE = auto()
    SOLUTION = auto()
    CURRENT = auto()
    HEAT = 6
    """The first of HEAT_LEVELS papers, from low error to high."""
    OUTPUT = HEAT + HEAT_LEVELS
    """The first of OUTPUT_LEVELS papers, from an output of 0 to one of 1."""


class Colour(NamedTuple):
    """Numbers are in the 256-colour table, which costs fewer bytes than true colour and looks the same."""

    dark: int
    light: int
    dark_16: str
    light_16: str
    emphasis: str = ""
    emphasis_without_colour: str = ""


_POSITIVE = Colour(81, 25, "bright_cyan", "blue")
_NEGATIVE = Colour(215, 166, "bright_yellow", "red")
_MIXED = Colour(255, 232, "bright_white", "black")
_INKS = {
    Ink.TEXT: Colour(252, 235, "white", "black"),
    Ink.STRONG: _MIXED._replace(emphasis="bold"),
    Ink.MUTED: Colour(246, 241, "white", "black"),
    Ink.FAINT: Colour(240, 248, "bright_black", "bright_black", emphasis_without_colour="dim"),
    Ink.ACCENT: Colour(147, 55, "bright_magenta", "magenta", "bold"),
    Ink.CHANGED: Colour(228, 94, "bright_white", "magenta", emphasis_without_colour="bold"),
    Ink.ALERT: Colour(211, 161, "bright_red", "red", "bold"),
    Ink.SELECTED: Colour(147, 55, "white", "blue", "reverse"),
    Ink.POSITIVE: _POSITIVE,
    Ink.NEGATIVE: _NEGATIVE,
    Ink.MIXED: _MIXED,
    Ink.WRONG_POSITIVE: _POSITIVE._replace(emphasis="reverse"),
    Ink.WRONG_NEGATIVE: _NEGATIVE._replace(emphasis="reverse"),
    Ink.WRONG_MIXED: _MIXED._replace(emphasis="reverse"),
    Ink.LINE: Colour(231, 16, "bright_white", "black", "bold"),
    Ink.GHOST: Colour(244, 245, "bright_black", "bright_black", emphasis_without_colour="dim"),
    Ink.PINNED: Colour(213, 127, "magenta", "magenta"),
    Ink.BEST: Colour(121, 29, "bright_green", "green"),
}
# Dark tints turn garish in the 256-colour table, so there they are greys.
_PAPERS = {
    "dark": [233, 235, 236, 234, 23, 60, *range(232, 232 + 2 * HEAT_LEVELS, 2), *range(232, 232 + OUTPUT_LEVELS)],
    "light": [
        231,
        254,
        253,
        255,
        158,
        189,
        231,
        255,
        254,
        253,
        251,
        250,
        248,
        231,
        *range(255, 256 - OUTPUT_LEVELS, -1),
    ],
}
_TRUE_TINTS = {
    "dark": {Paper.POSITIVE: "#10243a", Paper.NEGATIVE: "#2e1c0e"},
    "light": {Paper.POSITIVE: "#e0eefc", Paper.NEGATIVE: "#fdeedd"},
}
_TRUE_OUTPUTS = {
    "dark": ("#4a2a0c", "#3b230e", "#2c1d10", "#1d1611", "#131921", "#122336", "#112d4b", "#103760"),
    "light": ("#f9d3a6", "#fbdfbf", "#fcebd7", "#fef7ef", "#f1f7fe", "#dcebfc", "#c7dffa", "#b2d3f8"),
}
THEMES = tuple(_PAPERS)


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    colours: int = 256
    """0, 16, 256, or more for true colour."""
    is_ascii: bool = False

    @property
    def has_tints(self) -> bool:
        return self.colours >= 256


@cache
def styles(look: Look) -> Callable[[int, int], Style]:
    """Gives the style for an ink on a paper."""
    return cache(partial(_style, look))


def _style(look: Look, ink: int, paper: int) -> Style:
    colour, is_dark = _INKS[Ink(ink)], look.theme == "dark"
    if not look.colours:
        return Style.parse(colour.emphasis or colour.emphasis_without_colour or "none")
    if not look.has_tints:
        front, back = (colour.dark_16, "black") if is_dark else (colour.light_16, "bright_white")
    else:
        front, back = (
            f"color({colour.dark if is_dark else colour.light})",
            f"color({_PAPERS[look.theme][paper]})",
        )
        if look.colours > 256 and paper in (Paper.POSITIVE, Paper.NEGATIVE):
            back = _TRUE_TINTS[look.theme][Paper(paper)]
        if look.colours > 256 and paper >= Paper.OUTPUT:
            back = _TRUE_OUTPUTS[look.theme][paper - Paper.OUTPUT]
    return Style.parse(f"{colour.emphasis} {front} on {back}")
