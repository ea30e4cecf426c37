"""Every source of data by name, and `load`."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from importlib.resources import as_file, files
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.data.gates import GATES, truth_table
from perceptron_tui.data.generators import SHAPES, generate
from perceptron_tui.data.matching import held_out_rows
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.origin import Origin
from perceptron_tui.data.reader import read_table, typed_table
from perceptron_tui.data.selection import select
from perceptron_tui.data.split import split
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import About, Dataset, Rows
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
}
CANVAS = "canvas"
SUMMARIES = {
    **{name: entry.summary for entries in (GATES, SHAPES, BUNDLED) for name, entry in entries.items()},
    CANVAS: "An empty plane for points of your own.",
}
_TABLE_OPTIONS = ("label", "features", "positive", "negative", "test_size", "test")


@dataclass(frozen=True, eq=False)
class Source:
    """Somewhere that data sets come from. A table is read once, however often it is chosen from."""

    name: str
    """As it would be typed on the command line; empty for `--points`."""
    table: Table | None = None
    _test_tables: dict[object, Table] = field(default_factory=dict)

    @classmethod
    def open(cls, data: str | os.PathLike[str] | None, points: str | None = None) -> Source:
        if points is not None:
            if data is not None:
                raise InputError("Give either DATA or --points, not both.")
            return cls("", typed_table(points))
        if isinstance(data, str) and data in BUNDLED:
            with as_file(files("perceptron_tui.datasets") / f"{data}.csv") as path:
                return cls(data, replace(read_table(path), name=data))
        if isinstance(data, str) and data in SUMMARIES:
            return cls(data)
        if data is None or not (data == "-" or os.path.exists(os.path.expanduser(data))):
            problem = "Name the data" if data is None else f"There is no data set or file {quoted(str(data), 200)}"
            raise InputError(f"{problem}. Give a path, --points, or one of {listing(list(SUMMARIES), 'or', 99)}.")
        name = os.fspath(data)
        return cls(f"./{name}" if name in SUMMARIES else name, read_table(data))

    @property
    def option_names(self) -> tuple[str, ...]:
        """The data options that apply."""
        if self.table is not None:
            return _TABLE_OPTIONS if self.name else ("points", *_TABLE_OPTIONS)
        if self.name in SHAPES:
            return ("samples", "noise", *["margin"] * SHAPES[self.name].has_margin, "test_size", "test")
        return ("inputs", *_TABLE_OPTIONS) if self.name in GATES else ()

    def origins(self, options: DataOptions) -> list[Origin]:
        """The files that the data set for these options was read from."""
        tables = [self.table, self._test_tables.get(options.test)]
        return [table.origin for table in tables if table is not None and table.origin is not None]

    def is_random(self, options: DataOptions) -> bool:
        return self.name in SHAPES or options.test_size > 0

    def dataset(self, options: DataOptions, seed: int) -> Dataset:
        if strays := [name for name in changed(options) if name not in self.option_names]:
            takes = listing([flag(name) for name in self.option_names]) or "no data options"
            raise InputError(
                f"{flag(strays[0])} does not apply to {quoted(self.name or 'points')}, which takes {takes}."
            )
        if options.test is not None and options.test_size:
            raise InputError("Give either --test or --test-size, not both.")
        if self.name == CANVAS:
            about = About(CANVAS, ("x1", "x2"), columns=("x1", "x2", "label"))
            return Dataset.from_rows(about, Rows(np.zeros((0, 2)), np.zeros(0)))
        dataset = generate(self.name, options, seed) if self.name in SHAPES else self._chosen(options, seed)
        if options.test is None:
            return dataset
        if options.test not in self._test_tables:
            self._test_tables[options.test] = read_table(options.test)
        about = dataset.about
        test, skipped, notes = held_out_rows(self._test_tables[options.test], about)
        about = replace(about, skipped_rows=about.skipped_rows + skipped, notes=(*about.notes, *notes))
        return Dataset.from_rows(about, dataset.train, test)

    def _chosen(self, options: DataOptions, seed: int) -> Dataset:
        table = truth_table(self.name, options.inputs) if self.table is None else self.table
        about, rows = select(table, self.with_defaults(options))
        return Dataset.from_rows(about, *(split(rows, options.test_size, seed) if options.test_size else (rows,)))

    def with_defaults(self, options: DataOptions) -> DataOptions:
        if not self.name and self.table is not None and options.label is None:
            return replace(options, label=len(self.table.columns))
        if self.name not in BUNDLED or options.label is not None:
            return options
        defaults = BUNDLED[self.name].defaults
        if not options.positive and not options.negative:
            options = replace(options, positive=defaults.positive, negative=defaults.negative)
        return options if options.features else replace(options, features=defaults.features)


def load(data: str | os.PathLike[str] | None = None, *, seed: int = 0, **options: Any) -> Dataset:
    """A built-in data set by name, or a table by path. The keywords are the data options."""
    if unknown := [name for name in options if name not in options_of(DataOptions)]:
        raise InputError(f"load takes seed, {listing(list(options_of(DataOptions)))}, not {unknown[0]}.")
    chosen = DataOptions(**options)
    return Source.open(data, chosen.points).dataset(chosen, Settings(seed=seed).seed)
