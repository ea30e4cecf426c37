"""The `train` command."""

from pathlib import Path
from typing import Any

import click

from perceptron_tui.cli.grouped_help import GroupedCommand
from perceptron_tui.cli.options import (
    data_argument,
    given,
    json_option,
    open_experiment,
    options_from,
    output_option,
    run_options,
)
from perceptron_tui.cli.output import progress, say, say_json
from perceptron_tui.cli.results import as_json_record, summary
from perceptron_tui.errors import InputError
from perceptron_tui.files import atomic
from perceptron_tui.files.destinations import destination
from perceptron_tui.files.exports import require_trace_name, trace_text
from perceptron_tui.files.saved import is_saved_name, saved_text
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import State
from perceptron_tui.learning.steps import require_rows, steps_after, walk
from perceptron_tui.notation import plain, quoted
from perceptron_tui.teaching.arithmetic import (
    rate_formula,
    sum_formula,
    symbol_meanings,
    update_rule,
)
from perceptron_tui.teaching.class_arithmetic import weight_lines
from perceptron_tui.teaching.explaining import step_lines


@click.command(
    cls=GroupedCommand,
    epilog="""\b
Examples:
  perceptron-tui train and --explain
  perceptron-tui train iris --features all --test-size 0.25 --save iris.json
  perceptron-tui train --points "0,1,-1 2,0,1" --formula signed --trace steps.tex""",
)
@data_argument
@json_option
@click.option("--explain", is_flag=True, help="Print the arithmetic of every step as plain lines.")
@output_option("--save", "Write the data, settings and model to a .json file.")
@output_option("--trace", "Write the steps to a .csv, .md or .tex file.")
@options_from(TraceLayout)
@run_options
def train(
    data: str | None,
    as_json: bool,
    explain: bool,
    save: str | None,
    trace: str | None,
    weights: str | None,
    rows: str | None,
    **options: Any,
) -> None:
    """Run to the end without the app, and print the result."""
    if as_json and explain:
        raise InputError("Give either --json or --explain, not both.")
    if save is not None and not is_saved_name(save):
        raise InputError(f"--save takes a name that ends in .json, not {quoted(save, 200)}.")
    if trace is not None:
        require_trace_name(trace)
    layout = TraceLayout(**given({"weights": weights, "rows": rows}))
    experiment, _ = open_experiment(data, options)
    require_rows(experiment.dataset)
    save_path = None if save is None else destination(save, experiment.origins, is_for_saving=True)
    trace_path = None if trace is None else destination(trace, experiment.origins)
    if save_path and trace_path and save_path.resolve() == trace_path.resolve():
        raise InputError("--save and --trace lead to the same file. Give each its own.")

    run = experiment.run
    end = _write_trace(run, layout, trace_path) if trace_path else None
    end = _explain(run) if explain else end or _finish(run)
    model = Model(run, end)
    if save_path:
        atomic.write(save_path, saved_text(experiment, end.step, model))
    if as_json:
        say_json(as_json_record(model))
    else:
        say(summary(model, end))


def _finish(run: Run) -> State:
    end = run.start
    with progress("training") as report:
        for end in walk(run, run.start):
            report(end.step / run.last_step)
    return end


def _write_trace(run: Run, layout: TraceLayout, path: Path) -> State:
    end = run.start
    with progress("tracing") as report:

        def reach(state: State) -> None:
            nonlocal end
            end = state
            report(state.step / run.last_step)

        atomic.write(path, trace_text(run, layout, path, reach))
    return end


def _explain(run: Run) -> State:
    end = run.start
    print(
        f"sum = {sum_formula(run.settings)}; "
        f"{'update ' if run.is_one_line else ''}{update_rule(run)}; η = {rate_formula(run)}"
    )
    say(symbol_meanings(run))
    if run.dataset.about.categories:
        print(f"x = ({plain(', '.join(run.input_names))})")
    start = weight_lines(run.learner(run.start), most=run.width)
    print("\n  ".join(["start:", *start]) if len(start) > 1 else f"start: {start[0]}")
    for step in steps_after(run, run.start):
        sample, *rest = step_lines(run, step)
        print("\n  ".join([f"step {step.number}, epoch {step.epoch}, {sample}", *rest]))
        end = step.state
    print()
    return end
