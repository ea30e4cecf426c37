"""Everything that the app remembers. Its methods change it, and widgets show it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from perceptron_tui.analysis.trials import Ending
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.data.options import FILE_OPTIONS
from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment, Standing
from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.plotting.companions import Companion, pinned_line, widest_band
from perceptron_tui.plotting.palette import Look
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.teaching.quiz import Score
from perceptron_tui.tui.state.accuracies import Accuracies
from perceptron_tui.tui.state.background import Background, Wait
from perceptron_tui.tui.state.counting import Counting
from perceptron_tui.tui.state.edits import Edits
from perceptron_tui.tui.state.modes.mode import Mode
from perceptron_tui.tui.state.panes import Panes
from perceptron_tui.tui.state.pinned import Pinned
from perceptron_tui.tui.state.playback import Playback
from perceptron_tui.tui.state.prompt import Prompt, without_dashes
from perceptron_tui.tui.state.reading import Reading
from perceptron_tui.tui.state.study import Study
from perceptron_tui.tui.state.view import View
from perceptron_tui.tui.state.walkthrough import Walkthrough

_MOST_VALUES_AT_ONCE = 300_000


class Session:
    def __init__(self, background: Background, experiment: Experiment, look: Look) -> None:
        self.background, self.look = background, look
        self.playback, self.view, self.panes = Playback(experiment), View(), Panes()
        self.study, self.wait, self.edits = Study(background), Wait(background), Edits(background, self.complain)
        self.counting, self.accuracies = Counting(background), Accuracies(background)
        self.mode: Mode | None = None
        self.walkthrough: Walkthrough | None = None
        self.reading: Reading | None = None
        """A table whose columns are being chosen."""
        self.prompt: Prompt | None = None
        self.pinned: Pinned | None = None
        self.score = Score()
        self.origins: set[Origin] = set()
        """Every file that has been read, which no output may replace."""
        self.message, self.is_complaint = "", False
        """Stays until the next key."""
        self.greeted: Experiment | None = None
        """The run that the bare command opens with, whose user may know no symbol yet."""
        self._plays_when_open = False
        self._unapplied: dict[str, Any] = {}

    @property
    def experiment(self) -> Experiment:
        return self.playback.experiment

    @property
    def counted(self) -> Standing:
        return self.counting.latest(self.experiment)

    @property
    def when_counted(self) -> str:
        """Words to follow a count, if it is of an earlier step."""
        step = self.counted.step
        return "" if step == self.experiment.position else f" at step {step}"

    @property
    def charts_accuracy(self) -> bool:
        """Once the chart's pane is asked for; and from the start, where several classes have a test set."""
        dataset = self.experiment.dataset
        is_asked_for = self.panes.side == "errors" and (self.walkthrough is None or len(dataset.test) > 0)
        return is_asked_for or (self.experiment.run.scheme is not None and len(dataset.test) > 0 and not self.pinned)

    def keep_up(self) -> None:
        """Start whatever background work the present position calls for."""
        self.study.keep_up(self.experiment, self.panes.side == "results" or self.view.shows_widest)
        self.counting.keep_up(self.experiment, self.playback.is_moving)
        if self.charts_accuracy and not self.playback.jump:
            self.accuracies.keep_up(self.experiment, self.playback.is_moving)

    @property
    def verdict(self) -> Verdict | None:
        return self.study.verdict(self.experiment.run)

    @property
    def ending(self) -> Ending | None:
        return self.study.ending(self.experiment)

    @property
    def other_boundaries(self) -> list[Companion]:
        """The widest line and the pinned run's, if they were asked for."""
        run, verdict, others = self.experiment.run, self.verdict, []
        if self.view.shows_widest and verdict and verdict.widest is not None and run.is_one_line:
            others += widest_band(run, verdict.widest)
        if self.pinned:
            others.append(pinned_line(self.pinned.model))
        return others

    def hides(self, part: Hidden) -> bool:
        """Whether a question or a page keeps that off the screen."""
        return any(part in each.hidden for each in (self.mode, self.walkthrough) if each is not None)

    @property
    def is_quizzing(self) -> bool:
        """Whether a question of the quiz is open. It needs the data view and the arithmetic."""
        return self.mode is not None and self.mode.upcoming is not None

    @property
    def upcoming(self) -> AnyStep | None:
        """The step that a question is about, which has not been taken."""
        if self.mode is not None and self.mode.upcoming is not None:
            return self.mode.upcoming
        return self.walkthrough.upcoming(self.experiment) if self.walkthrough else None

    def say(self, message: str) -> None:
        self.message, self.is_complaint = message, False

    def complain(self, message: str) -> None:
        self.message, self.is_complaint = message, True

    def set_look(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)

    def greet(self) -> None:
        self.greeted = self.experiment

    def play_when_open(self) -> None:
        self._plays_when_open = True

    def tick(self) -> bool:
        was_playing = self.playback.is_playing
        has_moved = self.playback.tick()
        if was_playing and not self.playback.is_playing:
            self.say("")  # whatever was said during play makes way for the ending
        return has_moved

    def ask(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def answer(self, text: str) -> object:
        prompt, self.prompt = self.prompt, None
        if prompt is None:
            return None
        try:
            return prompt.submit(text)
        except InputError as problem:
            self.prompt = replace(prompt, text=text, is_begun=False, error=without_dashes(str(problem)))
            return None

    def cancel_prompt(self) -> None:
        prompt, self.prompt = self.prompt, None
        if prompt is not None:
            prompt.cancel()

    def enter(self, mode: Mode | None) -> None:
        self.mode, self.prompt = mode, None
        if mode is not None:
            self.playback.pause()
            self.panes.bring_up_plot()
            mode.begin()

    def open(self, experiment: Experiment, position: int = 0) -> None:
        """Show other data."""
        self.stop_waiting()
        self.enter(None)
        self.reading = None
        self.origins |= experiment.origins
        self.edits.forget()
        self.view.start_afresh()
        self.view.choose_first(experiment.run)
        self.playback.open(experiment, position, then_play=self._plays_when_open)
        self._plays_when_open = False

    def replace(self, experiment: Experiment) -> None:
        """Show a changed experiment at the same place."""
        self.stop_waiting()
        if experiment.dataset is not self.experiment.dataset and experiment.source is not None:
            self.edits.forget()
        self.origins |= experiment.origins
        self.view.suit(experiment.run)
        self.playback.replace(experiment)
        if self.mode is not None:
            self.mode.follow()

    def edit(self, dataset: Dataset) -> None:
        self.edits.record(self.experiment.dataset)
        self._take_rows(dataset)

    def undo(self) -> None:
        self._take_rows(self.edits.undone(self.experiment.dataset))

    def redo(self) -> None:
        self._take_rows(self.edits.redone(self.experiment.dataset))

    def _take_rows(self, dataset: Dataset) -> None:
        order = self.experiment.settings.order
        self.replace(self.experiment.with_rows(dataset))
        if self.experiment.settings.order != order:
            self.say("The typed order no longer fits the rows, so they are now taken first to last.")
        self.edits.keep(self.experiment)

    def change(self, changes: Mapping[str, Any]) -> None:
        old = self.experiment
        wanted = {**self._unapplied, **changes} if self.wait.title else dict(changes)

        def apply(new: Experiment) -> None:
            self.replace(new)
            if set(wanted) == {"rate"} and new.run.starts_at_zero and new.run.rule.is_whole and not new.settings.margin:
                still = "the line does not" if new.run.is_one_line else "the regions do not"
                self.say(f"From zero weights the rate scales every weight alike, so {still} move.")

        if _is_slow_to_change(old, wanted):
            self.compute("preparing the run", lambda: old.changed(wanted), apply)
            self._unapplied = wanted
        else:
            apply(old.changed(wanted))

    def compute[T](self, title: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do slow work in the background, in place of any that is being waited for."""

        def work_and_prepare() -> T:
            if isinstance(result := work(), Experiment):
                self.view.prepare(result)
            return result

        self.stop_waiting()
        self.wait.start(title, work_and_prepare, done)

    def stop_waiting(self) -> None:
        self.wait.stop()
        self._unapplied = {}


def _is_slow_to_change(old: Experiment, changes: Mapping[str, Any]) -> bool:
    if changes.keys() & {*FILE_OPTIONS, "sheet", "test_sheet"} or len(str(changes.get("samples", ""))) > 5:
        return True
    table = old.source and old.source.tables.training(old.options)
    values = max(old.run.inputs.counts.size, len(table) * len(table.columns) if table else 0)
    return values * (old.run.width if "lift" in changes else 1) > _MOST_VALUES_AT_ONCE
