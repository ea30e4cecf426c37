"""The dialog for choosing a table's sheet, label, classes and features."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from perceptron_tui.data.catalog import Source
from perceptron_tui.data.choosing.choices import Choices
from perceptron_tui.errors import ChoiceNeeded, InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.notation import aligned, counted, plain
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK, Ink
from perceptron_tui.presets import Recipe
from perceptron_tui.tui.dialogs.menu import Item, Menu
from perceptron_tui.tui.panes.pane import HORIZONTAL
from perceptron_tui.tui.prompt import Prompt, without_dashes

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_SIDES = {1: f"{POSITIVE_MARK} positive", -1: f"{NEGATIVE_MARK} negative", 0: "left out"}
_RANGE_HINT = "names, numbers or ranges such as 2-31"


class Reading(NamedTuple):
    """What the picker shows of a table. It may be slow to make, so that is done in the background."""

    source: Source
    recipe: Recipe
    choices: Choices
    preview: list[list[str]]
    question: str

    @classmethod
    def of(cls, source: Source, recipe: Recipe) -> Reading:
        table, question = source.table(recipe.options), ""
        try:
            source.dataset(recipe.options, recipe.settings.seed)
        except InputError as problem:
            question = _in_app_words(problem)
        shown = table.columns[:16]
        records = islice(filter(None, table.records()), 3)
        preview = [[column.name for column in shown]]
        for row, record in enumerate(records):
            preview.append([*record[:16], *(column.cell(row) for column in shown[len(record) :])])
        return cls(source, recipe, Choices(table, source.with_defaults(recipe.options)), preview, question)


class _Row(NamedTuple):
    label: str
    value: str
    turn: Callable[[int], object]
    """Called with 1 for Enter or →, and -1 for ←."""


class Picker(Menu):
    width = 78
    keys = "↑↓ move   Enter or ← → change   o open   Esc close"

    def __init__(self, session: Session, reading: Reading) -> None:
        super().__init__(session, "")
        self._show(reading)

    def _show(self, reading: Reading) -> None:
        self._reading, self._choices, self._problem = reading, reading.choices, reading.question
        self.title = f"{reading.choices.table.name}: {counted(len(reading.choices.table), 'row')}"

    def items(self) -> Sequence[Item]:
        return [Item(row.label, partial(row.turn, 1), row.value, stays_open=True) for row in self._rows()]

    def _rows(self) -> list[_Row]:
        choices, options = self._choices, self._reading.recipe.options
        rows = [_Row("Open with these choices", f"uses {counted(choices.rows_used(), 'row')}", lambda _: self._open())]
        if len(self._reading.source.tables.sheets) > 1:
            rows.append(_Row("sheet", f"← {self._sheet} →", self._turn_sheet))
            if options.test is None:
                rows.append(_Row("test sheet", f"← {options.test_sheet or 'none'} →", self._turn_test_sheet))
        rows.append(_Row("label", f"← {choices.label.name} →", choices.turn_label))
        if "labels" in self._reading.source.option_names:
            ask = self._asking("Labels file, or nothing for none:", self._take_labels, str(options.labels or ""))
            rows.append(_Row("labels from a file…", str(options.labels or "none"), ask))
        for name, sign in choices.signs.items():
            rows.append(_Row(f"class {name}", _SIDES[sign], partial(choices.turn_class, name)))
        rows.append(_Row("type the features…", _RANGE_HINT, self._asking("Features:", choices.use_only)))
        rows.append(_Row("type columns to drop…", "", self._asking("Drop:", choices.drop)))
        for column in choices.table.columns:
            if column is not choices.label:
                toggle = partial(_ignoring_direction, partial(choices.toggle, column))
                rows.append(_Row(f"feature {column.name}", choices.use_of(column), toggle))
        return rows

    def above(self, grid: Grid) -> list[Span]:
        lines = aligned([[plain(cell.strip())[:16] for cell in row] for row in self._reading.preview], left=16)
        return [(line, Ink.MUTED if index else Ink.STRONG) for index, line in enumerate(lines)]

    def below(self, grid: Grid, item: Item | None) -> list[Span]:
        problem = self._problem
        if not problem and not self._choices.signs:
            problem = (
                f"This column has too {'few' if self._choices.label.class_count < 2 else 'many'} values for a label."
            )
        return [(line, Ink.CHANGED) for line in grid.wrap(problem)] if problem else []

    def press(self, key: str) -> None:
        if key in ("o", "enter", "space", *HORIZONTAL):
            self._problem = ""
        if key == "o":
            self._open()
        elif key in HORIZONTAL and self.scroll.index:
            self._rows()[self.scroll.index].turn(HORIZONTAL[key])
        else:
            super().press(key)

    def _asking(self, label: str, submit: Callable[[str], object], text: str = "") -> Callable[[int], object]:
        def ask() -> None:
            self.session.prompt = Prompt(label, submit, text)

        return partial(_ignoring_direction, ask)

    @property
    def _sheet(self) -> str | None:
        """The one that was asked for, even if it could not be read."""
        wanted = str(self._reading.recipe.options.sheet)
        return wanted if wanted in self._reading.source.tables.sheets else self._choices.table.sheet

    def _turn_sheet(self, direction: int) -> None:
        options = self._reading.recipe.options
        sheet = _turned(self._reading.source.tables.sheets, self._sheet, direction)
        self._read_again(sheet=sheet, test_sheet=None if options.test_sheet == sheet else options.test_sheet)

    def _turn_test_sheet(self, direction: int) -> None:
        reading, sheet = self._reading, self._sheet
        others = [each for each in reading.source.tables.sheets if each != sheet]
        test_sheet = _turned([None, *others], reading.recipe.options.test_sheet, direction)
        options = replace(reading.recipe.options, sheet=sheet, test_sheet=test_sheet, test_size=0)
        self._reading = reading._replace(recipe=replace(reading.recipe, options=options))

    def _take_labels(self, path: str) -> None:
        self._read_again(labels=path.strip() or None)

    def _read_again(self, **changes: Any) -> None:
        """It is another table then, so the choices start afresh."""
        source, recipe = self._reading.source, self._reading.recipe
        options = replace(recipe.options, label=None, features=(), drop=(), positive=(), negative=(), **changes)
        changed = replace(recipe, options=options)

        def attempt() -> Reading:
            try:
                return Reading.of(source, changed)
            except InputError as problem:
                # A sheet with no table on it must not stop the way to the next.
                return self._reading._replace(
                    recipe=changed if "sheet" in changes else recipe, question=_in_app_words(problem)
                )

        self.session.compute("reading", attempt, self._show)

    def _open(self) -> None:
        source, recipe = self._reading.source, self._reading.recipe

        def attempt() -> Experiment | str:
            try:
                return Experiment.from_recipe(replace(recipe, options=self._choices.options(recipe.options)), source)
            except InputError as problem:
                return _in_app_words(problem)

        self.session.compute("choosing columns", attempt, self._opened)

    def _opened(self, result: Experiment | str) -> None:
        if isinstance(result, str):
            self._problem = result
        else:
            self.close()
            self.session.sources.show(result)


def _ignoring_direction(action: Callable[[], object], _direction: int) -> None:
    action()


def _turned(values: Sequence[str | None], now: object, direction: int) -> str | None:
    place = next((index for index, value in enumerate(values) if value == now), 0)
    return values[(place + direction) % len(values)]


def _in_app_words(problem: InputError) -> str:
    """A question is answered in the dialog, and not with the options that a command would print."""
    return problem.question if isinstance(problem, ChoiceNeeded) else without_dashes(str(problem))
