"""Chooses the label: by the weight of the evidence, or with a question where that is about even."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from perceptron_tui.data.choosing.classes import commonest_two, is_measurement, named_classes, one_class_offer
from perceptron_tui.data.choosing.features import choose_features, listed_features
from perceptron_tui.data.choosing.label_evidence import DECISIVE_LEAD, EVIDENCE, Evidence, Survey
from perceptron_tui.data.choosing.lookup import class_finder, find_column, find_columns, no_column, offer, spelled
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import ChoiceNeeded, InputError
from perceptron_tui.learning.limits import MAX_CLASSES
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.notation import listing

_FEW_VALUES = 10
_MOST_OFFERS = 6
_FROM_A_FILE = "--labels FILE (if the labels are in a file of their own)"


class Label(NamedTuple):
    column: Column
    note: str = ""
    """Why, if it is not where people expect it."""


class Candidate(NamedTuple):
    column: Column
    evidence: list[Evidence]

    @property
    def weight(self) -> int:
        return sum(each.weight for each in self.evidence)


def choose_label(table: Table, options: DataOptions) -> Label:
    if options.label is not None:
        if (column := find_column(table, str(options.label))) is None:
            raise InputError(no_column(table, str(options.label), "--label"))
        return Label(column)
    from_file = table.columns_from_labels
    if len(from_file) == 1:
        return Label(from_file[0])
    if from_file:
        question = f"The labels file has {len(from_file)} columns, where one or a one-hot set is expected. Which is it?"
        raise ChoiceNeeded(question, label_offers(table, options, from_file))

    words = [column for column in table.columns if column.kind == "text"]
    if len(words) == 1 and options.image and len(table.columns) == math.prod(options.image_size) + 1:
        return Label(words[0])  # all the others are pixels
    survey, ranked = _weigh(table, options)
    if not ranked:
        ways = label_offers(table, options, [survey.last])
        question = f"No column of {table.name} looks like a label, which has a few values that recur."
        raise ChoiceNeeded(question, [_FROM_A_FILE, *ways])
    best, *others = ranked
    if others and best.weight - others[0].weight < DECISIVE_LEAD:
        question = f"Which column of {table.name} is the label?"
        ways = label_offers(table, options, [each.column for each in ranked])
        if survey.last.class_count == 1:
            question += f" The last has only the value {listing(survey.last.classes[0])}."
            ways.append(f"{as_arguments({'label': spelled(table, survey.last)})} {one_class_offer(survey.last)}")
        raise ChoiceNeeded(question, ways or [_FROM_A_FILE])
    if best.column is survey.last:
        return Label(best.column)
    why = best.evidence[0].words if best.evidence else "no other column could be"
    return Label(best.column, f"Took {best.column.name} as the label: {why}.")


def likely_labels(table: Table, options: DataOptions) -> list[Column]:
    """The likeliest first."""
    with suppress(InputError):
        return table.columns_from_labels or [each.column for each in _weigh(table, options)[1]]
    return []


def other_labels(table: Table, options: DataOptions, label: Column) -> list[str]:
    """Offers for when the label turns out to have too many classes or too few."""
    others = [column for column in likely_labels(table, options) if column is not label]
    offers = label_offers(table, options, others)[:3]
    may_lack_labels = not table.has_header and options.labels is None and options.points is None
    return [*offers, _FROM_A_FILE] if may_lack_labels and label.kind != "text" else offers


def label_offers(table: Table, options: DataOptions, columns: Sequence[Column]) -> list[str]:
    offers = []
    for column in islice(filter(partial(_would_work, table, options), columns), _MOST_OFFERS):
        label, names = spelled(table, column), column.classes[0]
        if len(names) <= MAX_CLASSES or options.named_classes:
            offers.append(offer(f"classes {listing(names, most=4)}", label=label))
        else:
            offers.append(offer(f"one of {len(names)} classes", label=label, positive=commonest_two(column)[1]))
    return offers


def _would_work(table: Table, options: DataOptions, label: Column) -> bool:
    if label.class_count < 2 or is_measurement(label) or not _holds_named_classes(table, label, options):
        return False
    with suppress(InputError):
        return bool(choose_features(table, label, options).columns)
    return False


def _weigh(table: Table, options: DataOptions) -> tuple[Survey, list[Candidate]]:
    filled = [column for column in table.columns if column.holds_data]
    if len(filled) < 2:
        raise ChoiceNeeded(
            f"{table.name} has only one column of data. Columns are parted by commas, semicolons, tabs or spaces.",
            [_FROM_A_FILE],
        )
    survey = Survey(table, filled, names_classes=False)
    columns = [column for column in filled if _could_be_label(survey, column)]

    # What the user gave narrows the field. Where it would leave nothing, a later step names the clash.
    taken = set(listed_features(table, options)) - set(survey.headed)
    taken |= set(find_columns(table, options.drop, "--drop"))
    columns = [column for column in columns if column not in taken] or columns
    if options.named_classes:
        is_last_in_reach = survey.last.kind == "text" or survey.last.class_count <= _FEW_VALUES
        extra = [survey.last] if is_last_in_reach and survey.last not in (*columns, *taken) else []
        holders = [column for column in [*columns, *extra] if _holds_named_classes(table, column, options)]
        if holders:
            survey, columns = Survey(table, filled, names_classes=True), holders

    candidates = [Candidate(column, [each for each in EVIDENCE if each.holds(survey, column)]) for column in columns]
    return survey, sorted(candidates, key=lambda each: -each.weight)


def _could_be_label(survey: Survey, column: Column) -> bool:
    """A label has few values, and they recur. More is allowed to the last column, where most tables keep it."""
    count, rows = column.class_count, len(survey.table)
    if column in survey.headed or (column is survey.last and count <= min(_FEW_VALUES, max(rows - 1, 2))):
        return True
    recurring = max(rows // 2, 2)
    return 2 <= count <= (recurring if column.kind == "text" else min(recurring, _FEW_VALUES))


def _holds_named_classes(table: Table, column: Column, options: DataOptions) -> bool:
    if column.class_count == 1 or (options.classes and options.named_classes):  # a class may have no rows
        return any(map(class_finder(column.classes[0]), options.named_classes))
    try:
        named_classes(table, column, options)
    except InputError:
        return False
    return True
