"""The log: a window on the timeline, with no list of rows behind it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from perceptron_tui.learning.record import Reason, Step
from perceptron_tui.notation import is_rounded, number
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.panes.pane import HORIZONTAL, WHEEL, Click, Pane, footnote, vertical_move

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_MOST_WEIGHTS = 24
_STEPS_TO_MEASURE = 40
# From the fullest log to the barest: the highest rank kept, the digits, and whether widths hold still.
_CHOICES = (
    *((rank, 6, True) for rank in (5, 4, 3, 2)),
    *((rank, 3, True) for rank in (3, 2, 1)),
    (1, 3, False),
    (0, 3, False),
)
_Widths = dict[int, list[int]]
"""The width of each column, for each number of digits."""


class _Column(NamedTuple):
    heading: str
    values: list[float | str | None]
    rank: int
    """Columns of higher rank are left out first."""

    def cells(self, digits: int) -> list[str]:
        texts = [value or "" if isinstance(value, str | None) else number(value, digits) for value in self.values]
        return [self.heading, *texts]


def _widths(columns: list[_Column]) -> _Widths:
    return {digits: [max(map(len, column.cells(digits))) for column in columns] for digits in (6, 3)}


def _fit(columns: list[_Column], usual: _Widths, room: int) -> tuple[list[int], list[int], int]:
    """Which columns fit, how wide they are, and how many digits their numbers get."""
    needed = _widths(columns)
    for rank, digits, holds_still in _CHOICES:
        kept = [index for index, column in enumerate(columns) if column.rank <= rank]
        widths = [max(needed[digits][index], usual[digits][index] * holds_still, 1) for index in kept]
        if sum(widths) + len(widths) - 1 <= room:
            break
    while len(kept) > 1 and sum(widths) + len(widths) - 1 > room:
        del kept[-1], widths[-1]
    return kept, widths, digits


def _mark(step: Step) -> str:
    return "✗" if step.is_mistake else "~" if step.reason is Reason.MARGIN else ""


class LogPane(Pane):
    name = "log"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._cursor: int | None = None
        """The step that the reader has moved to; None while following the run."""
        self._top = 0
        self._rows = 1
        self._first_weight = 0
        self._usual: tuple[object, _Widths] | None = None

    def draw(self, grid: Grid) -> None:
        experiment = self.session.experiment
        inner = self.frame(grid, "Log, scaled units" if experiment.settings.scale != "none" else "Log")
        self._rows = rows = max(inner.height - 1, 1)
        position = experiment.position
        if self._cursor is not None and self._cursor >= position:
            self._cursor = None
        last_top = max(position - rows + 1, 0)
        self._top = (
            last_top if self._cursor is None else max(min(self._top, self._cursor, last_top), self._cursor - rows + 1)
        )
        numbers = range(self._top, min(self._top + rows, position + 1))
        columns = self._columns(numbers)
        kept, widths, digits = _fit(columns, self._usual_widths(), inner.width)
        columns = [columns[index] for index in kept]
        gap = " " * min(max((inner.width - sum(widths)) // len(widths), 1), 2)
        for y, cells in enumerate(zip(*(column.cells(digits) for column in columns), strict=True)):
            line = gap.join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
            inner.text(0, y, line, self._ink(numbers[y - 1]) if y else Ink.MUTED)
        amounts = (value for column in columns for value in column.values if isinstance(value, float))
        notes = ["scrolled: ↓ or Esc follows"] * (self._cursor is not None)
        notes += ["← → more"] * (sum(c.heading.startswith("w") for c in columns) < experiment.run.width)
        notes += ["rounded"] * any(is_rounded(value, digits) for value in amounts)
        margin = ["~ margin"] if experiment.settings.margin else []
        footnote(grid, [[(note, Ink.MUTED)] for note in [*notes, "✗ mistake", *margin]])

    def _ink(self, number: int) -> Ink:
        experiment = self.session.experiment
        if number == self._cursor:
            return Ink.SELECTED
        step = experiment.timeline.step(number)
        if step is not None and _mark(step) and not self.session.conceals:
            return Ink.CHANGED
        return Ink.STRONG if number == experiment.position else Ink.TEXT

    def _columns(self, numbers: range) -> list[_Column]:
        experiment = self.session.experiment
        run, settings = experiment.run, experiment.settings
        steps = [experiment.timeline.step(number) for number in numbers]
        start = run.line(run.start).written
        written = [start if s is None else settings.as_written(s.weights.tolist(), s.bias) for s in steps]
        names = settings.weight_names(run.width)
        self._first_weight = first = max(min(self._first_weight, len(names) - 1), 0)
        inputs = range(run.width if run.width <= 8 else 0)

        def column(heading: str, value: Callable[[Step], float | str], rank: int) -> _Column:
            return _Column(heading, [value(step) if step else None for step in steps], rank)

        descends = run.rule.error is not None
        working = [column("sum", lambda step: step.sum, 3 if run.rule.is_whole and not settings.margin else 1)]
        if run.rule.output:
            working.append(column("o", lambda step: step.o or 0.0, 2))
        working.append(column("y", lambda step: step.y, 3 if descends else 2))
        working.append(column("", _mark, 0))
        if settings.decay != "none":
            working.append(column("η", lambda step: step.rate, 3))
        return [
            _Column("step", [str(number) for number in numbers], -1),
            column("row", lambda step: str(step.row), 5),
            *(_Column(f"x{i + 1}", [float(s.x[i]) if s else None for s in steps], 4) for i in inputs),
            column(run.wording.target, lambda step: step.target, 2),
            *([] if self.session.conceals else working),
            *(
                _Column(names[i], [row[i] for row in written], 0)
                for i in range(len(names))[first : first + _MOST_WEIGHTS]
            ),
        ]

    def _usual_widths(self) -> _Widths:
        """Measured on the first steps of the run, so that the columns hold still as the rows go by."""
        key = self.session.experiment, self._first_weight, self.session.conceals
        if self._usual is None or self._usual[0] != key:
            run = self.session.experiment.run
            is_cheap = run.rows and run.inputs.counts.size < 20_000
            self._usual = key, _widths(self._columns(range(_STEPS_TO_MEASURE if is_cheap else 1)))
        return self._usual[1]

    def _move(self, by: int) -> None:
        position = self.session.experiment.position
        # While the run plays, the first move starts from the row that the reader last saw.
        start = min(self._top + self._rows - 1, position) if self._cursor is None else self._cursor
        self._cursor = None if start + by >= position or (self._cursor is None and by > 0) else max(start + by, 0)

    def press(self, key: str) -> bool:
        if move := vertical_move(key, self._rows):
            self._move(move)
        elif key in HORIZONTAL:
            self._first_weight = max(self._first_weight + HORIZONTAL[key], 0)
        elif key in ("enter", "escape") and self._cursor is not None:
            if key == "enter":
                self.session.playback.seek(self._cursor)
            self._cursor = None
        else:
            return False
        return True

    def click(self, click: Click) -> str | None:
        if click.kind in WHEEL:
            self._move(by := 3 * WHEEL[click.kind])
            self._top = max(self._top + by, 0)
        elif click.kind == "press" and 2 <= click.y <= self._rows + 1:
            self._cursor = None
            self.session.playback.seek(min(self._top + click.y - 2, self.session.experiment.position))
        return None
