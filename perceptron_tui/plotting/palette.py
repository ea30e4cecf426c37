"""Every colour and mark. Nothing relies on colour alone, and nothing sets red against green."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache, partial
from typing import NamedTuple

from rich.style import Style

from perceptron_tui.notation import plain, to_ascii

POSITIVE_MARK, NEGATIVE_MARK, MIXED_MARK = "●▲◆"
SHADES = " ∙░▒▓"
HEAT_LEVELS = 10
# Even, so that the boundary at 0.5 parts two levels.
OUTPUT_LEVELS = 8
# Odd, so that a weight of 0 has a level of its own.
WEIGHT_LEVELS = 11
PIXEL_LEVELS = 7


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
    FULL_POSITIVE = auto()
    FULL_NEGATIVE = auto()
    FULL_MIXED = auto()
    THIRD = auto()
    FOURTH = auto()
    FIFTH = auto()
    SIXTH = auto()
    WRONG_THIRD = auto()
    WRONG_FOURTH = auto()
    WRONG_FIFTH = auto()
    WRONG_SIXTH = auto()
    HEAT = auto()
    """From here on there is an ink in the colour of each paper from HEAT on, for the upper half of a cell."""


CLASS_INKS = (Ink.NEGATIVE, Ink.POSITIVE, Ink.THIRD, Ink.FOURTH, Ink.FIFTH, Ink.SIXTH)
"""With more classes they come round again, and the marks tell them apart."""
WRONG_INKS = (
    *(Ink.WRONG_NEGATIVE, Ink.WRONG_POSITIVE, Ink.WRONG_THIRD),
    *(Ink.WRONG_FOURTH, Ink.WRONG_FIFTH, Ink.WRONG_SIXTH),
)


class Paper(IntEnum):
    PLAIN = 0
    BAR = auto()
    POSITIVE = auto()
    NEGATIVE = auto()
    CURRENT = auto()
    HEAT = 5
    """The first of HEAT_LEVELS papers, from low error to high."""
    SOLUTION = HEAT + HEAT_LEVELS
    OUTPUT = SOLUTION + 1
    """The first of OUTPUT_LEVELS papers, from an output of 0 to one of 1."""
    WEIGHT = OUTPUT + OUTPUT_LEVELS
    """The first of WEIGHT_LEVELS papers, from the most negative weight to the most positive."""
    PIXEL = WEIGHT + WEIGHT_LEVELS
    """The first of PIXEL_LEVELS papers, from a blank pixel to a full one."""
    REGION = PIXEL + PIXEL_LEVELS
    """The first of as many papers as there are CLASS_INKS, for three classes or more."""


INK_COUNT = Ink.HEAT + Paper.REGION - Paper.HEAT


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
_MIXED = Colour(182, 96, "bright_magenta", "magenta")
_CLASS_COLOURS = (
    *(_NEGATIVE, _POSITIVE, Colour(212, 126, "bright_magenta", "magenta"), Colour(253, 238, "bright_white", "black")),
    *(Colour(43, 30, "bright_green", "cyan"), Colour(227, 100, "yellow", "yellow")),
)
_INKS = {
    Ink.TEXT: Colour(252, 235, "white", "black"),
    Ink.STRONG: Colour(255, 232, "bright_white", "black", "bold"),
    Ink.MUTED: Colour(246, 241, "white", "black"),
    Ink.FAINT: Colour(240, 248, "bright_black", "bright_black", emphasis_without_colour="dim"),
    Ink.ACCENT: Colour(147, 55, "bright_magenta", "magenta", "bold"),
    Ink.CHANGED: Colour(228, 94, "bright_white", "magenta", emphasis_without_colour="bold"),
    Ink.ALERT: Colour(211, 161, "bright_red", "red", "bold"),
    Ink.SELECTED: Colour(147, 55, "white", "blue", "reverse"),
    **dict(zip(CLASS_INKS, _CLASS_COLOURS, strict=True)),
    Ink.MIXED: _MIXED,
    **{ink: colour._replace(emphasis="reverse") for ink, colour in zip(WRONG_INKS, _CLASS_COLOURS, strict=True)},
    Ink.WRONG_MIXED: _MIXED._replace(emphasis="reverse"),
    Ink.LINE: Colour(231, 16, "bright_white", "black", "bold"),
    Ink.GHOST: Colour(244, 245, "bright_black", "bright_black", emphasis_without_colour="dim"),
    Ink.PINNED: Colour(213, 127, "magenta", "magenta"),
    Ink.BEST: Colour(121, 29, "bright_green", "green"),
    Ink.FULL_POSITIVE: _POSITIVE._replace(dark=159, light=17, emphasis="bold"),
    Ink.FULL_NEGATIVE: _NEGATIVE._replace(dark=229, light=88, emphasis="bold"),
    Ink.FULL_MIXED: _MIXED._replace(dark=225, light=53, emphasis="bold"),
}
# In the order of Paper. The 256-colour table has few dark colours, so some of its tints are greys.
_PAPERS = {
    "dark": [
        *(233, 235, 17, 235, 60),
        *(17, 18, 19, 55, 91, 90, 126, 125, 161, 167, 29),
        *(241, 239, 237, 235, 17, 18, 19, 20),
        *(130, 94, 94, 236, 233, 16, 24, 31, 74, 117, 195),
        *(16, 236, 240, 244, 248, 252, 231),
        *(236, 17, 53, 239, 23, 58),
    ],
    "light": [
        *(231, 254, 195, 230, 189),
        *(231, 230, 229, 223, 217, 218, 182, 183, 147, 111, 121),
        *(216, 222, 223, 230, 195, 153, 117, 111),
        *(208, 215, 216, 223, 230, 255, 195, 153, 75, 26, 18),
        *(255, 252, 249, 245, 241, 237, 232),
        *(223, 195, 225, 253, 158, 230),
    ],
}
# Where the terminal has true colour, these take the place of the papers that start at each key.
_TRUE_PAPERS = {
    "dark": {
        Paper.POSITIVE: "#1f3752 #503420",
        Paper.HEAT: "#0c1838 #1b1f52 #2e2568 #442a76 #5b2e7b #72327b #893676 #9f3c6e #b24563 #c25458 #1d6b4f",
        Paper.OUTPUT: "#64401f #503420 #3b291d #261e19 #171e29 #1b2b3e #1f3752 #23466c",
        Paper.WEIGHT: "#8a4716 #693714 #4c2911 #311c0e #1a110b #07080b #1b3a5c #2f6aa3 #5a9fdc #98cdf7 #dff2ff",
        Paper.REGION: "#503420 #1f3752 #4d2745 #38383c #174640 #474420",
    },
    "light": {
        Paper.POSITIVE: "#cfe4fa #fce2c4",
        Paper.HEAT: "#fffdf0 #fff3cf #fee5b5 #fdd4a6 #fbc2a4 #f5b1ab #e9a4b8 #d69cc8 #bd98d6 #9f97df #a5e8c2",
        Paper.OUTPUT: "#f7c88f #fad8b0 #fce8d0 #fef6ec #eff6fe #d8e9fc #c0dbf9 #a7ccf6",
        Paper.WEIGHT: "#e8852c #f0a35c #f5bf8c #f8d7b6 #f7e8d9 #f0f0f0 #d3e3f5 #9dc2ec #5b97d8 #2766b0 #0d3470",
        Paper.REGION: "#fce2c4 #cfe4fa #f8d8ee #e0e0e0 #c8eee6 #f3f0b8",
    },
}
TRUE_COLOUR = 2**24
THEMES = tuple(_PAPERS)


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    colours: int = 256
    """0, 16, 256 or TRUE_COLOUR."""
    is_ascii: bool = False

    @property
    def has_tints(self) -> bool:
        return self.colours >= 256

    def spell(self, text: str) -> str:
        """As it can safely be shown. This comes before layout, since η becomes three letters in ASCII."""
        return to_ascii(plain(text)) if self.is_ascii else plain(text)


@cache
def styles(look: Look) -> Callable[[int, int], Style]:
    """Gives the style for an ink on a paper."""
    return cache(partial(_style, look))


def _style(look: Look, ink: int, paper: int) -> Style:
    if ink >= Ink.HEAT:
        return Style(color=_paper_colour(look, Paper.HEAT + ink - Ink.HEAT), bgcolor=_paper_colour(look, paper))
    colour, is_dark = _INKS[Ink(ink)], look.theme == "dark"
    if not look.colours:
        return Style.parse(colour.emphasis or colour.emphasis_without_colour or "none")
    if look.has_tints:
        front, back = f"color({colour.dark if is_dark else colour.light})", _paper_colour(look, paper)
    else:
        front, back = (colour.dark_16, "black") if is_dark else (colour.light_16, "bright_white")
    return Style.parse(f"{colour.emphasis} {front} on {back}")


def _paper_colour(look: Look, paper: int) -> str:
    if look.colours == TRUE_COLOUR:
        for first, colours in _TRUE_PAPERS[look.theme].items():
            if 0 <= paper - first < len(colours.split()):
                return colours.split()[paper - first]
    return f"color({_PAPERS[look.theme][paper]})"
