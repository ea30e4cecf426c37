"""A table as it was read, before any columns or classes are chosen."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_tui.data.cells import MISSING, MISSING_NUMBER, TRUTH, is_number
from perceptron_tui.data.origin import Origin
from perceptron_tui.learning.arrays import Bools, Floats, Ints
from perceptron_tui.learning.labels import in_class_order
from perceptron_tui.learning.options import LARGEST
from perceptron_tui.notation import exact, name_key, word_key

_ID_HEADING = re.compile(r"(?i:id|index|idx|unnamed: 0|rownames|#|.+[ _.-]id|id[ _.-].+)|.*[a-z](Id|ID)")
LONG_TABLE_ROWS = 20
"""In fewer rows, a pattern may be chance, or the point of an exercise."""
# Counting further would take a sort of every column of measurements.
_MOST_COUNTED = 200


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats
    """NaN where the cell is not a number."""
    words: Sequence[str] = ()
    codes: Ints | None = None
    """Each cell's place in `words`, or -1 where it is a number."""
    is_row_names: bool = False
    is_nominal: bool = False
    """Whether the file itself declares it to hold categories, as ARFF can."""
    is_from_labels: bool = False
    """Whether it came from a file of labels, and not from the table."""

    @cached_property
    def is_id(self) -> bool:
        """Whether its heading, or the lack of one among others, says so."""
        return self.is_row_names or bool(_ID_HEADING.fullmatch(self.name))

    @property
    def holds_data(self) -> bool:
        return self.kind != "empty" and not self.is_id

    @cached_property
    def text_cells(self) -> Bools:
        """Where the cell is neither a number nor a mark for a missing one."""
        if self.codes is None:
            return np.zeros(len(self.values), np.bool_)
        is_text = [word.casefold() not in MISSING_NUMBER for word in self.words]
        cells: Bools = np.array([*is_text, False])[self.codes] & np.isnan(self.numbers)
        return cells

    @cached_property
    def numbers(self) -> Floats:
        """The values, with a column of true and false read as 1 and 0."""
        if self.codes is None or not all(word.casefold() in MISSING | set(TRUTH) for word in self.words[:99]):
            return self.values
        truths = np.array([*(TRUTH.get(word.casefold(), np.nan) for word in self.words), np.nan])
        return np.where(self.codes < 0, self.values, truths[self.codes])

    @cached_property
    def kind(self) -> str:
        """`numbers` (perhaps with stray words), `text` or `empty`."""
        numbers = len(self.values) - int(np.count_nonzero(np.isnan(self.numbers)))
        words = int(np.count_nonzero(self.text_cells))
        if not words:
            return "numbers" if numbers else "empty"
        # Cells such as (3), 1/2 or 1,234 are numbers that could not be read, however many there are.
        are_unread_numbers = all(
            is_number(word.strip("()-").replace("/", "", 1)) or not word for word in self.words[:99]
        )
        return "numbers" if numbers >= words or are_unread_numbers else "text"

    def cell(self, row: int) -> str:
        if self.codes is not None and self.codes[row] >= 0:
            return self.words[int(self.codes[row])]
        return "" if np.isnan(self.values[row]) else exact(self.values[row])

    @cached_property
    def class_count(self) -> int:
        """How many different values it has; for a column of many, just some large number."""
        head = self.values[: 2 * _MOST_COUNTED]
        if (least := len(np.unique(head[~np.isnan(head)])) + len(self.words)) > _MOST_COUNTED:
            return max(least, len(self.values))
        keys = {word_key(word) for word in self.words if word.casefold() not in MISSING}
        return len(np.unique(self.values[~np.isnan(self.values)])) + len(keys)

    @cached_property
    def is_all_numbers(self) -> bool:
        """Whether every cell is a number of workable size."""
        return bool((np.abs(self.numbers) <= LARGEST).all())

    def holds_only(self, *values: float) -> bool:
        """Whether every cell is one of these numbers. The first few rows rule most columns out."""
        return set(self.values[:8].tolist()) <= set(values) and bool(np.isin(self.values, values).all())

    @cached_property
    def classes(self) -> tuple[list[str], Ints]:
        """The distinct labels in order, and each row's place among them, or -1 where it is missing."""
        is_number = ~np.isnan(self.values)
        distinct = np.unique(self.values[is_number])
        spellings: dict[str, str] = {}
        for word in self.words:
            if word.casefold() not in MISSING:
                key = word_key(word)
                if key not in spellings or spellings[key].endswith("."):
                    spellings[key] = word
        numerals = list(map(exact, distinct.tolist()))
        names = in_class_order([*numerals, *spellings.values()])
        place = {name: index for index, name in enumerate(names)}
        of_words = [place[spellings[key]] if key in spellings else -1 for key in map(word_key, self.words)]
        members = np.full(len(self.values), -1) if self.codes is None else np.array([*of_words, -1])[self.codes]
        if numerals:
            of_numerals = np.array([*(place[name] for name in numerals), -1])
            members = np.where(is_number, of_numerals[np.searchsorted(distinct, self.values)], members)
        return names, members


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: Sequence[Column]
    lines: Ints
    """Where each row stands in the file."""
    has_header: bool
    records: Callable[[], Iterator[Sequence[str]]]
    """Every row again, with its cells as they were written; and an empty list for each row of bare separators."""
    notes: tuple[str, ...] = ()
    is_sparse: bool = False
    """Whether a column that is not there holds zeros."""
    origins: tuple[Origin, ...] = ()
    sheet: str | None = None

    @classmethod
    def of_numbers(
        cls, name: str, names: Sequence[str], matrix: Floats, *, has_header: bool, lines: Ints | None = None
    ) -> Table:
        """Rows that came with their `lines` are from a sparse file."""
        return cls(
            name,
            [Column(heading, values) for heading, values in zip(names, matrix.T, strict=True)],
            np.arange(1, len(matrix) + 1) if lines is None else lines,
            has_header,
            lambda: (list(map(exact, row.tolist())) for row in matrix),
            is_sparse=lines is not None,
        )

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def columns_from_labels(self) -> list[Column]:
        return [column for column in self.columns if column.is_from_labels]

    def number_of(self, column: Column) -> int:
        """Its place, from 1."""
        return self.columns.index(column) + 1

    def named(self, name: str) -> list[Column]:
        """The columns of exactly that name; failing that, of any spelling of it."""
        matches = self._by_key.get(name_key(name), [])
        return [column for column in matches if column.name == name.strip()] or matches

    @cached_property
    def _by_key(self) -> dict[str, list[Column]]:
        by_key: dict[str, list[Column]] = {}
        for column in self.columns:
            by_key.setdefault(name_key(column.name), []).append(column)
        return by_key
