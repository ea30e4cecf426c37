"""From a table to a data set: the label, then the classes, the features, and the rows."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from perceptron_tui.data.choosing import refusals
from perceptron_tui.data.choosing.classes import LEFT_OUT, Groups, choose_classes, class_notes, class_places
from perceptron_tui.data.choosing.features import Features, choose_features
from perceptron_tui.data.choosing.label import choose_label, other_labels
from perceptron_tui.data.choosing.rows import as_inputs, gather, labelled_rows
from perceptron_tui.data.choosing.text import can_be_categories
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.split import split
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.about import About, BiasColumn
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.features import Cells, Feature
from perceptron_tui.notation import counted, listing


def select(table: Table, options: DataOptions, seed: int) -> Dataset:
    label, label_note = choose_label(table, options)
    groups = _groups(table, label, options)
    places = class_places(groups, label)
    is_wanted = places != LEFT_OUT

    features = choose_features(table, label, options, is_wanted)
    refusals.require_some(table, features, options)
    refusals.require_within_limit(table, features)
    refusals.require_readable(table, features, options, is_wanted)
    columns = [column for column in features.columns if column is not features.bias]
    gathered = gather(table, columns, list(map(can_be_categories, columns)), is_wanted)
    refusals.require_enough_rows(table, features, options, gathered.gaps, places)

    usable = labelled_rows(table, gathered, label, groups, places)
    train, test = split(usable.rows, options.test_size, seed)
    names, words = _names(table, columns), gathered.cells.words
    described = Cells(train.X, words).features([names[column] for column in columns])
    held_out = as_inputs(test, words, described)

    bias = _bias_column(features)
    notes = [label_note, bias and bias.note, *features.notes, _category_note(described), *usable.notes]
    notes += class_notes(table, groups, np.where(gathered.is_complete, places, LEFT_OUT))
    about = About(
        name=table.name,
        features=tuple(feature.name for feature in described),
        label=label.name,
        classes=tuple(map(tuple, groups)),
        skipped_rows=usable.skipped + held_out.skipped,
        notes=(*table.notes, *(note for note in notes if note), *held_out.notes),
        columns=tuple(names.values()),
        has_header=table.has_header,
        categories=tuple(feature.categories for feature in described) if any(words) else (),
        bias_column=bias,
        image=options.image_size,
    )
    if about.image and about.picture_size != about.image:
        pixels, inputs = counted(math.prod(about.image), "pixel"), counted(len(about.inputs), "input")
        raise InputError(f"--image {options.image} has {pixels}, but {table.name} gives {inputs}.")
    return Dataset.from_rows(about, as_inputs(train, words, described).rows, held_out.rows)


def _groups(table: Table, label: Column, options: DataOptions) -> Groups:
    try:
        return choose_classes(table, label, options, partial(other_labels, table, options, label))
    except InputError:
        # No answer would help where there is nothing to learn from.
        refusals.require_some(table, choose_features(table, label, options), options)
        raise


def _names(table: Table, features: Sequence[Column]) -> dict[Column, str]:
    """Features without headings are x1, x2… only where those are also their numbers in the file."""
    names = {column: column.name for column in table.columns}
    if not table.has_header and list(features) == list(table.columns[: len(features)]):
        names |= {column: f"x{number}" for number, column in enumerate(features, 1)}
    return names


def _bias_column(features: Features) -> BiasColumn | None:
    if (column := features.bias) is None:
        return None
    return BiasColumn(column.name, int(column.values[0]), features.columns.index(column))


def _category_note(features: Sequence[Feature]) -> str | None:
    inputs = [name for feature in features if feature.categories for name in feature.inputs]
    return f"Categories became inputs of 0 or 1: {listing(inputs, most=6)}." if inputs else None
