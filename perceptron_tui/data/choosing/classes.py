"""Which of the label's values are positive, and which negative."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.choosing.lookup import class_finder, look_up, offer
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import ChoiceNeeded, InputError, with_ways
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.notation import listing, plain, quoted

_MOST_CLASSES_LISTED = 12
_USUAL_OPPOSITES = {"1": "0", "0": "1", "-1": "1"}
_MOST_WHOLE_NUMBERS, _MOST_WITH_FRACTIONS = 30, 5


class Sides(NamedTuple):
    positive: Sequence[str]
    negative: Sequence[str]

    def targets(self, label: Column) -> Floats:
        """For each row +1 or -1; 0 for another class, and NaN for a missing label."""
        names, members = label.classes
        signs = dict.fromkeys(self.positive, 1.0) | dict.fromkeys(self.negative, -1.0)
        targets: Floats = np.array([*(signs.get(name, 0.0) for name in names), np.nan])[members]
        return targets


def choose_classes(
    table: Table, label: Column, options: DataOptions, other_labels: Callable[[], list[str]] = list
) -> Sides:
    names = label.classes[0]
    if not names:
        raise InputError(with_ways(f"{_where(table, label)} has no labels.", other_labels()))
    if len(names) == 1:
        return _one_class(table, label, options, other_labels)
    positive, negative = named_classes(table, label, options)
    if not positive and not negative:
        if len(names) == 2:
            return Sides(names[1:], names[:1])
        raise _which_classes(table, label, other_labels())
    if both := set(positive) & set(negative):
        raise InputError(f"{quoted(min(both))} cannot be both --positive and --negative.")
    named = {*positive, *negative}
    rest = [name for name in names if name not in named]
    if not rest and not (positive and negative):
        raise InputError(f"Leave at least one of {listing(names)} for the other side.")
    return Sides(positive or rest, negative or rest)


def _one_class(table: Table, label: Column, options: DataOptions, other_labels: Callable[[], list[str]]) -> Sides:
    """An exercise may have rows of one class. In a file, a wrong label column is likelier, so that takes an option."""
    (name,) = label.classes[0]
    find = class_finder([name])
    positive, negative = ([str(each).strip() for each in side] for side in (options.positive, options.negative))
    if any(map(find, positive)) and any(map(find, negative)):
        raise InputError(f"{quoted(name)} cannot be both --positive and --negative.")
    if any(map(find, positive)):
        is_positive = True
    elif any(map(find, negative)):
        is_positive = False
    elif positive and negative:
        return named_classes(table, label, options)  # which refuses them
    elif positive or negative:
        is_positive = not positive
    elif options.points is not None and name in _USUAL_OPPOSITES:
        is_positive = name == "1"
    else:
        ways = [*other_labels(), one_class_offer(label)]
        raise InputError(with_ways(f"{_where(table, label)} has only the class {quoted(name)}.", ways))
    opposite = _USUAL_OPPOSITES.get(name, f"not {name}")
    return Sides([name], negative or [opposite]) if is_positive else Sides(positive or [opposite], [name])


def usual_side(label: Column) -> Sides:
    """Of a label with one class."""
    names = label.classes[0]
    return Sides([], names) if names[0] in ("0", "-1") else Sides(names, [])


def one_class_offer(label: Column) -> str:
    (name,) = label.classes[0]
    return offer("to train on the one class", **{"negative" if usual_side(label).negative else "positive": name})


def named_classes(table: Table, label: Column, options: DataOptions) -> Sides:
    """Those that the options name, as the table spells them."""
    names = label.classes[0]

    def found(wanted: Sequence[object], option: str) -> list[str]:
        def complain(name: str) -> str:
            return f"{_where(table, label)} has no class {quoted(name)}. {option} takes {listing(names, 'or')}."

        return look_up(wanted, class_finder(names), complain)

    return Sides(found(options.positive, "--positive"), found(options.negative, "--negative"))


def is_measurement(label: Column) -> bool:
    """Many different numbers, or several that are not whole."""
    most = _MOST_WITH_FRACTIONS if (label.values > np.floor(label.values)).any() else _MOST_WHOLE_NUMBERS
    return label.kind == "numbers" and label.class_count > most


def commonest_two(label: Column) -> tuple[str, str]:
    """The lesser, then the greater."""
    names, members = label.classes
    lesser, greater = sorted(np.argsort(-np.bincount(members[members >= 0]), kind="stable")[:2].tolist())
    return names[lesser], names[greater]


def _which_classes(table: Table, label: Column, other_labels: list[str]) -> ChoiceNeeded:
    names, members = label.classes
    if is_measurement(label):
        return ChoiceNeeded(f"{_where(table, label)} holds measurements, not a few classes.", other_labels)
    described = list(names)
    for place, name in enumerate(names[:_MOST_CLASSES_LISTED]):
        lines = table.lines[members == place]
        described[place] = f"{name} (only on line {lines[0]})" if len(lines) == 1 else f"{name} ({len(lines):,})"
    question = f"{_where(table, label)} has {len(names):,} classes: {listing(described, most=_MOST_CLASSES_LISTED)}."
    negative, positive = commonest_two(label)
    ways = [offer("against the rest", positive=positive), offer("a pair", positive=positive, negative=negative)]
    return ChoiceNeeded(question, ways + other_labels)


def _where(table: Table, label: Column) -> str:
    if label.is_from_labels:
        return "The labels file"
    return f"Column {plain(label.name) if table.has_header else table.number_of(label)} of {table.name}"
