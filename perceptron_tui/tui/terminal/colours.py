"""Textual's themes, made from the palette; and the filter that fits every widget's output to the terminal."""

from functools import cache

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color_triplet import ColorTriplet
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from perceptron_tui.notation import to_ascii
from perceptron_tui.plotting.palette import CLASS_INKS, TRUE_COLOUR, Ink, Look, Paper, styles

_DEPTHS = {"truecolor": TRUE_COLOUR, "256": 256}
_TEXT_INKS = (
    *(Ink.TEXT, Ink.STRONG, Ink.MUTED, Ink.FAINT, Ink.ACCENT, Ink.CHANGED, Ink.ALERT),
    *(*CLASS_INKS, Ink.PINNED, Ink.BEST),
)


def declared_colours(system: str) -> int:
    """How many colours the environment says there are. `system` is one of Rich's names, or auto."""
    named = Console(force_terminal=True).color_system if system == "auto" else system
    return _DEPTHS.get(named or "", 16)


def _triplet(colour: RichColor | None) -> ColorTriplet:
    return (colour or RichColor.default()).get_truecolor()


def _ink_colour(theme: str, ink: Ink) -> ColorTriplet:
    return _triplet(styles(Look(theme))(ink, Paper.PLAIN).color)


def _paper_colour(theme: str, paper: Paper) -> ColorTriplet:
    return _triplet(styles(Look(theme))(Ink.TEXT, paper).bgcolor)


def textual_theme(name: str) -> Theme:
    """The stylesheet and all text name their colours as $text-ink, $muted-ink and so on."""
    inks = {f"{ink.name.lower()}-ink": _ink_colour(name, ink).hex for ink in _TEXT_INKS}
    plain, bar = (_paper_colour(name, paper).hex for paper in (Paper.PLAIN, Paper.BAR))
    return Theme(
        name,
        primary=inks["accent-ink"],
        foreground=inks["text-ink"],
        background=plain,
        surface=plain,
        panel=bar,
        dark=name == "dark",
        variables=inks,
    )


class Fitting(LineFilter):
    """Snaps each colour to the palette, which knows it in 256 colours, 16 and none; and keeps ASCII to ASCII."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        fitted = [Segment(self._text(text), self._style(style or Style.null())) for text, style, _ in segments]
        return list(Segment.simplify(fitted))

    def _text(self, text: str) -> str:
        if text.isascii() or not self.look.is_ascii:
            return text
        return "".join(map(_in_its_cells, text))

    def _style(self, style: Style) -> Style:
        snapped = _snapped(self.look, style.color, style.bgcolor, style.underline, style.reverse)
        # Lists find the row under the mouse by what is attached to its style.
        return snapped + Style(meta=style.meta) if style.meta.keys() - {"offset"} else snapped


class Fading(Fitting):
    """For the screen behind a dialog."""

    def _text(self, text: str) -> str:
        return super()._text(text.replace("▀", " "))

    def _style(self, style: Style) -> Style:
        return styles(self.look)(Ink.FAINT, Paper.PLAIN)


@cache
def filter_for(look: Look, kind: type[Fitting] = Fitting) -> LineFilter:
    """Textual keeps filtered lines for as long as the filter is the same object."""
    return kind(look)


@cache
def _in_its_cells(character: str) -> str:
    return to_ascii(character).ljust(cell_len(character), "?")[: cell_len(character)]


@cache
def _snapped(look: Look, front: RichColor | None, back: RichColor | None, underline: bool, reverse: bool) -> Style:
    def distance(colour: RichColor | None, other: ColorTriplet) -> int:
        return sum((a - b) ** 2 for a, b in zip(_triplet(colour), other, strict=True))

    if back is not None and not distance(back, _ink_colour(look.theme, Ink.SELECTED)):
        ink, paper = Ink.SELECTED, Paper.PLAIN
    else:
        ink = min(_TEXT_INKS, key=lambda each: distance(front, _ink_colour(look.theme, each))) if front else Ink.TEXT
        is_on_bar = back is not None and not distance(back, _paper_colour(look.theme, Paper.BAR))
        paper = Paper.BAR if is_on_bar else Paper.PLAIN
    return styles(look)(ink, paper) + Style(underline=underline or None, reverse=reverse or None)
