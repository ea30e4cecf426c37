"""Everything that the app remembers. Keys change it, and panes draw it; it needs no terminal."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from perceptron_tui.data.options import FILE_OPTIONS
from perceptron_tui.errors import OUT_OF_MEMORY, InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.plotting.palette import Look
from perceptron_tui.teaching.quiz import Score
from perceptron_tui.tui.panes.plot import PlotPane
from perceptron_tui.tui.playback import Playback
from perceptron_tui.tui.sources import Sources
from perceptron_tui.tui.study import Study

if TYPE_CHECKING:
    from perceptron_tui.tui.dialogs.menu import Menu
    from perceptron_tui.tui.host import Host
    from perceptron_tui.tui.modes.mode import Mode
    from perceptron_tui.tui.modes.walkthrough import Walkthrough
    from perceptron_tui.tui.pinned import Pinned
    from perceptron_tui.tui.prompt import Prompt

T = TypeVar("T")
_MOST_VALUES_AT_ONCE = 300_000


class Session:
    def __init__(self, host: Host, experiment: Experiment, look: Look) -> None:
        self.host, self.experiment, self.look = host, experiment, look
        self.playback, self.study, self.sources = Playback(self), Study(self), Sources(self)
        self.plot = PlotPane(self)
        self.focus = "plot"
        self.side = "log"
        """The pane that stands beside the plot where there is room for only one."""
        self.is_zoomed = False
        self.mode: Mode | None = None
        self.walkthrough: Walkthrough | None = None
        self.dialog: Menu | None = None
        self.prompt: Prompt | None = None
        self.pinned: Pinned | None = None
        self.score = Score()
        self.message, self.is_complaint = "", False
        """Stays until the next key."""
        self.waiting_for: str | None = None
        self.plays_when_open = False
        self.is_dirty = True
        self.has_moved = False
        """Whether only the position has changed since the last frame, which is cheaper to draw."""
        self._unapplied: dict[str, Any] = {}
        self._request = 0

    def say(self, message: str) -> None:
        self.message, self.is_complaint, self.is_dirty = message, False, True

    def complain(self, message: str) -> None:
        self.message, self.is_complaint, self.is_dirty = message, True, True

    def set_focus(self, pane: str) -> None:
        self.focus = pane
        if pane != "plot":
            self.side = pane

    def show_dialog(self, dialog: Menu) -> None:
        self.playback.pause()
        self.dialog, self.prompt = dialog, None

    def enter(self, mode: Mode | None) -> None:
        self.mode, self.prompt = mode, None
        if mode is not None:
            self.playback.pause()
            self.focus, self.is_zoomed = "plot", self.is_zoomed and self.focus == "plot"
            mode.begin()

    @property
    def conceals(self) -> bool:
        return self.mode is not None and self.mode.conceals

    def open(self, experiment: Experiment, position: int = 0) -> None:
        """Show other data."""
        self.stop_waiting()
        self.enter(None)
        self.experiment = experiment
        self.sources.origins |= experiment.origins
        self.sources.forget_edits()
        self.plot.reset()
        self.playback.seek(position, then_play=self.plays_when_open)
        self.plays_when_open = False

    def replace(self, experiment: Experiment) -> None:
        """Show a changed experiment at the same place."""
        self.stop_waiting()
        place, self.experiment = self.playback.place, experiment
        self.sources.origins |= experiment.origins
        self.playback.return_to(place)

    def change(self, changes: Mapping[str, Any]) -> None:
        old, wanted = self.experiment, {**self._unapplied, **changes}

        def apply(new: Experiment) -> None:
            if new.dataset is not old.dataset:
                self.sources.forget_edits()
            self.replace(new)
            if set(wanted) == {"rate"} and new.run.starts_at_zero and new.run.rule.is_whole and not new.settings.margin:
                self.say("From zero weights the rate scales every weight alike, so the line does not move.")

        table = old.source and old.source.tables.training(old.options)
        values = max(old.run.inputs.counts.size, len(table) * len(table.columns) if table else 0)
        samples = str(wanted.get("samples", ""))
        if (
            values * (old.run.width if "lift" in wanted else 1) > _MOST_VALUES_AT_ONCE
            or len(samples) > 5
            or wanted.keys() & {*FILE_OPTIONS, "sheet", "test_sheet"}
        ):
            self.compute("preparing the run", lambda: old.changed(wanted), apply)
            self._unapplied = wanted
        else:
            apply(old.changed(wanted))

    def compute(self, title: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do slow work in the background. A later request, or Esc, makes its result count for nothing."""
        self.stop_waiting()
        self.waiting_for, request = title, self._request

        def attempt() -> T | InputError:
            try:
                if isinstance(result := work(), Experiment):
                    self.plot.prepare(result)
                return result
            except InputError as problem:
                return problem
            except MemoryError:
                return InputError(OUT_OF_MEMORY)

        def finish(result: T | InputError) -> None:
            if request == self._request:
                self.stop_waiting()
                if isinstance(result, InputError):
                    raise result
                done(result)

        self.host.in_background(attempt, finish)

    def stop_waiting(self) -> None:
        self.waiting_for, self._unapplied, self._request = None, {}, self._request + 1
