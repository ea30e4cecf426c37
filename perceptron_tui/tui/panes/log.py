"""The log: a window on the timeline, with no list of rows behind it."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from perceptron_tui.notation import is_rounded
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.panes.class_log import class_columns
from perceptron_tui.tui.panes.curved_log import curved_columns, lasting_names
from perceptron_tui.tui.panes.log_table import Column, Widths, columns_for, fit, mark, widths_of
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.canvas import Canvas
from perceptron_tui.tui.widgets.messages import request

_STEPS_TO_MEASURE = 40
_FIRST_ROW = 2
"""Below the border and the headings."""
_WHEEL_ROWS = 3


class LogPane(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
        Binding("right,l", "shift_weights(1)"),
        Binding("left,h", "shift_weights(-1)"),
        Binding("enter", "go_there"),
        Binding("escape", "follow_run"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "log")
        self._cursor: int | None = None
        """The step that the reader has moved to; None while following the run."""
        self._top = 0
        self._first_weight = 0
        self._usual: tuple[object, Widths] | None = None

    def follow(self) -> None:
        if self._cursor is not None and self._cursor >= self.session.experiment.position:
            self._cursor = None

    @property
    def _rows(self) -> int:
        return max(self.outer_size.height - _FIRST_ROW - 1, 1)

    def _in_view(self) -> range:
        position, rows = self.session.experiment.position, self._rows
        top = max(position - rows + 1, 0)
        if self._cursor is not None:
            top = max(min(self._top, self._cursor, top), self._cursor - rows + 1)
        return range(top, min(top + rows, position + 1))

    def draw(self, grid: Grid) -> None:
        experiment, numbers = self.session.experiment, self._in_view()
        inner = self.frame(grid, "Log, scaled units" if experiment.settings.scale != "none" else "Log")
        columns = self._columns(numbers)
        kept, widths, digits = fit(columns, self._usual_widths(), inner.width)
        columns = [columns[index] for index in kept]
        gap = " " * min(max((inner.width - sum(widths)) // len(widths), 1), 2)
        for y, cells in enumerate(zip(*(column.cells(digits) for column in columns), strict=True)):
            line = gap.join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
            inner.text(0, y, line, self._ink(numbers[y - 1]) if y else Ink.MUTED)
        grid.footnote([(note, Ink.MUTED)] for note in self._notes(columns, digits))

    def _notes(self, columns: list[Column], digits: int) -> list[str]:
        experiment = self.session.experiment
        amounts = (value for column in columns for value in column.values if isinstance(value, float))
        run = experiment.run
        weights_shown = sum(column.heading.startswith("w") for column in columns)
        has_more = run.settings.is_curved or weights_shown < run.width * run.neurons
        notes = {
            "scrolled: ↓ or Esc follows": self._cursor is not None,
            "← → more" if run.is_one_line or self._first_weight else "→ weights": has_more,
            "~ a neuron erred": run.scheme is not None and not run.competes and run.settings.updates_are_mistakes,
            "rounded": any(is_rounded(value, digits) for value in amounts),
            "✗ mistake": experiment.position > 0,
            "~ margin": experiment.settings.margin > 0,
        }
        return [note for note, applies in notes.items() if applies]

    def _ink(self, number: int) -> Ink:
        experiment = self.session.experiment
        if number == self._cursor:
            return Ink.SELECTED
        step = experiment.timeline.step(number)
        if step is not None and mark(step) and self._shows_working:
            return Ink.CHANGED
        return Ink.STRONG if number == experiment.position else Ink.TEXT

    @property
    def _shows_working(self) -> bool:
        return not self.session.hides(Hidden.LINE)

    def _columns(self, numbers: range) -> list[Column]:
        run = self.session.experiment.run
        columns = curved_columns if run.settings.is_curved else class_columns if run.scheme else columns_for
        return columns(self.session.experiment, numbers, self._first_weight, self._shows_working)

    def _usual_widths(self) -> Widths:
        """Measured on the first steps of the run, so that the columns hold still as the rows go by."""
        key = self.session.experiment, self._first_weight, self._shows_working
        if self._usual is None or self._usual[0] != key:
            run = self.session.experiment.run
            is_cheap = run.rows and run.inputs.counts.size < 20_000
            self._usual = key, widths_of(self._columns(range(_STEPS_TO_MEASURE if is_cheap else 1)))
        return self._usual[1]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("go_there", "follow_run") or self._cursor is not None

    def action_move(self, by: int) -> None:
        position = self.session.experiment.position
        self._top = self._in_view().start
        wanted = (position if self._cursor is None else self._cursor) + by
        self._cursor = max(wanted, 0) if wanted < position and position else None

    def action_page(self, direction: int) -> None:
        self.action_move(direction * self._rows)

    def action_shift_weights(self, by: int) -> None:
        run = self.session.experiment.run
        self._first_weight = min(
            max(self._first_weight + by, 0), run.width if run.is_one_line else len(lasting_names(run))
        )

    def action_follow_run(self) -> None:
        self._cursor = None

    def action_go_there(self) -> None:
        request(self, self.session.playback.seek, self._cursor)
        self._cursor = None

    def _wheel(self, by: int) -> None:
        self.action_move(by)
        self._top = max(self._top + by, 0)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-_WHEEL_ROWS)

    def on_mouse_scroll_down(self) -> None:
        self._wheel(_WHEEL_ROWS)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        numbers, row = self._in_view(), self.cell_under(event).y - _FIRST_ROW
        if 0 <= row < len(numbers) and not self.session.prompt:
            request(self, self.session.playback.seek, numbers[row])
            self._cursor = None
