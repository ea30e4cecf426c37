"""Writing files from the app, a few milliseconds at a go."""

import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from perceptron_tui.errors import InputError
from perceptron_tui.files import atomic
from perceptron_tui.files.destinations import destination
from perceptron_tui.files.saved import is_saved_name, saved_text
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.state import State
from perceptron_tui.notation import listing
from perceptron_tui.tui.state.playback import Job
from perceptron_tui.tui.state.session import Session

Progress = Callable[[State], None]
Content = Callable[[Path, Progress], Iterable[str]]


def usual_name(session: Session, ending: str) -> str:
    return re.sub(r"[^\w.-]+", "-", Path(session.experiment.dataset.about.name).stem) + ending


def checked_path(session: Session, typed: str, suffixes: Sequence[str]) -> Path:
    """The first suffix is added to a name that has none."""
    name = typed.strip()
    if not os.path.basename(name) or os.path.isdir(os.path.expanduser(name)):
        raise InputError("Give the name of a file.")
    if not Path(name).suffix:
        name += suffixes[0]
    if Path(name).suffix.lower() not in suffixes:
        raise InputError(f"The name must end in {listing(suffixes, 'or')}.")
    return destination(name, session.origins, is_for_saving=is_saved_name(name))


def saved_experiment(session: Session, _path: Path, report: Progress) -> Iterator[str]:
    experiment = session.experiment
    position, model = experiment.position, None
    if experiment.run.rows:
        for end in experiment.travel():
            report(end)
            yield ""
        model = Model(experiment.run, end)
    yield from saved_text(experiment, position, model)
    session.edits.note_saved()


def write(session: Session, path: Path, content: Content) -> None:
    last_step, share = max(session.experiment.run.last_step, 1), 0.0

    def report(state: State) -> None:
        nonlocal share
        share = state.step / last_step

    def work() -> Generator[float]:
        with closing(atomic.writing(path, content(path, report))) as pieces:
            for _ in pieces:
                yield share

    session.playback.start(
        Job(f"writing {path.name}", work(), lambda: session.say(f"Wrote {path}."), is_worth_finishing=True)
    )
