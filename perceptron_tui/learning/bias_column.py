"""Many courses write the bias's input into the data, as a column of 1 or -1. It must count once, not twice."""

from dataclasses import replace

import numpy as np

from perceptron_tui.learning.about import About, BiasColumn
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.options import Unmade
from perceptron_tui.learning.settings import Settings


def reconciled(dataset: Dataset, settings: Settings) -> tuple[Dataset, Settings]:
    """The column is a feature only if the settings ask for that. Otherwise one of -1 makes the bias a threshold."""
    column = dataset.about.bias_column
    if column is None:
        return dataset, settings
    is_wanted = settings.bias == "none" or _has_own_starting_weight(dataset.about, column, settings)
    if column.value < 0 and not is_wanted and isinstance(settings.bias, Unmade):
        settings = replace(settings, bias="threshold")
    if column.is_feature == is_wanted:
        return dataset, settings
    if column.is_feature and not all(_is_constant(rows.X, dataset.about) for rows in (dataset.train, dataset.test)):
        return dataset, settings  # edited points have made it a true feature
    parts = (
        Rows(toggled(rows.X, dataset.about), rows.classes, rows.source_rows) for rows in (dataset.train, dataset.test)
    )
    return Dataset.from_rows(toggled_about(dataset.about), *parts), settings


def _has_own_starting_weight(about: About, column: BiasColumn, settings: Settings) -> bool:
    """As in an exercise whose three points happen to share a coordinate."""
    if isinstance(settings.init, str):
        return False
    width = len(about.inputs) + (not column.is_feature)
    widths = settings.widths(width, len(about.classes))
    return len(settings.init) == sum(widths) + len(widths)


def toggled(X: Floats, about: About) -> Floats:
    """X without the column if it is a feature, and otherwise with it."""
    column, place = _locate(about)
    return np.ascontiguousarray(np.delete(X, place, 1) if column.is_feature else np.insert(X, place, column.value, 1))


def toggled_about(about: About) -> About:
    column, _ = _locate(about)
    names, categories = list(about.features), [feature.categories for feature in about.described]
    notes = [note for note in about.notes if note != column.note]
    if column.is_feature:
        del names[column.place], categories[column.place]
        notes.insert(0, column.note)
    else:
        names.insert(column.place, column.name)
        categories.insert(column.place, ())
    return replace(
        about,
        features=tuple(names),
        categories=tuple(categories) if about.categories else (),
        notes=tuple(notes),
        bias_column=column._replace(is_feature=not column.is_feature),
    )


def _is_constant(X: Floats, about: About) -> bool:
    column, place = _locate(about)
    return bool((X[:, place] == column.value).all())


def _locate(about: About) -> tuple[BiasColumn, int]:
    """The column, and its place among the inputs."""
    assert about.bias_column is not None
    before = about.described[: about.bias_column.place]
    return about.bias_column, sum(len(feature.inputs) for feature in before)
