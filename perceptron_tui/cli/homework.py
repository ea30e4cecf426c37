"""The `check` command."""

from collections.abc import Iterator
from typing import Any

import click

from perceptron_tui.cli.completion import words_or_files
from perceptron_tui.cli.grouped_help import GroupedCommand
from perceptron_tui.cli.options import given, json_option, open_experiment, options_from, piped_table, run_options
from perceptron_tui.cli.output import say, say_json
from perceptron_tui.data.catalog import SUMMARIES
from perceptron_tui.data.document import read_document
from perceptron_tui.errors import InputError
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.steps import require_rows
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import aligned, counted, listing, number, plain
from perceptron_tui.teaching import check as checker
from perceptron_tui.teaching.answers import CLASS_VALUES
from perceptron_tui.teaching.explaining import step_lines
from perceptron_tui.teaching.headings import Owners
from perceptron_tui.teaching.readings import covers_the_run
from perceptron_tui.teaching.worksheet import worksheets_of

_MOST_VALUES_IN_A_LINE = 10


@click.command(cls=GroupedCommand, epilog="Example: perceptron-tui check and work.csv --rate 0.5 --tie negative")
@click.argument("files", nargs=-1, metavar="[DATA] WORK.csv", shell_complete=words_or_files(SUMMARIES))
@json_option
@options_from(TraceLayout)
@run_options
def check(files: tuple[str, ...], as_json: bool, weights: str | None, rows: str | None, **options: Any) -> int:
    """Find the first wrong row of a table worked by hand, and its cause.

    The table has the columns b (or w0, or theta), w1, w2... and may have step, sum and y. With a neuron
    for each class, a heading also names its class, as in w1_cat. Any layout passes unless --weights
    or --rows fixes it. The exit status is 1 if there is a difference.
    """
    if len(files) == 1 and not (options["points"] or options["preset"]):
        files = (piped_table({**options, "work": files[0]}) or "", *files)
    if not 1 <= len(files) <= 2 or not files[0]:
        raise InputError("check takes the data and then your table, as in: perceptron-tui check and work.csv")
    layout = TraceLayout(**given({"weights": weights, "rows": rows}))
    experiment, _ = open_experiment(files[0] if len(files) == 2 else None, options)
    require_rows(experiment.dataset)
    run = experiment.run
    sheets = worksheets_of(read_document(files[-1]), layout.rows != "epochs", run.has_outputs, Owners.of(run))
    finding = checker.check(run, sheets, weights and layout.weights, rows and layout.rows)
    is_complete = covers_the_run(Timeline(run), finding.attempt.sheet, finding.attempt.reading, rows and layout.rows)
    if as_json:
        verdict = {"agrees": finding.agrees, "first_wrong_row": finding.first_wrong_row, "causes": finding.causes}
        say_json(verdict | {"rows_checked": finding.rows_checked, "complete": is_complete})
    else:
        say(_report(finding, is_complete))
    return 0 if finding.agrees else 1


def _report(finding: checker.Finding, is_complete: bool) -> Iterator[str]:
    sheet, layout = finding.attempt.sheet, finding.attempt.reading.layout
    reading = f"read as one row for each {layout.rows[:-1]}, with the weights {layout.weights} it"
    ignored = f"; ignored {listing(sheet.ignored)}" if sheet.ignored else ""
    scope = f"Checked {listing(sheet.checked)}{ignored}."
    if finding.agrees:
        yield from (f"The table agrees: {counted(len(sheet.answers), 'row')}, {reading}.", scope)
        if not is_complete:
            yield "It does not cover the whole run."
    elif finding.first_wrong_row is not None:
        yield from (f"Row {finding.first_wrong_row} is the first that is wrong ({reading}).", scope)
        yield from _details(finding)
        yield ""
    yield from finding.causes


def _details(finding: checker.Finding) -> Iterator[str]:
    place, timeline = finding.attempt.place, finding.attempt.replay.timeline
    if place is None or not (comparison := finding.comparison()):
        return

    def worded(name: str, value: float) -> str:
        is_class = timeline.run.scheme and name in CLASS_VALUES
        return plain(timeline.run.dataset.about.class_names[int(value)]) if is_class else number(value, 10)

    columns = [(plain(name), worded(name, written), worded(name, right)) for name, written, right in comparison]
    table = [("", "yours", "right"), *columns]
    if len(columns) <= _MOST_VALUES_IN_A_LINE:
        table = list(zip(*table, strict=True))
    yield from ("", *(f"  {line}" for line in aligned(table, left=1)))
    # A row that holds the weights before its step may have inherited its error from the step before.
    for count in sorted({place.weights_after, place.step or 0}):
        if count > timeline.run.start.step and (step := timeline.step(count)):
            sample, *rest = step_lines(timeline.run, step)
            yield from ("", f"Step {step.number}, {sample}", *(f"  {line}" for line in rest))
