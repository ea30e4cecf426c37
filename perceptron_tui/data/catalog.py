"""Every source of data by name, and `load`."""

import os
from dataclasses import dataclass, field, replace
from importlib.resources import as_file, files
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.data.choosing.selection import select
from perceptron_tui.data.document import read_document
from perceptron_tui.data.gates import GATES, truth_table
from perceptron_tui.data.generators import SHAPES, about_the_plane, generate
from perceptron_tui.data.matching import held_out_rows
from perceptron_tui.data.opened import OpenedTables
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.origin import Origin
from perceptron_tui.data.reader import no_sheets, read_table, text_table, typed_table
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.options import changed, flag, options_of
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import listing, quoted


class Bundled(NamedTuple):
    summary: str
    defaults: DataOptions


BUNDLED = {
    "iris": Bundled(
        "150 flowers of three species (Fisher, Anderson; CC BY 4.0).",
        DataOptions(features=("sepal_length", "petal_length"), positive=("versicolor",), negative=("setosa",)),
    ),
    "penguins": Bundled(
        "344 penguins of three species (Gorman, Palmer Station; CC0).",
        DataOptions(features=("bill_length_mm", "bill_depth_mm"), positive=("Gentoo",), negative=("Adelie",)),
    ),
    "breast-cancer": Bundled("569 tumours, 30 features (Wolberg, Street, Mangasarian; CC BY 4.0).", DataOptions()),
    "digits": Bundled(
        "1,797 handwritten digits of 8×8 pixels (Alpaydin, Kaynak; CC BY 4.0).", DataOptions(label="digit")
    ),
}
CANVAS = "canvas"
SUMMARIES = {
    **{name: entry.summary for entries in (GATES, SHAPES, BUNDLED) for name, entry in entries.items()},
    CANVAS: "An empty plane for points of your own.",
}
_CHOOSING_OPTIONS = ("label", "features", "drop", "classes", "positive", "negative", "image")
_TEST_OPTIONS = ("test_size", "test", "test_labels", "test_sheet")
_PASTED = "pasted rows"


@dataclass(frozen=True, eq=False)
class Source:
    """Somewhere that data sets come from."""

    name: str
    """As it would be typed on the command line; empty for `--points`."""
    tables: OpenedTables = field(default_factory=OpenedTables)

    @classmethod
    def open(cls, data: str | os.PathLike[str] | None, points: str | None = None) -> Source:
        if points is not None:
            if data is not None:
                raise InputError("Give either DATA or --points, not both.")
            return cls("", OpenedTables(typed_table(points)))
        if isinstance(data, str) and data in BUNDLED:
            with as_file(files("perceptron_tui.datasets") / f"{data}.csv") as path:
                return cls(data, OpenedTables(replace(read_table(path), name=data)))
        if isinstance(data, str) and data in SUMMARIES:
            return cls(data)
        if data is None or not (data == "-" or os.path.exists(os.path.expanduser(data))):
            problem = "Name the data" if data is None else f"There is no data set or file {quoted(str(data), 200)}"
            raise InputError(f"{problem}. Give a path, --points, or one of {listing(list(SUMMARIES), 'or', 99)}.")
        name = os.fspath(data)
        return cls(f"./{name}" if name in SUMMARIES else name, OpenedTables(read_document(data)))

    @classmethod
    def pasted(cls, text: str) -> Source:
        table = replace(text_table(_PASTED, text), origins=(Origin(_PASTED),))
        return cls(_PASTED, OpenedTables(table))

    @property
    def option_names(self) -> tuple[str, ...]:
        """The data options that apply."""
        if self.name in SHAPES:
            margin = ("margin",) if SHAPES[self.name].has_margin else ()
            classes = ("classes",) if SHAPES[self.name].draw_several else ()
            return ("samples", "noise", *margin, *classes, *_TEST_OPTIONS)
        if self.name == CANVAS:
            return ("classes",)
        if self.name in GATES:
            own = ["inputs"]
        elif self.name in BUNDLED:
            own = []
        elif not self.name:
            own = ["points"]
        else:
            own = ["sheet", "labels"] if self.tables.sheets else ["labels"]
        return (*own, *_CHOOSING_OPTIONS, *_TEST_OPTIONS)

    def origins(self, options: DataOptions) -> list[Origin]:
        """The files that the data set for these options was read from."""
        tables = self.tables.training(options), self.tables.test(options)
        return [origin for table in tables if table is not None for origin in table.origins]

    def is_random(self, options: DataOptions) -> bool:
        return self.name in SHAPES or options.test_size > 0

    def dataset(self, options: DataOptions, seed: int) -> Dataset:
        self._require_fitting(options)
        if self.name == CANVAS:
            about = about_the_plane(CANVAS, options)
            return Dataset.from_rows(about, Rows(np.zeros((0, 2)), np.zeros(0, np.int8)))
        if self.name in SHAPES:
            dataset = generate(self.name, options, seed)
        else:
            dataset = select(self.table(options), self.with_defaults(options), seed)
        if (table := self.tables.test(options)) is None:
            return dataset
        about = dataset.about
        test, skipped, notes = held_out_rows(table, about)
        about = replace(about, skipped_rows=about.skipped_rows + skipped, notes=(*about.notes, *notes))
        return Dataset.from_rows(about, dataset.train, test)

    def _require_fitting(self, options: DataOptions) -> None:
        if strays := [name for name in changed(options) if name not in self.option_names]:
            name = quoted(self.name or "points")
            if strays[0] == "sheet":
                raise no_sheets(name)
            takes = listing([flag(name) for name in self.option_names]) or "no data options"
            raise InputError(f"{flag(strays[0])} does not apply to {name}, which takes {takes}.")
        if options.test_size and options.has_test_table:
            given = "--test-sheet" if options.test is None else "--test"
            raise InputError(f"Give either {given} or --test-size, not both.")

    def table(self, options: DataOptions) -> Table:
        """For a source that is neither generated nor the canvas."""
        table = self.tables.training(options)
        return truth_table(self.name, options.inputs) if table is None else table

    def with_defaults(self, options: DataOptions) -> DataOptions:
        if options.label is not None:
            return options
        if not self.name or self.name in GATES:
            return replace(options, label=len(self.table(options).columns))
        if self.name not in BUNDLED:
            return options
        defaults = BUNDLED[self.name].defaults
        options = replace(options, label=defaults.label)
        if not (options.classes or options.positive or options.negative):
            options = replace(options, positive=defaults.positive, negative=defaults.negative)
        return options if options.features or options.drop else replace(options, features=defaults.features)


def load(data: str | os.PathLike[str] | None = None, *, seed: int = 0, **options: Any) -> Dataset:
    """A built-in data set by name, or a table by path. The keywords are the data options."""
    if unknown := [name for name in options if name not in options_of(DataOptions)]:
        raise InputError(f"load takes seed, {listing(list(options_of(DataOptions)), most=99)}, not {unknown[0]}.")
    if not isinstance(data, str | os.PathLike | None):
        raise InputError("load takes a name or a path. For an array or a data frame, use Dataset(X, y).")
    chosen = DataOptions(**options)
    return Source.open(data, chosen.points).dataset(chosen, Settings(seed=seed).seed)
