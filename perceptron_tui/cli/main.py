"""The entry point: picks the command, and turns every kind of bad input into one message."""

import os
import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NoReturn

import click

from perceptron_tui.cli import completion
from perceptron_tui.cli.output import is_closed_pipe, prepare_streams, say
from perceptron_tui.errors import OUT_OF_MEMORY, InputError, reason
from perceptron_tui.notation import plain
lazy from perceptron_tui.cli.classes import exercise, mark
lazy from perceptron_tui.cli.figures import figure
lazy from perceptron_tui.cli.homework import check
lazy from perceptron_tui.cli.screen import app, lesson
lazy from perceptron_tui.cli.studies import analyze, sweep
lazy from perceptron_tui.cli.tables import datasets, predict
lazy from perceptron_tui.cli.train import train

PROGRAM = "perceptron-tui"
# Each is imported when it is asked for, since importing them all would add a quarter to a short run.
COMMANDS: dict[str, Callable[[], click.Command]] = {
    "train": lambda: train,
    "predict": lambda: predict,
    "analyze": lambda: analyze,
    "sweep": lambda: sweep,
    "check": lambda: check,
    "figure": lambda: figure,
    "exercise": lambda: exercise,
    "mark": lambda: mark,
    "lesson": lambda: lesson,
    "datasets": lambda: datasets,
}
_HELP_OPTIONS = ["-h", "--help"]
_ABOUT = """Watch a perceptron learn, and check every number.

DATA is a built-in data set, a table of your own, - for standard input, or a saved .json file.

\b
Examples:
  perceptron-tui                     a first run: press space
  perceptron-tui iris --play         real flowers
  perceptron-tui digits --play       weights as pictures
  perceptron-tui and --rate 0.5      then n to step, b to go back
  perceptron-tui marks.csv           your own table
  perceptron-tui lesson neuron       a walkthrough
  perceptron-tui train xor --lift product --json

\b
Commands, each with its own --help:
"""


def _summary(name: str) -> str:
    return f"  {name:<9} {COMMANDS[name]().get_short_help_str(66)}"


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line and return its exit status."""
    is_named = bool(arguments) and arguments[0] in COMMANDS
    if is_named:
        command, name, rest = COMMANDS[arguments[0]](), f"{PROGRAM} {arguments[0]}", arguments[1:]
    else:
        command, name, rest = app, PROGRAM, arguments
        if set(_HELP_OPTIONS) & set(arguments):
            command.help = _ABOUT + "\n".join(map(_summary, COMMANDS))
    try:
        if instruction := os.environ.get(completion.VARIABLE):
            commands = {each: load() for each, load in COMMANDS.items()}
            print(completion.answer_shell(instruction, PROGRAM, app, commands))
            return 0
        with command.make_context(name, list(rest), help_option_names=_HELP_OPTIONS, max_content_width=100) as context:
            return command.invoke(context) or 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as problem:
        meant = get_close_matches(arguments[0], COMMANDS, 1) if arguments and not is_named else []
        advice = f"Did you mean `{PROGRAM} {meant[0]}`?" if meant else f"See `{name} --help`."
        say(
            [f"{PROGRAM}: {plain(problem.format_message()).rstrip('.')}. {advice}".replace("?.", "?")],
            sys.stderr,
        )
    except InputError as problem:
        say([f"{PROGRAM}: {plain(str(problem))}"], sys.stderr)
    except MemoryError:
        say([f"{PROGRAM}: {OUT_OF_MEMORY}"], sys.stderr)
    return 2


def main() -> NoReturn:
    prepare_streams()
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as failure:
        if not is_closed_pipe(failure):
            say([f"{PROGRAM}: {reason(failure)}."], sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try to flush it again as it exits
        sys.exit(0 if is_closed_pipe(failure) else 2)
