"""Figures from the app. They are drawn on another thread, from a run of their own."""

from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.figures.subject import ANIMATION, PICTURES, Subject
from perceptron_tui.files import atomic
from perceptron_tui.learning.state import NEVER
from perceptron_tui.tui.state.playback import TURN_SECONDS, Job
from perceptron_tui.tui.state.session import Session
lazy from perceptron_tui.figures.rendering import rendered


class _Cancelled(Exception):
    pass


def subject_on_show(session: Session) -> Subject:
    """With the plot's axes, zoom and extra lines. A diagram has no figure, so the data takes its place."""
    view = session.view
    name = view.name if view.name in ("weights", "hidden", PICTURES) else "data"
    return Subject(name, view.features, view.weights, view.windows[name], session.other_boundaries)


def require_rows_to_draw(session: Session) -> None:
    if not session.experiment.run.rows:
        raise InputError("There are no rows to draw yet. Add some with e.")


def write_figure(session: Session, subject: Subject, path: Path) -> None:
    """Of this step; or a GIF of the whole run."""
    suffix, experiment = path.suffix.lower(), session.experiment
    drawing = _Drawing(experiment, subject, suffix, NEVER if suffix == ANIMATION else experiment.position)
    session.background.start(drawing.draw, lambda _: None)
    job = Job(f"drawing {path.name}", drawing.written_to(path), lambda: session.say(f"Wrote {path}."), True)
    session.playback.start(job)


class _Drawing:
    def __init__(self, experiment: Experiment, subject: Subject, suffix: str, step: int) -> None:
        self._experiment, self._subject, self._suffix, self._step = experiment, subject, suffix, step
        self._result: SimpleQueue[bytes | Exception] = SimpleQueue()
        self._share, self._is_wanted = 0.0, True

    def draw(self) -> None:
        try:
            self._result.put(self._content())
        except Exception as failure:
            self._result.put(failure)

    def _content(self) -> bytes:
        experiment = Experiment(self._experiment.dataset, self._experiment.settings)
        for state in experiment.travel(self._step):
            self._report(0)
            experiment.move_to(state)
        return rendered(experiment, self._subject, self._suffix, self._report)

    def _report(self, share: float) -> None:
        if not self._is_wanted:
            raise _Cancelled
        self._share = share

    def written_to(self, path: Path) -> Generator[float]:
        """Waits for the figure, a turn at a time. Closing it stops the drawing too."""
        result = None
        try:
            while result is None:
                yield self._share
                with suppress(Empty):
                    result = self._result.get(timeout=TURN_SECONDS)
        finally:
            self._is_wanted = False
        if isinstance(result, Exception):
            raise result
        atomic.write(path, [result])
