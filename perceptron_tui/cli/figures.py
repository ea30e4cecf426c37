"""The `figure` command."""

from pathlib import Path
from typing import Any

import click

from perceptron_tui.cli.completion import words
from perceptron_tui.cli.grouped_help import GroupedCommand
from perceptron_tui.cli.options import data_argument, open_experiment, output_option, run_options, with_choices
from perceptron_tui.cli.output import progress, say
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.figures.subject import SUFFIXES, VIEWS, Subject
from perceptron_tui.files import atomic
from perceptron_tui.files.destinations import destination
from perceptron_tui.learning.state import NEVER
from perceptron_tui.learning.steps import require_rows
from perceptron_tui.notation import counted, listing, plain, quoted
lazy from perceptron_tui.figures.rendering import rendered


@click.command(
    cls=GroupedCommand,
    epilog="""\b
Examples:
  perceptron-tui figure iris -o iris.pdf
  perceptron-tui figure and --view weights --step 9 -o weights.svg
  perceptron-tui figure moons --kernel rbf -o moons.gif""",
)
@data_argument
@output_option("--output", "The file to write: .png, .svg or .pdf of one step, or .gif of the run.", "-o")
@click.option(
    "--view",
    type=click.Choice(list(VIEWS), case_sensitive=False),
    metavar="NAME",
    help=with_choices("What to draw. [default: data; for images, weights]", VIEWS),
    shell_complete=words(VIEWS),
)
@click.option("--step", type=click.IntRange(0), metavar="N", help="The step to draw, or to end on. [default: the last]")
@run_options
def figure(data: str | None, output: str | None, view: str | None, step: int | None, **options: Any) -> None:
    """Draw a figure for a slide or a paper, or an animation of the run."""
    if output is None:
        raise InputError("figure needs a file to write, as in: perceptron-tui figure iris -o iris.png")
    suffix = Path(output).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"A figure's name must end in {listing(SUFFIXES, 'or')}, not {quoted(output, 200)}.")
    experiment, _ = open_experiment(data, options)
    require_rows(experiment.dataset)
    subject, path = Subject.named(view, experiment.run), destination(output, experiment.origins)
    _go(experiment, step)

    with progress("drawing") as report:
        atomic.write(path, [rendered(experiment, subject, suffix, report)])
    if path.is_file():
        say([f"Wrote {plain(output)}."])


def _go(experiment: Experiment, step: int | None) -> None:
    last = min(NEVER if step is None else step, experiment.run.last_step)
    with progress("training") as report:
        for state in experiment.travel(last):
            report(state.step / max(last, 1))
    if step is not None and state.step < step:
        raise InputError(f"The run has {counted(state.step, 'step')}, so there is no step {step:,}.")
    experiment.move_to(state)
