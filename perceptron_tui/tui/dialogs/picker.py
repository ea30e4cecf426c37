"""The dialog for choosing a table's sheet, label, classes and features."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from perceptron_tui.notation import aligned, counted, plain
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK, Ink
from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state import choosing
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.reading import Reading
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item, turning
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.prompt_bar import PromptBar
from perceptron_tui.tui.widgets.prose import Verbatim

_SIDES = {1: f"{POSITIVE_MARK} positive", -1: f"{NEGATIVE_MARK} negative", 0: "left out"}
_APART = {1: "✓ used", 0: "left out"}
_RANGE_HINT = "names, numbers or ranges such as 2-31"


class Picker(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "open")]
    keys = "↑↓ move   Enter or ← → change   o open   Esc close"

    def __init__(self, session: Session, reading: Reading) -> None:
        super().__init__(session, "")
        self._reading, self._prompt_bar = reading, PromptBar(session)
        self._rows: tuple[Reading, list[Item]] | None = None

    def contents(self) -> ComposeResult:
        yield from super().contents()
        yield self._prompt_bar

    def follow(self) -> None:
        if self.session.reading is None:
            super().action_close()
            return
        self._reading = self.session.reading
        table = self._reading.choices.table
        self.set_heading(f"{table.name}: {counted(len(table), 'row')}")
        super().follow()
        self._prompt_bar.follow()
        self.set_focus(self._prompt_bar.input if self.session.prompt else self.list)

    def stays_open_after(self, item: Item) -> bool:
        return True

    def action_close(self) -> None:
        request(self, choosing.give_up, self.session)

    def action_open(self) -> None:
        request(self, choosing.finish, self.session, self._reading)

    def items(self) -> Sequence[Item]:
        """Each change makes a new reading, so the rows are counted once for each."""
        if self._rows is None or self._rows[0] is not self._reading:
            self._rows = self._reading, [*self._table_rows(), *self._column_rows()]
        return self._rows[1]

    def _table_rows(self) -> list[Item]:
        session, reading = self.session, self._reading
        choices, options = reading.choices, reading.recipe.options
        finish = partial(choosing.finish, session, reading)
        rows = [Item("Open with these choices", finish, f"uses {counted(choices.rows_used(), 'row')}", ink=Ink.STRONG)]
        if len(reading.source.tables.sheets) > 1:
            rows.append(turning("sheet", f"← {reading.sheet} →", partial(choosing.turn_sheet, session, reading)))
            if options.test is None:
                turn = partial(choosing.turn_test_sheet, session, reading)
                rows.append(turning("test sheet", f"← {options.test_sheet or 'none'} →", turn))
        rows.append(turning("label", f"← {choices.label.name} →", self._adjusting(choices.turn_label)))
        if "labels" in reading.source.option_names:
            take = partial(choosing.take_labels, session, reading)
            prompt = Prompt("Labels file, or nothing for none:", take, str(options.labels or ""), is_path=True)
            rows.append(Item("labels from a file…", partial(session.ask, prompt), str(options.labels or "none")))
        return rows

    def _column_rows(self) -> list[Item]:
        choices, ask = self._reading.choices, self.session.ask
        roles = _APART if choices.are_apart else _SIDES
        rows = [
            turning(f"class {name}", roles[sign], self._adjusting(partial(choices.turn_class, name)))
            for name, sign in choices.signs.items()
        ]
        if len(choices.signs) > 2:
            grouping = "each on its own" if choices.are_apart else "on two sides"
            rows.insert(0, turning("classes", f"← {grouping} →", self._adjusting(choices.turn_grouping)))
        use_only, drop = self._adjusting(choices.use_only), self._adjusting(choices.drop)
        rows.append(Item("type the features…", partial(ask, Prompt("Features:", use_only)), _RANGE_HINT))
        rows.append(Item("type columns to drop…", partial(ask, Prompt("Drop:", drop))))
        for column in choices.table.columns:
            if column is not choices.label:
                toggle = self._adjusting(lambda _direction, column=column: choices.toggle(column))
                rows.append(turning(f"feature {column.name}", choices.use_of(column), toggle))
        return rows

    def _adjusting(self, change: Callable[..., object]) -> Callable[..., object]:
        return partial(choosing.adjust, self.session, self._reading, change)

    def above(self) -> list[Span]:
        lines = aligned([[plain(cell.strip())[:16] for cell in row] for row in self._reading.preview], left=16)
        return [(Verbatim(line), Ink.MUTED if index else Ink.STRONG) for index, line in enumerate(lines)]

    def below(self, item: Item | None) -> list[Span]:
        choices, problem = self._reading.choices, self._reading.question
        if not problem and not choices.signs:
            problem = f"This column has too {'many' if choices.label.class_count else 'few'} values for a label."
        return [(problem, Ink.CHANGED)] if problem else []
