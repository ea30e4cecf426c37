"""The `predict` and `datasets` commands."""

import sys

import click

from perceptron_tui.cli.completion import words_or_files
from perceptron_tui.cli.options import piped_table
from perceptron_tui.cli.output import say, say_in_utf8
from perceptron_tui.data.catalog import SUMMARIES
from perceptron_tui.data.document import read_document
from perceptron_tui.data.reader import table_of
from perceptron_tui.errors import InputError
from perceptron_tui.files.predictions import predict_table
from perceptron_tui.files.saved import open_saved
from perceptron_tui.learning.model import fit
from perceptron_tui.notation import aligned
from perceptron_tui.presets import PRESETS


@click.command(epilog="Example: perceptron-tui predict iris.json flowers.csv > answers.csv")
@click.argument("saved_file", metavar="SAVED.json", shell_complete=words_or_files())
@click.argument("table", required=False, shell_complete=words_or_files())
@click.option("--sheet", metavar="SHEET", help="The workbook's sheet to read, by name or number.")
def predict(saved_file: str, table: str | None, sheet: str | None) -> None:
    """Print TABLE as CSV, with a last column of predictions."""
    if (table := table or piped_table({})) is None:
        raise InputError("predict takes a saved experiment and then a table: perceptron-tui predict iris.json new.csv")
    saved = open_saved(saved_file)
    dataset = saved.experiment.dataset
    model = saved.classifier or fit(dataset, saved.experiment.settings).result
    predictions = predict_table(model, dataset.about, table_of(read_document(table), sheet))
    say_in_utf8(predictions.text)
    say(predictions.notes, sys.stderr)


@click.command()
def datasets() -> None:
    """List the built-in data sets and the presets."""
    presets = [(name, preset.summary) for name, preset in PRESETS.items()]
    for title, rows in (("Data sets:", list(SUMMARIES.items())), ("Presets, for --preset:", presets)):
        say([title, *(f"  {line}" for line in aligned(rows, left=2)), ""])
    say(['DATA can also be a path, - for standard input, or --points "0,1,-1 2,0,1".'])
