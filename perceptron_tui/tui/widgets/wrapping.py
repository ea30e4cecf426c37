"""Breaking text into lines, without tearing a formula apart."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len, chop_cells

from perceptron_tui.plotting.palette import Look

_OPENS_A_TERM = frozenset(["+", "-", "=", "≈", "→", "+="])
_OPERATORS = _OPENS_A_TERM | frozenset("<>≤≥×")
_WEIGHT_NAMES = frozenset("wbθ")


class Gap(IntEnum):
    """The space before a word, from the best place to break a line to the worst."""

    BETWEEN_WORDS = auto()
    BETWEEN_TERMS = auto()
    WITHIN_A_TERM = auto()


Words = list[tuple[Gap, str]]


@lru_cache(maxsize=512)
def wrap(text: str, width: int, look: Look) -> tuple[str, ...]:
    """A formula stays on one line if it can. If not, it breaks between terms, and within one only as a last resort."""
    lines: list[str] = []
    width = max(width, 2)
    for paragraph in text.split("\n"):
        line = ""
        words = [(gap, look.spell(word)) for gap, word in _words(paragraph)]
        for piece in _pieces(words, width, Gap.BETWEEN_WORDS):
            if line and cell_len(line + piece) > width:
                lines.append(line.rstrip())
                line = ""
            if line or piece:
                line += f"{piece} "
        lines.append(line.rstrip())
    return tuple(lines)


def _words(paragraph: str) -> Words:
    words, depth = [], 0
    for before, word in pairwise(["", *paragraph.split(" ")]):
        depth = max(depth + before.count("(") - before.count(")"), 0)
        is_a_weights_value = before in _WEIGHT_NAMES and word.lstrip("(-")[:1].isdigit()
        if not depth and word in _OPENS_A_TERM:
            gap = Gap.BETWEEN_TERMS
        elif depth or word in _OPERATORS or before in _OPERATORS or is_a_weights_value:
            gap = Gap.WITHIN_A_TERM
        else:
            gap = Gap.BETWEEN_WORDS
        words.append((gap, word))
    return words


def _pieces(words: Words, width: int, worst: Gap) -> Iterator[str]:
    """Cut at gaps no worse than that, and cut again wherever a piece is still too long."""
    starts = [index for index, (gap, _) in enumerate(words) if gap <= worst or not index]
    for start, end in pairwise([*starts, len(words)]):
        piece = " ".join(word for _, word in words[start:end])
        if cell_len(piece) <= width:
            yield piece
        elif worst is Gap.WITHIN_A_TERM:
            yield from chop_cells(piece, width)
        else:
            yield from _pieces(words[start:end], width, Gap(worst + 1))
