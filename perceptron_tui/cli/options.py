"""Turns the option definitions into command-line options, and the given ones into an experiment."""

import os
import stat
import sys
from collections.abc import Callable, Mapping
from io import BufferedReader
from textwrap import fill
from typing import Any

import click

from perceptron_tui.cli.completion import words, words_or_files
from perceptron_tui.data.catalog import SUMMARIES
from perceptron_tui.data.options import DataOptions
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.saved import is_saved_name, open_saved
from perceptron_tui.learning.options import Option, flag, options_of, spell
from perceptron_tui.learning.settings import Settings
from perceptron_tui.presets import PRESETS, Preset, resolve

_HELP_WIDTH = 58
data_argument = click.argument("data", required=False, shell_complete=words_or_files(SUMMARIES))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def options_from[Command: Callable[..., Any]](*owners: type) -> Callable[[Command], Command]:
    """Values arrive as text, and are parsed where the app's and the library's are."""

    def decorate(command: Command) -> Command:
        for owner in reversed(owners):
            for name, definition in reversed(options_of(owner).items()):
                metavar = "NAME" if definition.choices else definition.metavar
                completer = words_or_files() if definition.metavar == "FILE" else words(definition.choices)
                help = _help(owner, name, definition)
                command = click.option(flag(name), name, metavar=metavar, help=help, shell_complete=completer)(command)
        return command

    return decorate


def _help(owner: type, name: str, definition: Option) -> str:
    default = getattr(owner, name)
    summary = definition.help + f" [default: {spell(default)}]" * (default not in (None, ()))
    return with_choices(summary, definition.choices)


def with_choices(summary: str, choices: Mapping[str, str]) -> str:
    """One choice a line. The backspace tells Click not to refill them."""
    lines = [fill(f"{word}: {meaning}", _HELP_WIDTH, subsequent_indent="  ") for word, meaning in choices.items()]
    return "\n".join(["\b", fill(summary, _HELP_WIDTH), *lines]) if lines else summary


def preset_option[Command: Callable[..., Any]](command: Command) -> Command:
    summaries = {name: preset.summary for name, preset in PRESETS.items()}
    help = with_choices("Fills in the other options.", summaries)
    return click.option("--preset", metavar="NAME", help=help, shell_complete=words(PRESETS))(command)


def run_options[Command: Callable[..., Any]](command: Command) -> Command:
    return preset_option(options_from(Settings, DataOptions)(command))


def output_option[Command: Callable[..., Any]](name: str, help: str, *short: str) -> Callable[[Command], Command]:
    """Elsewhere the last of a repeated option wins, but here that would drop a file in silence."""

    def only_one(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> str | None:
        if len(values) > 1:
            raise InputError(f"{name} can be given only once.")
        return values[0] if values else None

    return click.option(
        *short, name, metavar="FILE", multiple=True, callback=only_one, help=help, shell_complete=words_or_files()
    )


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def piped_table(options: Mapping[str, Any]) -> str | None:
    """The name of standard input, if something was piped or redirected to it and no option claims it."""
    if options.get("points") is not None or "-" in options.values():
        return None
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except OSError, ValueError, AttributeError:  # closed, or not a real file
        return None
    is_fed = stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
    return "-" if is_fed and isinstance(sys.stdin.buffer, BufferedReader) and sys.stdin.buffer.peek(1) else None


def open_experiment(
    data: str | None, values: Mapping[str, Any], fallback: Preset | None = None
) -> tuple[Experiment, int]:
    """The experiment that DATA and the options describe, and the step at which it was saved."""
    options = given(values)
    preset = options.pop("preset", None)
    # A script may run a preset with any standard input at all, so only a command with no other data looks there.
    if data is None and preset is None and fallback is None:
        data = piped_table(options)
    if data is None or not is_saved_name(data):
        experiment, position = Experiment.from_recipe(resolve(data, preset, options, fallback)), 0
    else:
        saved = open_saved(data)
        experiment = saved.experiment if preset is None else saved.experiment.with_preset(preset)
        experiment, position = experiment.changed(options) if options else experiment, saved.position
    if "class_tie" in options and experiment.run.scheme is None:
        raise InputError("--class-tie needs a neuron for each class. For one neuron use --tie, or add --multiclass.")
    return experiment, position
