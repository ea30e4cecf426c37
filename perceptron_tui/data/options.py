"""The options that choose a data set's rows and columns."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from perceptron_tui.errors import InputError
from perceptron_tui.learning.limits import MAX_ROWS
from perceptron_tui.learning.options import option, real, spell, validate, whole, within
from perceptron_tui.notation import name_key

FILE_OPTIONS = ("labels", "test", "test_labels")


def _read_names(value: Any) -> tuple[str, ...]:
    """Split at commas. A name that holds a comma is put together again when it is looked up."""
    text = ",".join(map(spell, value)) if isinstance(value, Iterable) and not isinstance(value, str) else spell(value)
    if not text.strip(", "):
        raise ValueError(value)
    is_quoted = isinstance(value, str) and re.search('(^|,)"[^"]*,[^"]*"', text)
    return tuple((text.replace('"', "") if is_quoted else text).split(","))


def _read_text(value: object) -> str:
    if not (text := str(value).strip()):
        raise ValueError(value)
    return text


def _read_points(value: Any) -> str:
    return _read_text(value if isinstance(value, str) else " ".join(",".join(map(spell, row)) for row in value))


def _read_test_size(value: Any) -> float:
    size = real(value[:-1]) / 100 if isinstance(value, str) and value.endswith("%") else real(value)
    if not (0 <= size < 1 or (size.is_integer() and 1 <= size <= MAX_ROWS)):
        raise ValueError(value)
    return size


def _read_image(value: Any) -> str:
    sides = re.split("[x×,*]", value.lower()) if isinstance(value, str) else value
    width, height = (int(str(side)) for side in sides)
    if min(width, height) < 1:
        raise ValueError(value)
    return f"{width}x{height}"


def _names(help: str) -> Any:
    return option((), help, "A,B", lambda value: _read_names(value) if value != () else (), "names with commas between")


def _file(help: str) -> Any:
    return option(None, help, "FILE", os.fspath, "a path")


def _sheet(help: str) -> Any:
    return option(None, help, "SHEET", _read_text, "a sheet's name or number")


@dataclass(frozen=True)
class DataOptions:
    inputs: int = whole(2, "How many inputs a gate has.", 2, 8, ladder=range(2, 9))
    samples: int = whole(
        40,
        "How many training rows to generate.",
        2,
        MAX_ROWS,
        ladder=(4, 10, 20, 30, 40, 60, 100, 200, 500, 1000, 10**4, 10**5),
    )
    noise: float = option(
        0.0,
        "The share of generated labels that are flipped.",
        "SHARE",
        within(0, 1),
        "a share from 0 to 1",
        ladder=(0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5),
    )
    margin: float = option(
        0.0,
        "No generated point lies closer than this to the true boundary.",
        "NUMBER",
        within(0, 0.5),
        "a distance from 0 to 0.5",
        ladder=(0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5),
    )
    points: str | None = option(
        None,
        'Rows typed in, label last: "0,1,-1 2,0,1", or a Python list or MATLAB matrix.',
        "ROWS",
        _read_points,
        'rows such as "0,1,-1 2,0,1"',
    )
    label: str | int | None = option(
        None,
        "The column that holds the class, by name or number.",
        "COLUMN",
        _read_text,
        "a column's name or number",
    )
    labels: str | os.PathLike[str] | None = _file("A file of labels: one a row, or a single row of them.")
    features: Sequence[str | int] = _names("The columns to learn from, by name, number or range such as 2-31; or all.")
    drop: Sequence[str | int] = _names("Columns not to learn from, by name, number or range.")
    classes: Sequence[str | float] = _names("The classes in order, or all. For blobs and canvas it may be a count.")
    positive: Sequence[str | float] = _names("The positive class or classes. Given alone, the rest are negative.")
    negative: Sequence[str | float] = _names("The negative class or classes.")
    image: str | None = option(
        None, "Each row is a picture of this width and height.", "WxH", _read_image, "a width and a height, such as 5x7"
    )
    test_size: float = option(
        0.0,
        "Rows kept back for testing: a share below 1, or a count.",
        "SIZE",
        _read_test_size,
        "a share below 1, such as 0.25, or a whole count",
        ladder=(0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5),
    )
    test: str | os.PathLike[str] | None = _file("A second table to test on.")
    test_labels: str | os.PathLike[str] | None = _file("A file of labels for the test table.")
    sheet: str | int | None = _sheet("The workbook's sheet to read, by name or number.")
    test_sheet: str | int | None = _sheet("The sheet to test on: of the test table, or else of the same workbook.")

    def __post_init__(self) -> None:
        validate(self)
        if self.classes and (self.positive or self.negative):
            raise InputError(
                "Give either --classes, or --positive and --negative. Of two classes the last is positive."
            )

    def changed_by(self, changes: Mapping[str, Any]) -> DataOptions:
        """One way of choosing the classes takes the place of the other."""
        lapsed: dict[str, Any] = {}
        if changes.get("classes"):
            lapsed = {"positive": (), "negative": ()}
        elif changes.get("positive") or changes.get("negative"):
            lapsed = {"classes": ()}
        return replace(self, **{**lapsed, **changes})

    @property
    def named_classes(self) -> list[str]:
        """Those that any option names. `all` names none in particular."""
        return [] if self.wants_all_classes else list(map(str, (*self.classes, *self.positive, *self.negative)))

    @property
    def wants_all_classes(self) -> bool:
        return [name_key(str(name)) for name in self.classes] == ["all"]

    @property
    def image_size(self) -> tuple[int, ...]:
        return tuple(map(int, self.image.split("x"))) if self.image else ()

    @property
    def has_test_table(self) -> bool:
        return self.test is not None or self.test_sheet is not None
