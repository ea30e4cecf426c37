"""The log's columns, and which of them fit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.learning.record import Reason, Step, Visit
from perceptron_tui.notation import number

MOST_WEIGHTS = 24
_MOST_INPUTS = 8
# From the fullest log to the barest: the highest rank kept, the digits, and whether widths hold still.
_CHOICES = (
    *((rank, 6, True) for rank in (5, 4, 3, 2)),
    *((rank, 3, True) for rank in (3, 2, 1)),
    (1, 3, False),
    (0, 3, False),
)
Widths = dict[int, list[int]]
"""The width of each column, for each number of digits."""


class Column(NamedTuple):
    heading: str
    values: list[float | str | None]
    rank: int
    """Columns of higher rank are left out first."""

    def cells(self, digits: int) -> list[str]:
        texts = [value or "" if isinstance(value, str | None) else number(value, digits) for value in self.values]
        return [self.heading, *texts]


def column_of[S: Visit](
    steps: Sequence[S | None], heading: str, value: Callable[[S], float | str], rank: int
) -> Column:
    """The start has no step, and gets a blank."""
    return Column(heading, [value(step) if step else None for step in steps], rank)


def step_column(numbers: range) -> Column:
    return Column("step", [str(number) for number in numbers], -1)


def input_columns(steps: Sequence[AnyStep | None], width: int) -> list[Column]:
    inputs = range(width if width <= _MOST_INPUTS else 0)
    return [Column(f"x{i + 1}", [float(step.x[i]) if step else None for step in steps], 4) for i in inputs]


def widths_of(columns: list[Column]) -> Widths:
    return {digits: [max(map(len, column.cells(digits))) for column in columns] for digits in (6, 3)}


def fit(columns: list[Column], usual: Widths, room: int) -> tuple[list[int], list[int], int]:
    """Which columns fit, how wide they are, and how many digits their numbers get."""
    needed = widths_of(columns)
    for rank, digits, holds_still in _CHOICES:
        kept = [index for index, column in enumerate(columns) if column.rank <= rank]
        widths = [max(needed[digits][index], usual[digits][index] * holds_still, 1) for index in kept]
        if sum(widths) + len(widths) - 1 <= room:
            break
    while len(kept) > 1 and sum(widths) + len(widths) - 1 > room:
        del kept[-1], widths[-1]
    return kept, widths, digits


def mark(step: Visit) -> str:
    """Under one-vs-rest, one neuron's mistake need not be the prediction's."""
    return "✗" if step.is_mistake else "~" if step.reason in (Reason.MARGIN, Reason.MISTAKE) else ""


def columns_for(experiment: Experiment, numbers: range, first_weight: int, shows_working: bool) -> list[Column]:
    run, settings = experiment.run, experiment.settings
    steps = [step if isinstance(step, Step) else None for step in map(experiment.timeline.step, numbers)]
    start = run.line(run.start).written
    written = [start if s is None else settings.as_written(s.weights.tolist(), s.bias) for s in steps]
    names = settings.weight_names(run.width)
    first = min(first_weight, len(names) - 1)
    column = partial(column_of, steps)
    descends = run.rule.error is not None
    working = [column("sum", lambda step: step.sum, 3 if run.rule.is_whole and not settings.margin else 1)]
    if run.rule.output:
        working.append(column("o", lambda step: step.o or 0.0, 2))
    working.append(column("y", lambda step: step.y, 3 if descends else 2))
    working.append(column("", mark, 0))
    if settings.decay != "none":
        working.append(column("η", lambda step: step.rate, 3))
    return [
        step_column(numbers),
        column("row", lambda step: str(step.row), 5),
        *input_columns(steps, run.width),
        column(run.wording.target, lambda step: step.target, 2),
        *(working if shows_working else []),
        *(Column(names[i], [row[i] for row in written], 0) for i in range(len(names))[first : first + MOST_WEIGHTS]),
    ]
