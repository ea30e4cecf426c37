"""The `exercise` and `mark` commands."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from perceptron_tui.classroom import roster
from perceptron_tui.classroom.wishes import Wishes, settings_by_hand
from perceptron_tui.cli.completion import words_or_files
from perceptron_tui.cli.grouped_help import GroupedCommand
from perceptron_tui.cli.options import given, options_from, preset_option
from perceptron_tui.cli.output import progress, say, say_in_utf8
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import command_line, counted, plain
lazy from perceptron_tui.classroom.folder import KEY, STUDENTS, write_exercise
lazy from perceptron_tui.classroom.marks import Marks
lazy from perceptron_tui.classroom.problems import Problems


@click.command(
    cls=GroupedCommand,
    epilog="""\b
Examples:
  perceptron-tui exercise week3 --students names.txt --formula signed --tie mistake
  perceptron-tui exercise quiz --count 30 --rule mira --updates 2""",
)
@click.argument("folder", shell_complete=words_or_files())
@click.option("--students", metavar="FILE", help="The names, one a line.", shell_complete=words_or_files())
@click.option("--count", type=click.IntRange(1, roster.MOST_STUDENTS), metavar="N", help="Number the students instead.")
@options_from(Wishes)
@preset_option
@options_from(Settings)
def exercise(folder: str, students: str | None, count: int | None, preset: str | None, **options: Any) -> None:
    """Set each student a different problem to work by hand.

    FOLDER must be new or empty. Hand out only what is under students/ in it. Unless --rate is given,
    the perceptron's rate is 1 here, so that every number is whole.
    """
    if (students is None) == (count is None):
        raise InputError("Give either --students with a file of names, or --count with their number.")
    wishes = Wishes(**given({name: options.pop(name) for name in options_of(Wishes)}))
    problems = Problems(settings_by_hand(preset, given(options)), wishes)
    names = roster.numbered(count or 0) if students is None else roster.read_names(students)
    with progress("setting problems") as report:
        write_exercise(Path(os.path.expanduser(folder)), names, problems, report)
    handed_out, kept = (plain(os.path.join(folder, part)) for part in (STUDENTS, KEY))
    marking = plain(command_line(["perceptron-tui", "mark", folder, "SUBMISSIONS"]))
    say([f"Wrote {counted(len(names), 'sheet')} to hand out, in {handed_out}. The answers are in {kept}."])
    say([f"To mark them: {marking} > marks.csv"])


@click.command(epilog="Example: perceptron-tui mark week3 downloads.zip > marks.csv")
@click.argument("folder", shell_complete=words_or_files())
@click.argument("submissions", shell_complete=words_or_files())
def mark(folder: str, submissions: str) -> None:
    """Mark the tables that a class handed in, and print the marks as CSV.

    FOLDER is the one that `exercise` made. SUBMISSIONS is a folder or a .zip, in which each file has its
    student's name in its own name or its folder's. A row that follows from the student's own last row counts.
    """
    with progress("marking") as report:
        marks = Marks(Path(os.path.expanduser(folder)), Path(os.path.expanduser(submissions)), report)
    say_in_utf8([marks.csv()])
    say(marks.summary(), sys.stderr)
