"""The `analyze` and `sweep` commands."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from perceptron_tui.analysis.obstacles import witness_rows
from perceptron_tui.analysis.separability import judge
from perceptron_tui.analysis.sweep import NOT_RANDOM, Sweep
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.cli.grouped_help import GroupedCommand
from perceptron_tui.cli.options import data_argument, json_option, open_experiment, run_options
from perceptron_tui.cli.output import progress, say, say_json
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.steps import require_rows
from perceptron_tui.notation import aligned, number, plain, vector
from perceptron_tui.teaching.reports import describe_bound, describe_data, describe_verdict
lazy from perceptron_tui.plotting.histogram import histogram


@click.command(
    cls=GroupedCommand, epilog="Example: perceptron-tui analyze iris --positive virginica --negative versicolor"
)
@data_argument
@json_option
@run_options
def analyze(data: str | None, as_json: bool, **options: Any) -> None:
    """Say whether a line can separate the training rows, with a proof."""
    experiment, _ = open_experiment(data, options)
    require_rows(experiment.dataset)
    run = experiment.run
    verdict = judge(run)
    by_argmax = verdict.separable
    if run.scheme and not run.competes and not verdict.separable:
        by_argmax = judge(run_for(run.dataset, replace(run.settings, multiclass="argmax"))).separable
    if as_json:
        schemes = {"multiclass": run.scheme.name, "separable_by_argmax": by_argmax} if run.scheme else {}
        say_json({
            "separable": verdict.separable,
            "margin": verdict.margin,
            "radius": verdict.radius,
            "mistake_bound": verdict.mistake_bound(run),
            "witness_rows": witness_rows(run, verdict),
            **schemes,
        })  # fmt: skip
    else:
        say([*describe_data(run.dataset), "", describe_verdict(run, verdict), *_evidence(run, verdict)])
        if run.scheme and not run.competes and not verdict.separable and by_argmax is not None:
            say(["Under --multiclass argmax the rows are separable." if by_argmax else "Nor can argmax separate them."])


def _evidence(run: Run, verdict: Verdict) -> Iterator[str]:
    train, names = run.dataset.train, run.dataset.about.class_names
    for index in sorted(verdict.witnesses, key=lambda index: train.numbers[index]):
        yield f"  row {train.numbers[index]}: {vector(train.X[index])} is {plain(names[train.classes[index]])}"
    if verdict.margin is not None and verdict.radius is not None:
        space = (
            "scaled " * (run.settings.scale != "none") + "inputs" + " with the bias input" * run.settings.learns_bias
        )
        if run.scheme:
            space += ", with all the classes' weights as one vector"
        margin, radius = number(verdict.margin, 4), number(verdict.radius, 4)
        yield f"Widest margin γ = {margin} and radius R = {radius}, on the {space}."
    if verdict.separable:
        yield describe_bound(run, verdict)


@click.command(
    cls=GroupedCommand, epilog="Example: perceptron-tui sweep line --runs 200 --test-size 500 --vary samples=10,100"
)
@data_argument
@click.option(
    "--runs", type=int, metavar="N", help="Runs for each value, one a seed. [default: 100, or 1 with --folds]"
)
@click.option("--folds", type=int, metavar="K", help="Cross-validate: test on each of K parts of the training rows.")
@click.option("--vary", metavar="OPTION=A,B,C", multiple=True, help="An option and its values. Repeat it for a grid.")
@json_option
@run_options
def sweep(
    data: str | None, runs: int | None, folds: int | None, vary: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Repeat a run over seeds, and over the values of options."""
    study = Sweep(open_experiment(data, options)[0], runs, vary, folds)
    with progress("sweeping") as report:
        for share in study.work():
            report(share)
    if as_json:
        results = [batch.summary() | {"depends_on_seed": batch.is_random} for batch in study.batches]
        option = study.options[0] if len(study.options) == 1 else None
        say_json({"option": option, "first_seed": study.base.settings.seed, "folds": folds, "results": results})
    else:
        say(_sweep_report(study))


def _sweep_report(study: Sweep) -> Iterator[str]:
    yield from aligned(study.table(), left=len(study.options))
    if not any(batch.is_random for batch in study.batches):
        yield from ("", NOT_RANDOM)
        return
    for batch in study.batches:
        setting = plain(as_arguments(batch.changes))
        yield from ("", f"Runs by {batch.measure().title}{' with ' * bool(setting)}{setting}:")
        yield from histogram(batch, min(shutil.get_terminal_size().columns, 80) - 1, 8)
        yield "; ".join(f"{rank}: {value}, {trial.name}" for rank, value, trial in batch.landmarks())
    batch = study.batches[-1]
    if study.fold_count is None and (command := study.reopened(batch, batch.landmarks()[-1][2]).command()):
        yield from ("", "Any run can be opened from its seed. The last one named is:", f"  {plain(command)}")
