"""The table that a student fills in: the columns of a trace, with a row for each step."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron_tui.files import trace
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.names import weight_names
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.working import working_names
from perceptron_tui.notation import exact

PLACES = 3
"""What a student is asked to round to."""
Cells = Sequence[Sequence[str]]


def asked_names(run: Run, bias_symbol: str = "") -> list[str]:
    """The values that are marked, in each row."""
    return [name for name in (*working_names(run), *weight_names(run, bias_symbol)) if name != "target"]


class WorkTable(NamedTuple):
    headings: Sequence[str]
    key: Cells
    blank: Cells
    is_rounded: bool
    """Whether some value has more places than a student is asked for."""

    @classmethod
    def of(cls, run: Run) -> WorkTable:
        layout, names = TraceLayout(), run.dataset.about.class_names
        headings = trace.headings(run, layout)
        rows = [
            dict(zip(headings, trace.cells(run, layout, entry, names), strict=True))
            for entry in trace.entries(run, "steps")
        ]
        asked = asked_names(run, run.settings.bias_symbol.replace("θ", "theta"))
        if run.settings.picks_mistakes:  # finding the row is part of the work
            given, asked = ["step"], ["row", *asked]
        else:
            given = headings[: headings.index("target") + 1]
        numbers = [float(row[name]) for row in rows for name in asked if name != "y"]
        return cls(
            [*given, *asked],
            [[row[name] for name in (*given, *asked)] for row in rows],
            [[row[name] for name in given] + [""] * len(asked) for row in rows],
            any(round(number, PLACES) != number for number in numbers),
        )


def data_rows(run: Run) -> list[list[str]]:
    """The headings, and then the rows."""
    about, train = run.dataset.about, run.dataset.train
    rows = zip(train.X.tolist(), train.classes.tolist(), strict=True)
    return [[*about.features, about.label], *([*map(exact, x), about.class_names[own]] for x, own in rows)]
