"""What a student's sheet says, and the same in Markdown."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from perceptron_tui.classroom.statement import order_words, rule_steps
from perceptron_tui.classroom.table import PLACES, Cells, WorkTable, data_rows
from perceptron_tui.files.escaping import for_markdown
from perceptron_tui.files.exports import markdown_table
from perceptron_tui.learning.models import neurons_of
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import counted, listing, number

_DIGITS = 12


class Sheet(NamedTuple):
    """Only `order`, `steps` and `task` hold formulas, and only the others hold names."""

    title: str
    opening: str
    data: Cells
    start: Cells
    order: str
    steps: Sequence[str]
    task: str
    table: Cells

    @classmethod
    def of(cls, run: Run, table: WorkTable) -> Sheet:
        headings, *rows = data_rows(run)
        data = [["row", *headings], *([str(place), *row] for place, row in enumerate(rows, 1))]
        return cls(
            f"Exercise for {run.dataset.about.name}",
            _opening(run),
            data,
            _starting_weights(run),
            order_words(run),
            rule_steps(run),
            " ".join(_task(run, table)),
            [table.headings, *table.blank],
        )


def _opening(run: Run) -> str:
    names, rule = run.dataset.about.class_names, run.settings.rule
    if run.scheme:
        return f"Train a neuron for each of the classes {listing(names)} by hand, with the {rule} rule."
    targets = str(run.wording.negative), "1"
    meaning = f"1 for {names[1]}, and {targets[0]} for {names[0]}" if names != targets else "its label"
    return f"Train a neuron by hand, with the {rule} rule. A row's target is {meaning}."


def _starting_weights(run: Run) -> Cells:
    settings = run.settings
    neurons = [settings.as_written(weights.tolist(), bias) for weights, bias in neurons_of(run.learner(run.start))]
    rows = [settings.weight_names(run.width), *([number(value, _DIGITS) for value in each] for each in neurons)]
    if not run.scheme:
        return rows
    return [[name, *row] for name, row in zip(("class", *run.dataset.about.class_names), rows, strict=True)]


def _task(run: Run, table: WorkTable) -> Iterator[str]:
    yield f"Fill in every cell of the {counted(len(table.blank), 'step')} in work.csv, which has this table."
    yield "In each row, write the weights as they are after that step, even if they did not change."
    if table.is_rounded or not run.counts_exactly:
        yield f"Write fractions, or round what you write to {PLACES} decimal places."
    if run.keeper.name:
        yield f"Under the table, give the rule's result: {run.keeper.meaning}."


def markdown(sheet: Sheet) -> str:
    def table(cells: Cells) -> str:
        headings, *rows = cells
        return "".join(markdown_table(headings, escaped(rows, for_markdown))).rstrip()

    parts = [
        f"# {for_markdown(sheet.title)}",
        for_markdown(sheet.opening),
        table(sheet.data),
        "The starting weights:",
        table(sheet.start),
        sheet.order,
        "\n".join(f"{place}. {step}" for place, step in enumerate(sheet.steps, 1)),
        sheet.task,
        table(sheet.table),
    ]
    return "\n\n".join(parts) + "\n"


def escaped(cells: Cells, escape: Callable[[str], str]) -> list[list[str]]:
    return [list(map(escape, row)) for row in cells]
