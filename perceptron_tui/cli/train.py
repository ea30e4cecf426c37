"""The `train` command."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from perceptron_tui.analysis.endings import explain_ending, needs_analysis
from perceptron_tui.analysis.separability import Verdict, judge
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
from perceptron_tui.errors import InputError
from perceptron_tui.files import atomic
from perceptron_tui.files.destinations import destination
from perceptron_tui.files.exports import require_trace_name, trace_text
from perceptron_tui.files.saved import is_saved_name, saved_text
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.models.predictor import Confusion
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import State
from perceptron_tui.learning.steps import require_rows, steps_after, walk
from perceptron_tui.notation import aligned, counted, number, plain, quoted
from perceptron_tui.teaching.arithmetic import (
    describe_weights,
    rate_formula,
    sum_formula,
    update_formula,
    update_symbols,
    update_timing,
    work_out,
)
from perceptron_tui.teaching.reports import describe_accuracy, describe_data

_SECONDS_FOR_VERDICT = 5.0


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
        say_json(_record(model))
    else:
        say(_summary(model, end))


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
    settings, start, end = run.settings, run.line(run.start), run.start
    print(f"sum = {sum_formula(settings)}; update w += {update_formula(settings)}; η = {rate_formula(run)}")
    if run.wording.where:
        print(run.wording.where)
    if run.dataset.about.categories:
        print(f"x = ({plain(', '.join(run.input_names))})")
    print(f"start: {describe_weights(settings, start.weights, start.bias, most=run.width)}")
    for step in steps_after(run, run.start):
        sample, *rest = work_out(run, step, most=run.width)
        print("\n  ".join([f"step {step.number}, epoch {step.epoch}, {sample}", *rest]))
        end = step.state
    print()
    return end


def _record(model: Model) -> dict[str, Any]:
    dataset, result = model.run.dataset, model.result
    about = dataset.about
    return {
        "outcome": model.outcome,
        "epochs": model.epochs,
        "steps": model.steps,
        "updates": model.updates,
        "rate": model.rate,
        "weights": model.weights.tolist(),
        "bias": model.bias,
        "inputs": model.run.input_names,
        "features": about.features,
        "label": about.label,
        "positive": about.positive,
        "negative": about.negative,
        "rows": len(dataset.train) + len(dataset.test),
        "train_rows": len(dataset.train),
        "test_rows": len(dataset.test),
        "skipped_rows": about.skipped_rows,
        "notes": about.notes,
        "train_accuracy": model.train_accuracy,
        "test_accuracy": model.test_accuracy,
        "train_confusion": result.train._asdict(),
        "test_confusion": result.test._asdict() if len(dataset.test) else None,
    }


def _summary(model: Model, end: State) -> Iterator[str]:
    run, settings = model.run, model.run.settings
    yield from describe_data(run.dataset)
    timing = f" {update_timing(settings)}" if settings.margin else ""
    yield (
        f"Rule: {settings.rule}, w += {update_formula(settings)}{timing} with {update_symbols(run)}; "
        f"sum = {sum_formula(settings)}; tie {settings.tie}."
    )
    yield ""
    counts = ", ".join(
        map(counted, (model.epochs, model.steps, model.updates), ("epoch", "step", run.rule.update_noun))
    )
    yield f"Outcome: {model.outcome} ({counts})"
    ending = explain_ending(run, end, judge(run, _SECONDS_FOR_VERDICT) if needs_analysis(run, end) else Verdict())
    yield ending.sentence
    if ending.remedy:
        yield f"Try {as_arguments(ending.remedy)} to {ending.offer}."
    yield ""
    kept = f" of the {run.keeper.name}" if run.keeper.has_own_weights else " at the end" if run.keeper.name else ""
    yield f"Weights{kept}{', in the units of the data' * (settings.scale != 'none')}:"
    meanings = [{"b": "bias", "θ": "threshold"}[settings.bias_symbol]] if settings.bias_symbol else []
    values = map(number, settings.as_written(model.weights.tolist(), model.bias))
    table = zip(settings.weight_names(run.width), map(plain, meanings + run.input_names), values, strict=True)
    yield from (f"  {line}" for line in aligned(list(table), left=2))
    whose = f" of the {run.keeper.name}" if run.keeper.name and not run.keeper.has_own_weights else ""
    for title, confusion in (("Training", model.result.train), ("Test", model.result.test)):
        if confusion.rows:
            yield ""
            yield f"{title} accuracy{whose}: {describe_accuracy(confusion)}"
            yield from (f"  {line}" for line in _matrix(confusion, run.dataset.about.class_names))


def _matrix(confusion: Confusion, class_names: tuple[str, str]) -> list[str]:
    negative, positive = map(plain, class_names)
    cells = [f"{count:,}" for count in confusion]
    heading = ["", f"predicted {positive}", f"predicted {negative}"]
    return aligned([heading, [f"is {positive}", *cells[:2]], [f"is {negative}", *cells[2:]]], left=1)
