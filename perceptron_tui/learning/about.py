"""What a data set's rows mean, and how they were chosen."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from perceptron_tui.learning.features import Feature
from perceptron_tui.notation import listing

NOT_CHOSEN = "not a chosen class."


class BiasColumn(NamedTuple):
    """A column of the table that is all 1 or all -1. Whether it is a feature depends on the settings."""

    name: str
    value: int
    place: int
    """Among the features."""
    is_feature: bool = False

    @property
    def note(self) -> str:
        order = ", whose weight comes first" if self.place else ""
        return f"Left out {self.name}: all {self.value}, so it is the constant input of the bias or threshold{order}."


@dataclass(frozen=True)
class About:
    name: str
    features: tuple[str, ...]
    label: str = "label"
    classes: tuple[tuple[str, ...], ...] = (("0",), ("1",))
    """The labels that make up each class. Of two classes, the first is the negative."""
    skipped_rows: int = 0
    notes: tuple[str, ...] = ()
    """What was left out or skipped, and why."""
    columns: tuple[str, ...] = ()
    """Every column of the source table, so that a second table without a header can be matched to it."""
    has_header: bool = False
    categories: tuple[tuple[str, ...], ...] = ()
    """Those of each feature, or nothing if all are numbers."""
    bias_column: BiasColumn | None = None
    image: tuple[int, ...] = ()
    """The width and height of the picture that a row is said to be."""

    @cached_property
    def described(self) -> list[Feature]:
        return list(map(Feature, self.features, self.categories or [()] * len(self.features), strict=True))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """What the columns of X, and so the weights, belong to."""
        if not self.categories:
            return self.features
        return tuple(name for feature in self.described for name in feature.inputs)

    @cached_property
    def input_meanings(self) -> list[tuple[str, ...]]:
        """For each input, what its 0 and 1 stand for; nothing for a number."""
        return [meaning for feature in self.described for meaning in feature.meanings]

    @property
    def had_other_classes(self) -> bool:
        return any(note.endswith(NOT_CHOSEN) for note in self.notes)

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        if len(self.classes) > 2:
            return tuple(_group_name(members, ()) for members in self.classes)
        return _group_name(self.negative, self.positive), _group_name(self.positive, self.negative)

    @property
    def negative(self) -> tuple[str, ...]:
        return self.classes[0]

    @property
    def positive(self) -> tuple[str, ...]:
        return self.classes[1]

    @property
    def labels(self) -> list[str]:
        return [label for members in self.classes for label in members]

    @property
    def picture_size(self) -> tuple[int, ...]:
        """The width and height of a row as a picture: as given, or else a square. Nothing if it is neither."""
        side = math.isqrt(len(self.inputs))
        is_square = side > 1 and side**2 == len(self.inputs) and len(self.inputs) == len(self.features)
        if self.image and math.prod(self.image) == len(self.inputs):
            return self.image
        return (side, side) if is_square else ()


def _group_name(members: tuple[str, ...], others: tuple[str, ...]) -> str:
    if len(members) == 1:
        return members[0]
    return f"not {others[0]}" if len(members) > 3 and len(others) == 1 else listing(members, "or", most=6)
