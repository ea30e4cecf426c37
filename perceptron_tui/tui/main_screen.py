"""The panes, and the keys that work among them."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Static

from perceptron_tui.tui.commands.table import COMMANDS
from perceptron_tui.tui.frames import Frames
from perceptron_tui.tui.layout import LEAST_SIZE, Arrangement, arrange
from perceptron_tui.tui.panes.datasets import DatasetsPane
from perceptron_tui.tui.panes.errors import ErrorsPane
from perceptron_tui.tui.panes.key_bar import KeyBar
from perceptron_tui.tui.panes.lesson import LessonPane
from perceptron_tui.tui.panes.log import LogPane
from perceptron_tui.tui.panes.message import MessageLines
from perceptron_tui.tui.panes.plot import PlotPane
from perceptron_tui.tui.panes.results import ResultsPane
from perceptron_tui.tui.panes.settings import SettingsPane
from perceptron_tui.tui.panes.status import StatusLine
from perceptron_tui.tui.panes.step import StepPane
from perceptron_tui.tui.state import opening, touring
from perceptron_tui.tui.state.modes.quiz import Quiz
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.command import bindings_for
from perceptron_tui.tui.widgets.idle_keys import hint_for_idle
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.pane import Pane

_SIDE = ("lesson", "dataset", "settings", "log", "errors", "results")


class MainScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings_for(COMMANDS),
        Binding("down,j", "scroll_page(1)"),
        Binding("up,k", "scroll_page(-1)"),
    ]

    def __init__(self, session: Session, glides: bool) -> None:
        super().__init__()
        self.session = session
        self.plot, self._lesson, self._message = PlotPane(session, glides), LessonPane(session), MessageLines(session)
        live = StatusLine(session, "status"), self.plot
        text = (
            *(StepPane(session), LogPane(session), self._message, self._lesson),
            *(ErrorsPane(session, "errors"), ResultsPane(session), SettingsPane(session), DatasetsPane(session)),
        )
        self.panes: dict[str, Pane] = {str(pane.id): pane for pane in (*live, *text)}
        self._frames = Frames(live, text)
        self._side = Container(*(self.panes[name] for name in _SIDE), id="side")
        self.key_bar = KeyBar()
        self._arrangement: Arrangement | None = None
        self._bindings_key: object = None

    def compose(self) -> ComposeResult:
        self._arrange()
        yield self.panes["status"]
        yield Container(self.plot, self._side, self.panes["step"], id="body")
        yield self._message
        yield self.key_bar
        yield Static("More room, please: {}x{} at least.".format(*LEAST_SIZE), id="plea")

    def follow(self) -> None:
        """Take on at once all that the next key may depend on: the panes on show, the focus, and the prompt."""
        session = self.session
        self._arrange()
        for pane in self.panes.values():
            if pane.display:
                pane.follow()
        target = self._message.prompt_bar.input if session.prompt else self.panes[session.panes.focus].keyboard_target
        self.set_focus(target, scroll_visible=False)

    def _arrange(self) -> None:
        arrangement = arrange(*self.app.size, self.session)
        if arrangement == self._arrangement:
            return
        self._arrangement = arrangement
        for name in (*_SIDE, "plot", "step"):
            self.panes[name].display = name in arrangement.panes
        self._side.display = not arrangement.panes.isdisjoint(_SIDE)
        if self.classes != arrangement.classes:
            self.set_classes(arrangement.classes)

    @property
    def needs_frame(self) -> bool:
        """Though nothing else changes."""
        return self._frames.owes_more or (self.plot.display and self.plot.is_animating)

    def show(self, has_changed: bool, has_moved: bool, most_bytes: float) -> None:
        is_flat_out = self.session.playback.is_flat_out
        if has_changed:
            self._frames.show_all(most_bytes, is_flat_out)
            self._refresh_key_bar()
        else:
            self._frames.show_motion(has_moved, most_bytes, is_flat_out)

    def _refresh_key_bar(self) -> None:
        key = self.app.size.width, [command.applies(self.session) for command in COMMANDS if command.label]
        if key != self._bindings_key:
            self._bindings_key = key
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "command":
            return self.session.prompt is None and COMMANDS[int(str(parameters[0]))].applies(self.session)
        return True

    def action_command(self, index: int) -> None:
        request(self, COMMANDS[index].run, self.session)

    def action_scroll_page(self, rows: int) -> None:
        self._lesson.scroller.action_scroll_by(rows)

    def on_key(self, event: events.Key) -> None:
        """While a question is open, whatever could start its answer does, before any binding."""
        session, character = self.session, event.character if event.is_printable else None
        if character is None:
            return
        if session.walkthrough and session.walkthrough.is_answer_begun_by(character):
            request(self, touring.ask, session, session.walkthrough, character)
            event.stop()
        elif isinstance(session.mode, Quiz) and session.mode.is_answer_begun_by(character):
            request(self, session.mode.begin, character)
            event.stop()
        elif event.key not in self.active_bindings:
            request(self, session.say, f"{hint_for_idle(character)} Press ? for the keys.")

    def on_paste(self, event: events.Paste) -> None:
        if event.text.strip():
            request(self, opening.open_pasted, self.session, event.text)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """A click on a pane puts typing aside, except in the quiz, which that would end."""
        is_on_a_pane = self.query_one("#body").region.contains_point(event.screen_offset)
        is_on_the_prompt = self._message.region.contains_point(event.screen_offset)
        if self.session.prompt and is_on_a_pane and not is_on_the_prompt and not isinstance(self.session.mode, Quiz):
            request(self, self.session.cancel_prompt)
