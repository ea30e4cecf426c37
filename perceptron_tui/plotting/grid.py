"""A rectangle of character cells. All text passes through here, so none of it is ever read as markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.cells import get_character_cell_size

from perceptron_tui.learning.arrays import Bools
from perceptron_tui.plotting.palette import INK_COUNT, WRONG_INKS, Ink, Look, Paper

Codes = NDArray[np.uint32]
Inks = NDArray[np.uint8]
Span = tuple[str, Ink]
SPACE = ord(" ")
_ALL = slice(None)
SECOND_HALF = 0
"""The code in the cell that a wide character spills into."""

# A letter with its combining marks fills one cell, so it is stored under a private code of its own.
_PRIVATE = 0xF0000
_cluster_codes: dict[str, int] = {}
_cluster_texts: dict[int, str] = {SECOND_HALF: ""}


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


@lru_cache(maxsize=2048)
def _encode(text: str, is_ascii: bool) -> Codes:
    text = Look(is_ascii=is_ascii).spell(text)
    if text.isascii():
        return np.frombuffer(text.encode("utf-32-le"), np.uint32)
    clusters: list[str] = []
    for character in text:
        if get_character_cell_size(character):
            clusters.append(character)
        elif clusters and character not in "\u200d\ufe0f":  # terminals disagree on the width of joined emoji
            clusters[-1] += character
    codes = []
    for cluster in clusters:
        code = ord(cluster) if len(cluster) == 1 else _cluster_codes.setdefault(cluster, _PRIVATE + len(_cluster_codes))
        if len(cluster) > 1:
            _cluster_texts[code] = cluster
        codes += [code, SECOND_HALF][: get_character_cell_size(cluster[0])]
    return np.array(codes, np.uint32)


def _decode(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le")


@dataclass(frozen=True, eq=False)
class Grid:
    codes: Codes
    inks: Inks
    papers: NDArray[np.uint8]
    look: Look

    @classmethod
    def blank(cls, width: int, height: int, look: Look) -> Grid:
        shape = max(height, 0), max(width, 0)
        return cls(np.full(shape, SPACE, np.uint32), np.zeros(shape, np.uint8), np.zeros(shape, np.uint8), look)

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    @property
    def height(self) -> int:
        return int(self.codes.shape[0])

    def part(self, x: int, y: int, width: int, height: int) -> Grid:
        """A view: drawing on it draws on this grid."""
        area = np.s_[max(y, 0) : max(y + max(height, 0), 0), max(x, 0) : max(x + max(width, 0), 0)]
        return Grid(self.codes[area], self.inks[area], self.papers[area], self.look)

    def copy(self) -> Grid:
        return Grid(self.codes.copy(), self.inks.copy(), self.papers.copy(), self.look)

    def differs_from(self, other: Grid) -> Bools:
        changes: Bools = (self.codes != other.codes) | (self.inks != other.inks) | (self.papers != other.papers)
        return changes

    def clear(self, paper: Paper = Paper.PLAIN) -> None:
        self.codes[:], self.inks[:], self.papers[:] = SPACE, Ink.TEXT, paper

    def code(self, glyph: str) -> int:
        return int(_encode(glyph, self.look.is_ascii)[0])

    def measure(self, text: str) -> int:
        return len(_encode(text, self.look.is_ascii))

    def fill(self, glyph: str, ink: Ink) -> None:
        self.codes[:], self.inks[:] = self.code(glyph), ink

    def paint_halves(self, papers: NDArray[np.uint8]) -> None:
        """Two rows of papers for each row of cells: a half block takes the upper colour, and its paper the lower."""
        upper, lower = papers[::2], papers[1::2]
        self.papers[:] = lower
        if not self.look.is_ascii:
            is_split = upper != lower
            self.codes[is_split], self.inks[is_split] = ord("▀"), upper[is_split] + (Ink.HEAT - Paper.HEAT)

    def text(self, x: int, y: int, text: str, ink: Ink = Ink.TEXT, width: int | None = None) -> int:
        """Write one line, cut with an ellipsis if it does not fit. Returns the column after it."""
        x = max(x, 0)
        codes = _encode(text, self.look.is_ascii)
        room = self.width - x if width is None else min(width, self.width - x)
        if not 0 <= y < self.height or room <= 0:
            return x
        if len(codes) > room:
            codes = np.append(codes[: room - 1], np.uint32(ord("~" if self.look.is_ascii else "…")))
        self.codes[y, x : x + len(codes)], self.inks[y, x : x + len(codes)] = codes, ink
        return x + len(codes)

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        for text, ink in spans:
            x = self.text(x, y, text, ink)
        return x

    def right(self, y: int, text: str, ink: Ink = Ink.TEXT, end: int | None = None) -> None:
        self.text((self.width if end is None else end) - self.measure(text), y, text, ink)

    def centre(self, y: int, text: str, ink: Ink = Ink.TEXT) -> None:
        self.text((self.width - self.measure(text)) // 2, y, text, ink)

    def frame(self, title: str, ink: Ink, is_heavy: bool = False) -> Grid:
        """Draw a border and return the inside."""
        corners, across, down = ("┏┓┗┛", "━", "┃") if is_heavy else ("╭╮╰╯", "─", "│")
        if self.width >= 2 and self.height >= 2:
            ends = [0, -1]
            self.codes[ends, :], self.codes[:, ends] = self.code(across), self.code(down)
            self.inks[ends, :] = self.inks[:, ends] = ink
            self.codes[[0, 0, -1, -1], [0, -1, 0, -1]] = _encode(corners, self.look.is_ascii)
            self.text(2, 0, f" {title} " if title else "", ink if is_heavy else Ink.TEXT, self.width - 3)
        return self.part(1, 1, self.width - 2, self.height - 2)

    def footnote(self, entries: Iterable[Sequence[Span]]) -> None:
        """Write into the bottom border as many entries as fit."""
        x = 2
        for entry in entries:
            if x + sum(self.measure(text) for text, _ in entry) + 2 < self.width:
                x = self.spans(x, self.height - 1, [(" ", Ink.TEXT), *entry, (" ", Ink.TEXT)])

    def take_rows(self, other: Grid, rows: list[int] | slice = _ALL) -> None:
        self.codes[rows], self.inks[rows], self.papers[rows] = other.codes[rows], other.inks[rows], other.papers[rows]

    def mend_wide_characters(self) -> None:
        """Blank what is left of a wide character when one of its cells was drawn over or cut off."""
        suspects = (self.codes == SECOND_HALF) | (
            (self.codes >= 0x1100) & ((self.codes < 0x2010) | (self.codes > 0x28FF))
        )
        for y, x in np.argwhere(suspects).tolist():
            row = self.codes[y]
            if row[x] == SECOND_HALF:
                is_whole = x > 0 and _is_wide(int(row[x - 1]))
            else:
                is_whole = not _is_wide(int(row[x])) or (x + 1 < self.width and row[x + 1] == SECOND_HALF)
            row[x] = row[x] if is_whole else SPACE

    def runs(self, rows: list[int]) -> list[list[tuple[str, int, int]]]:
        """Each of these rows as the fewest runs of text with one ink and paper. A run costs bytes on the wire."""
        codes, inks, width = self.codes[rows], self.inks[rows], self.width
        # A space shows no ink, unless the ink is one that fills the cell.
        looks = np.where((codes != SPACE) | _FILLS[inks], inks, _ANY_INK) + 256 * self.papers[rows].astype(np.intp)
        is_change = np.ones(codes.shape, np.bool_)
        is_change[:, 1:] = looks[:, 1:] != looks[:, :-1]
        starts: list[list[int]] = []
        for place, look in zip(np.flatnonzero(is_change).tolist(), looks[is_change].tolist(), strict=True):
            paper, ink = divmod(look, 256)
            last = starts[-1] if place % width else None
            if last is None or last[2] != paper or ink in _FILLING or last[1] in _FILLING:
                starts.append([place, ink, paper])
            elif last[1] == _ANY_INK:
                last[1] = ink
            elif ink not in (_ANY_INK, last[1]):
                starts.append([place, ink, paper])
        text, is_simple = (
            _decode(codes),
            codes.size == 0 or SECOND_HALF < codes.min() <= codes.max() < _PRIVATE,
        )
        result: list[list[tuple[str, int, int]]] = [[] for _ in rows]
        for (start, ink, paper), (end, _, _) in pairwise([*starts, [len(text), 0, 0]]):
            run = text[start:end] if is_simple else text[start:end].translate(_cluster_texts)
            result[start // width].append((run, ink % _ANY_INK, paper))
        return result

    def __str__(self) -> str:
        return "\n".join(_decode(row).translate(_cluster_texts) for row in self.codes)


_FILLING = frozenset(map(int, (Ink.SELECTED, Ink.WRONG_MIXED, *WRONG_INKS)))
_FILLS = np.array([ink in _FILLING for ink in range(INK_COUNT)])
_ANY_INK = INK_COUNT


def _is_wide(code: int) -> bool:
    return code != SECOND_HALF and get_character_cell_size(_cluster_texts.get(code, chr(code))[0]) == 2
