"""Colours and marks for white paper. Each class has a mark of its own, so a figure can be printed in grey."""

from typing import Any

from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from perceptron_tui.plotting.palette import CLASS_INKS, Ink

Keywords = dict[str, Any]
"""For one of matplotlib's functions."""

# Okabe and Ito's colours, which differ under each kind of colour blindness. The first two also differ in grey.
CLASS_COLOURS = ("#e69f00", "#0060a0", "#009e73", "#cc79a7", "#d55e00", "#56b4e9")
COLOURS = {
    **dict(zip(CLASS_INKS, CLASS_COLOURS, strict=True)),
    Ink.LINE: "#111111",
    Ink.MUTED: "#666666",
    Ink.GHOST: "#8c8c8c",
    Ink.FAINT: "#c8c8c8",
    Ink.ACCENT: "#6a3d9a",
    Ink.PINNED: "#b0307f",
    Ink.BEST: "#007a55",
    Ink.CHANGED: "#c04a00",
    Ink.ALERT: "#c00018",
}
DASHES: dict[int, Any] = {0: "solid", 2: (0, (1.2, 1.8)), 3: (0, (4, 2.5)), 4: (0, (6, 2, 1.2, 2))}
"""By a companion's `dashes`."""
SETTINGS: dict[Any, Any] = {
    "font.size": 11,
    "text.parse_math": False,  # or a name with $ in it would be read as a formula
    "axes.edgecolor": COLOURS[Ink.MUTED],
    "legend.frameon": False,
    "legend.fontsize": 10,
    "hatch.linewidth": 0.6,
    "svg.fonttype": "none",
    "svg.hashsalt": "perceptron-tui",  # the same figure is then the same file
    "pdf.fonttype": 42,  # publishers refuse the default, type 3
}
_SHAPES = dict(zip("▲●■▼◀△○□▽◁", "^osv<" * 2, strict=True))
_TINT_STRENGTH, _DARKENING = 0.17, 0.6


def class_colour(index: int) -> str:
    """When they come round again they are darker."""
    turn, place = divmod(index, len(CLASS_COLOURS))
    red, green, blue = (part * _DARKENING ** (turn % 3) for part in to_rgb(CLASS_COLOURS[place]))
    return to_hex((red, green, blue))


def region_colour(index: int) -> tuple[float, float, float]:
    return tint(class_colour(index), _TINT_STRENGTH * (1.7 if index // len(CLASS_COLOURS) % 2 else 1))


def tint(colour: str, strength: float) -> tuple[float, float, float]:
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue


OUTPUTS = LinearSegmentedColormap.from_list("o", [tint(CLASS_COLOURS[0], 0.4), (1, 1, 1), tint(CLASS_COLOURS[1], 0.4)])
SIGNED = LinearSegmentedColormap.from_list("signed", ["#ffd76b", "#a9a9a9", "#002f5c"])
"""It darkens all the way from negative to positive, so the sign survives in grey."""


def class_mark(index: int, mark: str, *, has_outline: bool = True) -> Keywords:
    """A dark outline keeps a pale shape from vanishing in grey."""
    outline = 0.5 if has_outline and mark in _SHAPES else 0
    return {
        "marker": _marker(mark),
        "color": class_colour(index),
        "markeredgecolor": "#333333",
        "markeredgewidth": outline,
    }


def _marker(mark: str) -> str | Path:
    """The shape, letter or digit that the terminal has for a class."""
    if mark in _SHAPES:
        return _SHAPES[mark]
    outline = TextPath((0, 0), mark, prop=FontProperties(family="DejaVu Sans", weight="bold"))
    middle = outline.get_extents().get_points().mean(axis=0)
    return outline.transformed(Affine2D().translate(*-middle))
