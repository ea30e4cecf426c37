"""Choosing the label, the classes and the features of a table."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from perceptron_tui.data import selection
from perceptron_tui.data.catalog import Source
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import Column
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.notation import aligned, counted, plain
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK, Ink
from perceptron_tui.presets import Recipe
from perceptron_tui.tui.dialogs.menu import Item, Menu
from perceptron_tui.tui.panes.pane import HORIZONTAL
from perceptron_tui.tui.prompt import without_dashes

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_MOST_CLASSES = 100
_SIDES = {1: f"{POSITIVE_MARK} positive", -1: f"{NEGATIVE_MARK} negative", 0: "left out"}


class Picker(Menu):
    width = 78
    keys = "↑↓ move   Enter or ← → change   o open   Esc close"

    def __init__(self, session: Session, source: Source, recipe: Recipe) -> None:
        assert source.table is not None
        table, options = source.table, recipe.options
        super().__init__(session, f"{table.name}: {counted(len(table), 'row')}")
        self._source, self._recipe, self._table = source, recipe, table
        self._preview = [[column.name for column in table.columns], *islice(filter(None, table.records()), 3)]
        self._problem = ""
        self._label = table.columns[-1]
        with suppress(InputError):
            self._label = selection.choose_label(table, options.label)
        self._features = {c for c in table.columns if c.kind == "numbers" and not c.is_id}
        with suppress(InputError):
            self._features = set(selection.choose_features(table, self._label, options.features)[0]) | {self._label}
        self._guess_sides(options)
        try:
            selection.choose_classes(table, selection.choose_label(table, options.label), options)
        except InputError:
            self._problem = "The file does not settle the label or the classes. Check the choices, then open."

    def _guess_sides(self, options: DataOptions) -> None:
        names = self._label.classes[0] if self._label.has_at_most(_MOST_CLASSES) else []
        positive, negative = names[1:2], names[:1]
        if names:
            with suppress(InputError):
                positive, negative = selection.choose_classes(self._table, self._label, options)
        self._sides = {name: (name in positive) - (name in negative) for name in names}

    def items(self) -> Sequence[Item]:
        classes = [
            Item(f"class {name}", partial(self._turn_class, name, 1), _SIDES[side], stays_open=True)
            for name, side in self._sides.items()
        ]
        features = [
            Item(f"feature {column.name}", partial(self._toggle, column), self._use_of(column), stays_open=True)
            for column in self._table.columns
            if column is not self._label
        ]
        label = Item("label", partial(self._turn_label, 1), f"← {self._label.name} →", stays_open=True)
        return [Item("Open with these choices", self._open, stays_open=True), label, *classes, *features]

    def _use_of(self, column: Column) -> str:
        if column in self._features and column.text_cells.any():
            return f"✓ used, but line {self._table.lines[column.text_cells.argmax()]} has a word"
        return "✓ used" if column in self._features else selection.why_left_out(column) or "left out"

    def above(self, grid: Grid) -> list[Span]:
        lines = aligned([[plain(cell.strip())[:16] for cell in row[:16]] for row in self._preview], left=16)
        return [(line, Ink.MUTED if index else Ink.STRONG) for index, line in enumerate(lines)]

    def below(self, grid: Grid, item: Item | None) -> list[Span]:
        problem = self._problem or "This column has too many values to be a label." * (not self._sides)
        return [(line, Ink.CHANGED) for line in grid.wrap(problem)] if problem else []

    def press(self, key: str) -> None:
        self._problem = self._problem if key in ("up", "down", "j", "k") else ""
        index = self.scroll.index
        if key == "o":
            self._open()
        elif key not in HORIZONTAL or index == 0:
            super().press(key)
        elif index == 1:
            self._turn_label(HORIZONTAL[key])
        elif index - 2 < len(self._sides):
            self._turn_class(list(self._sides)[index - 2], HORIZONTAL[key])
        else:
            super().press("enter")

    def _turn_label(self, direction: int) -> None:
        columns = self._table.columns
        self._label = columns[(columns.index(self._label) + direction) % len(columns)]
        self._features = {column for column in self._features if column.kind == "numbers"}
        self._guess_sides(DataOptions())

    def _turn_class(self, name: str, direction: int) -> None:
        order = list(_SIDES)
        self._sides[name] = order[(order.index(self._sides[name]) + direction) % len(order)]

    def _toggle(self, column: Column) -> None:
        self._features ^= {column}

    def _open(self) -> None:
        positive, negative = ([name for name, side in self._sides.items() if side == sign] for sign in (1, -1))
        features = [self._spelled(c) for c in self._table.columns if c in self._features and c is not self._label]
        if not (positive and negative and features):
            self._problem = "Choose at least one positive class, one negative class and one feature."
            return
        with suppress(InputError):
            # Left unsaid, the features are reported with the true reasons for any that are left out.
            if list(map(self._spelled, selection.choose_features(self._table, self._label, ())[0])) == features:
                features = []
        options = replace(
            self._recipe.options,
            label=self._spelled(self._label),
            features=tuple(features),
            positive=positive,
            negative=negative,
        )
        recipe = replace(self._recipe, options=options)

        def attempt() -> Experiment | str:
            try:
                return Experiment.from_recipe(recipe, self._source)
            except InputError as problem:
                return str(problem)

        self.session.compute("choosing columns", attempt, self._opened)

    def _spelled(self, column: Column) -> str:
        """Its name if that is unambiguous, else its number."""
        with suppress(InputError):
            if (
                self._table.has_header
                and column.name != "all"
                and selection.find_column(self._table, column.name) is column
            ):
                return column.name
        return str(self._table.columns.index(column) + 1)

    def _opened(self, result: Experiment | str) -> None:
        if isinstance(result, str):
            self._problem = without_dashes(result)
        else:
            self.close()
            self.session.sources.show(result)
