"""The `check` command."""

from collections.abc import Iterator
from typing import Any

import click

from perceptron_tui.cli.options import given, json_option, open_experiment, options_from, run_options
from perceptron_tui.cli.output import say, say_json
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.steps import require_both_classes
from perceptron_tui.notation import aligned, counted, listing, number
from perceptron_tui.teaching import check as checker
from perceptron_tui.teaching.arithmetic import work_out
from perceptron_tui.teaching.worksheet import read_worksheet


@click.command(epilog="Example: perceptron-tui check and work.csv --rate 0.5 --tie negative")
@click.argument("files", nargs=-1, metavar="[DATA] WORK.csv")
@json_option
@options_from(TraceLayout)
@run_options
def check(files: tuple[str, ...], as_json: bool, weights: str | None, rows: str | None, **options: Any) -> int:
    """Find the first wrong row of a table worked by hand, and its cause.

    The table has the columns b (or w0, or theta), w1, w2... and may have step, sum and y. Any layout
    passes unless --weights or --rows fixes it. The exit status is 1 if there is a difference.
    """
    if not 1 <= len(files) <= 2 or (len(files) == 1 and not (options["points"] or options["preset"])):
        raise InputError("check takes the data and then your table, as in: perceptron-tui check and work.csv")
    layout = TraceLayout(**given({"weights": weights, "rows": rows}))
    experiment, _ = open_experiment(files[0] if len(files) == 2 else None, options)
    require_both_classes(experiment.dataset)
    sheet = read_worksheet(files[-1])
    finding = checker.check(experiment.run, sheet, weights and layout.weights, rows and layout.rows)
    agrees = finding.first_wrong_row is None
    reading = f"read as one row for each {finding.layout.rows[:-1]}, with the weights {finding.layout.weights} it"
    checked = listing([name for name in sheet.columns if name != "step"])
    scope = f"Checked {checked}{f'; ignored {listing(sheet.ignored)}' if sheet.ignored else ''}."
    if as_json:
        say_json({"agrees": agrees, "first_wrong_row": finding.first_wrong_row, "causes": list(finding.causes)})
    elif agrees:
        say([f"The table agrees: {counted(len(sheet.answers), 'row')}, {reading}.", scope])
    else:
        say(
            [
                f"Row {finding.first_wrong_row} is the first that is wrong ({reading}).",
                scope,
                *_details(experiment, finding),
            ]
        )
    return 0 if agrees else 1


def _details(experiment: Experiment, finding: checker.Finding) -> Iterator[str]:
    if finding.place is not None:
        names, written, right = zip(*finding.comparison, strict=True)
        table = [
            ["", *names],
            ["yours", *(number(v, 10) for v in written)],
            ["right", *(number(v, 10) for v in right)],
        ]
        yield from ("", *(f"  {line}" for line in aligned(table, left=1)))
        # A row that holds the weights before its step may have inherited its error from the step before.
        for count in sorted({finding.place.weights_after, finding.place.step or 0}):
            if step := experiment.timeline.step(count):
                sample, *rest = work_out(experiment.run, step, most=experiment.run.width)
                yield from ("", f"Step {step.number}, {sample}", *(f"  {line}" for line in rest))
    yield from ("", *finding.causes)
