"""The commands that open the full-screen app. They alone load Textual."""

import math
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from perceptron_tui import __version__
from perceptron_tui.cli.completion import words_or_files
from perceptron_tui.cli.grouped_help import GroupedCommand
from perceptron_tui.cli.options import data_argument, given, open_experiment, piped_table, run_options
from perceptron_tui.cli.output import say
from perceptron_tui.data.catalog import CANVAS, SUMMARIES, Source
from perceptron_tui.data.limits import MAX_BYTES
from perceptron_tui.errors import ChoiceNeeded, InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.saved import is_saved_name
from perceptron_tui.notation import aligned, quoted
from perceptron_tui.presets import OPENING, resolve
from perceptron_tui.teaching.lesson_reader import open_lesson
from perceptron_tui.teaching.lessons import BUILT_IN
lazy from perceptron_tui.tui.launch import launch
lazy from perceptron_tui.tui.state import opening, touring
lazy from perceptron_tui.tui.state.session import Session

_LARGE_FILE_BYTES = 4_000_000
ascii_option = click.option("--ascii", "use_ascii", is_flag=True, help="Draw with ASCII characters only.")


@click.command(cls=GroupedCommand, hidden=True)
@data_argument
@click.option("--play", is_flag=True, help="Start playing at once.")
@click.option(
    "--speed", metavar="N", help="Steps a second, or unlimited. Unset it is 4, and steps with no update are hurried."
)
@ascii_option
@run_options
@click.version_option(__version__, message="%(prog)s %(version)s")
def app(data: str | None, play: bool, speed: str | None, use_ascii: bool, **options: Any) -> int:
    """Open the app."""
    steps_a_second = None if speed is None else _read_speed(speed)
    if _is_terminal():
        data = data or piped_table(options)
    experiment, position, unfinished = _open(data, options)
    _require_terminal()

    def begin(session: Session) -> None:
        if steps_a_second is not None:
            session.playback.hold_speed(steps_a_second)
        if play:
            session.play_when_open()
        if data is None and not given(options):
            session.greet()
        if unfinished is None:
            opening.show(session, experiment, position)
        else:
            unfinished(session)

    return launch(experiment, begin, _needs_ascii(use_ascii))


def _open(data: str | None, options: dict[str, Any]) -> tuple[Experiment, int, Callable[[Session], None] | None]:
    """The experiment and its step; or an empty one, and what the app must still do to open the user's table."""
    if data is None or data in SUMMARIES or is_saved_name(data):
        return *open_experiment(data, options, OPENING), None
    chosen = given(options)
    recipe = resolve(data, chosen.pop("preset", None), chosen)
    if os.path.isfile(data) and _LARGE_FILE_BYTES < os.path.getsize(data) <= MAX_BYTES:
        return *open_experiment(CANVAS, {}), lambda session: opening.open_file(session, data, recipe)
    source = Source.open(data, recipe.options.points)
    try:
        return Experiment.from_recipe(recipe, source), 0, None
    except ChoiceNeeded:
        return *open_experiment(CANVAS, {}), lambda session: opening.adopt(session, source, recipe)


@click.command(epilog="Example: perceptron-tui lesson neuron")
@click.argument("name", required=False, metavar="[NAME | FILE]", shell_complete=words_or_files(BUILT_IN))
@ascii_option
def lesson(name: str | None, use_ascii: bool) -> int:
    """List the walkthroughs, or open one by name or from a TOML file."""
    if name is None:
        rows = [(each, open_lesson(each).summary) for each in BUILT_IN]
        say([*aligned(rows, left=2), "", "Open one with: perceptron-tui lesson NAME"])
        return 0
    chosen = open_lesson(name)
    _require_terminal()

    return launch(chosen.pages[0].set_up(), lambda session: touring.begin(session, chosen), _needs_ascii(use_ascii))


def _read_speed(text: str) -> float:
    try:
        speed = math.inf if text.lower() in ("unlimited", "max") else float(text)
    except ValueError:
        speed = math.nan
    if not speed >= 0.1:
        raise InputError(f"--speed takes steps a second, from 0.1 up, or unlimited, not {quoted(text)}.")
    return speed


def _needs_ascii(is_asked_for: bool) -> bool:
    is_unicode = sys.stderr.encoding.lower().startswith("utf")
    return is_asked_for or not is_unicode or os.environ.get("TERM") in ("linux", "vt100", "vt220")


def _is_terminal() -> bool:
    return os.isatty(1) and os.isatty(2) and os.environ.get("TERM") != "dumb"


def _require_terminal() -> None:
    """Also takes the keys from the terminal if standard input was a pipe."""
    problem = InputError(
        "The app needs a full-screen terminal. Without one, use `perceptron-tui train DATA`; "
        "--explain adds the arithmetic of each step."
    )
    if not _is_terminal():
        raise problem
    if not os.isatty(0):
        try:
            os.dup2(os.open("CONIN$" if sys.platform == "win32" else os.ttyname(2), os.O_RDWR), 0)
        except OSError:
            raise problem from None
