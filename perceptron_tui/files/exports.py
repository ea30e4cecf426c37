"""Tables for other programs, produced piece by piece so that a long run needs no memory."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from perceptron_tui.errors import InputError
from perceptron_tui.files import latex, trace
from perceptron_tui.files.escaping import for_latex, for_markdown, for_spreadsheet
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.features import decode
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import State
from perceptron_tui.notation import counted, delimited_text, exact, listing, plain, quoted

Body = Iterable[Sequence[str] | None]
"""None stands for a stretch of work that gave no row."""


def _csv(_caption: str, headings: Sequence[str], body: Body) -> Iterator[str]:
    yield delimited_text([map(plain, headings)])
    yield from (",".join(row) + "\n" if row else "" for row in body)


def _markdown(caption: str, headings: Sequence[str], body: Body) -> Iterator[str]:
    yield f"{for_markdown(caption)}\n\n"
    yield from markdown_table(headings, body)


def markdown_table(headings: Sequence[str], body: Body) -> Iterator[str]:
    yield f"| {' | '.join(map(_markdown_heading, headings))} |\n|{'---:|' * len(headings)}\n"
    yield from (f"| {' | '.join(row)} |\n" if row else "" for row in body)


def _markdown_heading(heading: str) -> str:
    """Within a word, an underscore is only an underscore."""
    return re.sub(r"(?<=[^\W_])\\_(?=[^\W_])", "_", for_markdown(heading))


def _csv_cell(text: str) -> str:
    return delimited_text([[for_spreadsheet(text)]]).removesuffix("\n")


class _Format(NamedTuple):
    render: Callable[[str, Sequence[str], Body], Iterator[str]]
    escape: Callable[[str], str]
    """For a cell of the user's text."""


TRACE_FORMATS = {
    ".csv": _Format(_csv, _csv_cell),
    ".md": _Format(_markdown, for_markdown),
    ".tex": _Format(latex.table_text, for_latex),
}


def require_trace_name(name: str) -> None:
    if Path(name).suffix.lower() not in TRACE_FORMATS:
        raise InputError(f"A trace's name must end in {listing(list(TRACE_FORMATS), 'or')}, not {quoted(name, 200)}.")


def trace_text(run: Run, layout: TraceLayout, path: Path, on_state: Callable[[State], None]) -> Iterator[str]:
    """The whole run, in the format that the path's extension names. `on_state` hears of the run's end last."""
    render, escape = TRACE_FORMATS[path.suffix.lower()]
    class_names = list(map(escape, run.dataset.about.class_names))

    def body() -> Iterator[list[str] | None]:
        for reached in trace.progress(run, layout.rows):
            if isinstance(reached, trace.Entry):
                on_state(reached.after)
                yield trace.cells(run, layout, reached, class_names)
            else:
                on_state(reached)
                yield None

    return render(_caption(run, layout), trace.headings(run, layout), body())


def model_words(settings: Settings) -> str:
    if settings.hidden:
        return f" with {counted(settings.hidden, 'hidden unit')}"
    return "" if settings.kernel == "none" else f" with the {settings.kernel} kernel"


def _caption(run: Run, layout: TraceLayout) -> str:
    about = run.dataset.about
    names = about.class_names
    task = f"{listing(names, most=30)} by {run.scheme.name}" if run.scheme else f"{names[1]} against {names[0]}"
    inputs = listing([f"x{i + 1} is {name}" for i, name in enumerate(run.input_names) if name != f"x{i + 1}"])
    units = " Inputs and weights are in scaled units." * (run.settings.scale != "none")
    return (
        f"Rule {run.settings.rule}{model_words(run.settings)} on {about.name}, {task}{'; ' * bool(inputs)}{inputs}. "
        f"Each row has the weights {layout.weights} it.{units}"
    )


def csv_text(rows: Iterable[Sequence[str]], rows_at_once: int = 500) -> Iterator[str]:
    return map(delimited_text, batched(rows, rows_at_once, strict=False))


def points_text(dataset: Dataset) -> Iterator[str]:
    """The training rows and then the test rows, with a column that tells them apart if there are both."""
    about, has_test = dataset.about, bool(len(dataset.test))
    names = list(map(for_spreadsheet, about.class_names))

    def cells(x: list[float]) -> list[str]:
        values = decode(x, about.described) if about.categories else x
        return [exact(value) if isinstance(value, float) else for_spreadsheet(value or "") for value in values]

    def rows() -> Iterator[list[str]]:
        yield [*["set"] * has_test, *map(for_spreadsheet, (*about.features, about.label))]
        for part, title in ((dataset.train, "train"), (dataset.test, "test")):
            for x, index in zip(part.X, part.classes, strict=True):
                yield [*[title] * has_test, *cells(x.tolist()), names[index]]

    return csv_text(rows(), 1 + 4000 // len(about.features))
