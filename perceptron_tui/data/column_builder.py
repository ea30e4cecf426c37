"""Collects one column of a text table, piece by piece."""

import math
from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np

from perceptron_tui.data.cells import MISSING, Readings, readings, tidy
from perceptron_tui.data.table import Column
from perceptron_tui.learning.arrays import Floats, Ints


def swap_marks(text: str) -> str:
    """Exchange points and commas, so that numpy can read decimal commas. Doing it twice undoes it."""
    return text.replace(".", "\0").replace(",", ".").replace("\0", ",")


class ColumnBuilder:
    def __init__(self, is_text: bool, is_swapped: bool, doubts_points: bool) -> None:
        self._is_text, self._is_swapped, self._doubts_points = is_text, is_swapped, doubts_points
        self._values: list[Floats] = []
        self._codes: list[Ints | None] = []
        self._places: defaultdict[str, int] = defaultdict(count().__next__)
        self._not_numbers: dict[str, float] = {}
        self.code_of = self._places.__getitem__
        """Numbers the words as they are first met."""
        self.gaps: set[str] = set()
        """The marks for a missing value that have been met among numbers."""
        self.shows_comma = False
        """Once finished, whether some cell can only be read with a decimal comma."""

    @property
    def dtype(self) -> type:
        """What to ask numpy for in the next piece."""
        return np.int64 if self._is_text else object if len(self._not_numbers) > len(self.gaps) else np.float64

    def add(self, cells: Any) -> None:
        codes = None
        if self._is_text:
            values, codes = (
                np.full(len(cells), np.nan),
                self._code(cells) if cells.dtype == object else cells.copy(),
            )
        elif cells.dtype != object:
            values = cells.copy()
        else:
            values = self._convert(cells.tolist())
            if (others := np.isnan(values)).any():
                codes = np.full(len(cells), -1)
                codes[others] = self._code(cells[others])
        self._values.append(values)
        self._codes.append(codes)

    def _code(self, cells: Any) -> Ints:
        return np.fromiter(map(self.code_of, cells.tolist()), np.int64, len(cells))

    def _convert(self, cells: list[str]) -> Floats:
        try:
            return np.fromiter(
                map(float, map(self._not_numbers.get, cells, cells, strict=True)), np.float64, len(cells)
            )
        except ValueError:
            return np.array([self._convert_one(cell) for cell in cells])

    def _convert_one(self, cell: str) -> float:
        try:
            return float(cell)
        except ValueError:
            if cell.strip().casefold() in MISSING:
                self.gaps.add(cell)
            return self._not_numbers.setdefault(cell, math.nan)

    def finish(self, name: str, is_row_names: bool) -> Column:
        values = np.concatenate(self._values)
        if not self._places:
            return Column(name, values, is_row_names=is_row_names)
        parts = zip(self._codes, self._values, strict=True)
        codes = np.concatenate([np.full(len(part), -1) if known is None else known for known, part in parts])
        words = [tidy(swap_marks(word) if self._is_swapped else word) for word in self._places]
        numbers = np.array([*self._late_numbers(words, values), np.nan])
        # A piece that numpy gave up on may have left words behind that no row holds.
        is_word = np.isnan(numbers) & np.append(np.bincount(codes + 1, minlength=len(numbers))[1:] > 0, True)
        if not is_word.all():
            values = np.where(is_word[codes], values, numbers[codes])
            codes = np.append(np.where(is_word, is_word.cumsum() - 1, -1)[:-1], -1)[codes]
            words = [word for word, stays in zip(words, is_word, strict=False) if stays]
        return Column(name, values, words, codes, is_row_names)

    def _late_numbers(self, words: list[str], values: Floats) -> list[float]:
        """Numbers that numpy could not read. `1,234` counts only if its column shows which way is meant."""
        found = [Readings(None, None) if word[:1].isalpha() else readings(word) for word in words]
        self.shows_comma = shows_comma = any(point is None and comma is not None for point, comma in found)
        shows_point = any(comma is None and point is not None for point, comma in found)
        if not self._is_swapped and not shows_point:
            finite = values[np.isfinite(values)]
            shows_point = bool((finite != finite.round()).any())

        def choose(word: str, point: float | None, comma: float | None) -> float | None:
            if point is None or comma is None or point == comma:
                return comma if point is None else point
            if self._is_swapped and "," in word:
                return comma
            if "." in word and self._doubts_points:
                return point if shows_point and not shows_comma else None
            if "." in word and not self._is_swapped and not shows_comma:
                return point
            return None if shows_comma == shows_point else comma if shows_comma else point

        chosen = (choose(word, *reading) for word, reading in zip(words, found, strict=True))
        return [math.nan if value is None else value for value in chosen]
