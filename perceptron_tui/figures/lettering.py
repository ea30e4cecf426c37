"""Finds fonts for names in scripts that matplotlib's own font lacks."""

from functools import cache

from matplotlib import font_manager

from perceptron_tui.notation import code_point, plain

USUAL_FAMILY = "DejaVu Sans"


def families_for(text: str) -> list[str]:
    found = map(_family_with, sorted(set(plain(text))))
    return list(dict.fromkeys([USUAL_FAMILY, *filter(None, found)]))


def printable(text: str) -> str:
    """A character that no installed font has becomes its code point, since empty boxes would all look alike."""
    return "".join(character if _family_with(character) else code_point(character) for character in text)


@cache
def _family_with(character: str) -> str | None:
    if character.isascii():
        return USUAL_FAMILY
    # Last Resort has every character, as a box.
    fonts = [font for font in font_manager.fontManager.ttflist if not font.name.startswith("Last Resort")]
    for font in sorted(fonts, key=lambda font: (font.name != USUAL_FAMILY, font.name)):
        if (font.style, font.weight) == ("normal", 400) and _has(font.name, character):
            return font.name
    return None


def _has(family: str, character: str) -> bool:
    file = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return bool(font_manager.get_font(file).get_char_index(ord(character)))
