"""Which of the label's values make up each class."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.choosing.lookup import class_finder, look_up, offer
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import LONG_TABLE_ROWS, Column, Table
from perceptron_tui.errors import ChoiceNeeded, InputError, with_ways
from perceptron_tui.learning.arrays import Classes
from perceptron_tui.learning.labels import look_like_measurements
from perceptron_tui.learning.limits import MAX_CLASSES
from perceptron_tui.notation import listing, plain, quoted

_MOST_CLASSES_LISTED = 12
_USUAL_OPPOSITES = {"1": "0", "0": "1", "-1": "1"}
_LIKENESS_OF_A_MISSPELLING = 0.85

LEFT_OUT, UNLABELLED = -1, -2
Groups = Sequence[Sequence[str]]
"""The labels that make up each class. Of two classes, the first is the negative."""


class Sides(NamedTuple):
    negative: Sequence[str]
    positive: Sequence[str]


def class_places(groups: Groups, label: Column) -> Classes:
    """For each row the index of its class, or else LEFT_OUT or UNLABELLED."""
    names, members = label.classes
    place_of = {name: place for place, group in enumerate(groups) for name in group}
    places: Classes = np.array([*(place_of.get(name, LEFT_OUT) for name in names), UNLABELLED], np.int8)[members]
    return places


def choose_classes(
    table: Table, label: Column, options: DataOptions, other_labels: Callable[[], list[str]] = list
) -> Groups:
    names = label.classes[0]
    if not names:
        raise InputError(with_ways(f"{_where(table, label)} has no labels.", other_labels()))
    if options.classes and not options.wants_all_classes:
        return list(zip(_listed_classes(table, label, options)))
    if len(names) == 1:
        return _one_class(table, label, options, other_labels)
    negative, positive = named_classes(table, label, options)
    if not positive and not negative:
        if len(names) > MAX_CLASSES or (not options.classes and (is_measurement(label) or _has_strays(label))):
            raise _which_classes(table, label, other_labels())
        return list(zip(names))
    if both := set(positive) & set(negative):
        raise InputError(f"{quoted(min(both))} cannot be both --positive and --negative.")
    named = {*positive, *negative}
    rest = [name for name in names if name not in named]
    if not rest and not (positive and negative):
        raise InputError(f"Leave at least one of {listing(names)} for the other side.")
    return Sides(negative or rest, positive or rest)


def _listed_classes(table: Table, label: Column, options: DataOptions) -> list[str]:
    """As the table spells them. One that it lacks is a class with no rows, unless it looks like a slip."""
    names = label.classes[0]
    listed = [name for name in look_up(options.classes, class_finder(names), str.strip) if name]
    unused = [name for name in names if name not in listed]
    for name in listed:
        alike = get_close_matches(name, unused, 1, _LIKENESS_OF_A_MISSPELLING)
        if name not in names and (alike or len(unused) == len(names)):
            raise InputError(f"{_no_class(table, label, name)} --classes takes all, or some of {listing(names)}.")
    if len(listed) < 2:
        raise InputError(f"--classes names only one class. It takes all, or two or more of {listing(names)}.")
    if len(listed) > MAX_CLASSES:
        raise InputError(f"--classes names {len(listed)} classes; the limit is {MAX_CLASSES}.")
    return listed


def _has_strays(label: Column) -> bool:
    """Whether a label that only one row has is likelier a slip than a class: beside two big classes, or as a typo."""
    names, members = label.classes
    sizes = np.bincount(members[members >= 0])
    lone = [name for name, size in zip(names, sizes, strict=True) if size == 1]
    if len(names) < 3 or not lone:
        return False
    if len(names) - len(lone) == 2 and len(members) >= LONG_TABLE_ROWS:
        return True
    words = [name for name in names if name.isalpha()]
    return len(names) == 3 and any(get_close_matches(name, set(words) - {name}) for name in lone if name in words)


def class_notes(table: Table, groups: Groups, places: Classes) -> list[str]:
    """Among three classes or more, one with no row or just one may be a slip."""
    if len(groups) == 2:
        return []
    sizes = np.bincount(places[places >= 0], minlength=len(groups))
    empty = [quoted(groups[place][0]) for place in np.flatnonzero(sizes == 0).tolist()]
    notes = [f"No row is of class {listing(empty, 'or', most=6)}."] if empty else []
    if 0 < len(lone := np.flatnonzero(sizes == 1).tolist()) < np.count_nonzero(sizes > 1):
        named = [f"{quoted(groups[place][0])} (line {table.lines[places == place][0]})" for place in lone]
        notes.append(f"Only one row is of class {listing(named, most=6)}.")
    return notes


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
    return Sides(negative or [opposite], [name]) if is_positive else Sides([name], positive or [opposite])


def usual_side(label: Column) -> Sides:
    """Of a label with one class."""
    names = label.classes[0]
    return Sides(names, []) if names[0] in ("0", "-1") else Sides([], names)


def one_class_offer(label: Column) -> str:
    (name,) = label.classes[0]
    return offer("to train on the one class", **{"negative" if usual_side(label).negative else "positive": name})


def named_classes(table: Table, label: Column, options: DataOptions) -> Sides:
    """Those that the options name, as the table spells them."""
    names = label.classes[0]

    def found(wanted: Sequence[object], option: str) -> list[str]:
        def complain(name: str) -> str:
            raise InputError(f"{_no_class(table, label, name)} {option} takes {listing(names, 'or')}.")

        return look_up(wanted, class_finder(names), complain)

    return Sides(positive=found(options.positive, "--positive"), negative=found(options.negative, "--negative"))


def is_measurement(label: Column) -> bool:
    if label.kind != "numbers" or label.class_count > MAX_CLASSES:
        return label.kind == "numbers"
    return look_like_measurements(np.unique(label.values[~np.isnan(label.values)]), len(label.values))


def commonest_two(label: Column) -> tuple[str, str]:
    """The lesser, then the greater."""
    names, members = label.classes
    lesser, greater = sorted(np.argsort(-np.bincount(members[members >= 0]), kind="stable")[:2].tolist())
    return names[lesser], names[greater]


def _which_classes(table: Table, label: Column, other_labels: list[str]) -> ChoiceNeeded:
    names, members = label.classes
    every = [offer("each as a class of its own", classes="all")] if len(names) <= MAX_CLASSES else []
    if is_measurement(label):
        return ChoiceNeeded(f"{_where(table, label)} holds measurements, not a few classes.", other_labels + every)
    described = list(names)
    for place, name in enumerate(names[:_MOST_CLASSES_LISTED]):
        lines = table.lines[members == place]
        described[place] = f"{name} (only on line {lines[0]})" if len(lines) == 1 else f"{name} ({len(lines):,})"
    question = f"{_where(table, label)} has {len(names):,} classes: {listing(described, most=_MOST_CLASSES_LISTED)}."
    if not every:
        question += f" At most {MAX_CLASSES} can be learned together."
    negative, positive = commonest_two(label)
    ways = [offer("against the rest", positive=positive), offer("a pair", positive=positive, negative=negative)]
    return ChoiceNeeded(question, ways + every + other_labels)


def _no_class(table: Table, label: Column, name: str) -> str:
    return f"{_where(table, label)} has no class {quoted(name)}."


def _where(table: Table, label: Column) -> str:
    if label.is_from_labels:
        return "The labels file"
    return f"Column {plain(label.name) if table.has_header else table.number_of(label)} of {table.name}"
