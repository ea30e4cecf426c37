"""What speaks for a column being the label. `EVIDENCE`, at the end, is the whole list."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.choosing import headings
from perceptron_tui.data.choosing.one_hot import one_hot_group
from perceptron_tui.data.table import LONG_TABLE_ROWS, Column, Table
from perceptron_tui.notation import name_key

_NUMBERED = re.compile(r"(\D+)\d+")


@dataclass(frozen=True)
class Survey:
    """What is known of the table as a whole."""

    table: Table
    columns: Sequence[Column]
    """All but the empty ones and the ids."""
    names_classes: bool
    """Whether the user named classes, and every candidate holds them."""

    @cached_property
    def last(self) -> Column:
        *_, before, last = self.columns
        is_remark = last.kind == "text" and last.class_count == 1
        return before if is_remark and before.kind == "text" else last

    @cached_property
    def headed(self) -> list[Column]:
        return [column for column in self.columns if headings.says_label(column)]

    @cached_property
    def two_valued(self) -> list[Column]:
        return [column for column in self.columns if column.class_count == 2]

    @cached_property
    def unnumbered(self) -> list[Column]:
        """The columns outside a series such as x1, x2, x3; all of them if there is no one series."""
        found = {column: _NUMBERED.fullmatch(name_key(column.name)) for column in self.columns}
        stems = [match[1] for match in found.values() if match]
        if not self.table.has_header or len(stems) < 2 or len(set(stems)) > 1:
            return list(self.columns)
        return [column for column, match in found.items() if not match and column.class_count > 1]

    @cached_property
    def rivals_of_last(self) -> list[Column]:
        """Where the last is one of several outputs, or of a category's 0/1 columns, others are as likely."""
        signs = list(takewhile(lambda column: column.holds_only(-1, 1), reversed(self.columns)))
        if len(signs) > 1 and any(column.class_count > 2 for column in self.columns):
            return signs[1:]
        group = one_hot_group(self.table, self.last)
        if not group or (len(group) == 2 and set(self.two_valued) == set(group)):
            return []
        return [column for column in self.two_valued if column is not self.last]


def _names_a_label(survey: Survey, column: Column) -> bool:
    """A lone d, t or y is telling among symbols or outputs, but may be anything beside a last column like `bought`."""
    is_among_its_kind = headings.is_symbol(survey.last) or headings.names_an_output(survey.table, survey.last)
    return headings.suggests_label(survey.table, column) and (len(column.name) > 1 or is_among_its_kind)


def _hints_at_a_label(survey: Survey, column: Column) -> bool:
    is_lone_letter = headings.suggests_label(survey.table, column) and not _names_a_label(survey, column)
    return is_lone_letter or headings.mentions_label(column)


def _is_last(survey: Survey, column: Column) -> bool:
    """Its place counts for nothing against a heading that is as telling as its own."""
    if column is not survey.last:
        return False
    rivals = list(survey.headed)
    if column not in survey.headed:
        rivals += [other for other in survey.two_valued if _names_a_label(survey, other)]
    return set(rivals) <= {column}


def _answers_differently(survey: Survey, column: Column) -> bool:
    """As in a questionnaire, where all the other columns are y and n."""
    others = [other for other in survey.columns if other is not column]
    if len(others) < 3 or not all(other.kind == "text" and other.class_count <= 3 for other in others):
        return False
    answers = {frozenset(map(name_key, other.classes[0])) for other in others}
    return len(answers) == 1 and frozenset(map(name_key, column.classes[0])) not in answers


def _sorts_the_rows(survey: Survey, column: Column) -> bool:
    """Not in a truth table, which is sorted by its first input."""
    table = survey.table
    if table.has_header or column is not table.columns[0] or not column.holds_only(0, 1):
        return False
    is_truth_table = len(table) == 2 ** (len(table.columns) - 1)
    return len(table) >= LONG_TABLE_ROWS and not is_truth_table and np.count_nonzero(np.diff(column.values)) == 1


class Evidence(NamedTuple):
    weight: int
    words: str
    holds: Callable[[Survey, Column], bool]


DECISIVE_LEAD = 2
"""A column that leads by less is a question."""

EVIDENCE = (
    Evidence(7, "its heading says so", lambda survey, column: column in survey.headed),
    Evidence(6, "its heading names a label", _names_a_label),
    Evidence(6, "its heading stands out from a numbered series", lambda survey, column: survey.unnumbered == [column]),
    Evidence(2, "its heading hints at a label", _hints_at_a_label),
    Evidence(2, "it comes last", _is_last),
    Evidence(
        2,
        "it comes last and holds the classes that were named",
        lambda survey, column: survey.names_classes and _is_last(survey, column),
    ),
    Evidence(2, "it is as likely as the last", lambda survey, column: column in survey.rivals_of_last),
    Evidence(2, "all the other columns share one set of answers", _answers_differently),
    Evidence(2, "the rows are sorted by it", _sorts_the_rows),
    Evidence(1, "no other column has just two values", lambda survey, column: survey.two_valued == [column]),
    Evidence(1, "it has two values", lambda _, column: column.class_count == 2),
)
