"""The whole working of the current step, however long it is."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from perceptron_tui.errors import InputError
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.explaining import step_lines
from perceptron_tui.tui.dialogs.dialog import Dialog
from perceptron_tui.tui.state import actions
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.pane import Scroller
from perceptron_tui.tui.widgets.prose import Prose


class Arithmetic(Dialog):
    AUTO_FOCUS = "Scroller"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("A", "close"),
        Binding("n,right", "step_on"),
        Binding("b,left", "step_back"),
    ]
    keys = "↑↓ scroll   n b next, previous step   Esc close"

    def __init__(self, session: Session) -> None:
        if session.upcoming is not None:
            raise InputError("Answer the question first. Then A shows all the arithmetic of its step.")
        super().__init__(session, "")
        session.playback.pause()
        self._text = Prose()

    def contents(self) -> ComposeResult:
        yield Scroller(self._text)
        yield from super().contents()

    def follow(self) -> None:
        super().follow()
        experiment = self.session.experiment
        lines = step_lines(experiment.run, experiment.step) if experiment.step else ["Press n for the first step."]
        self.set_heading(f"The arithmetic of step {experiment.position}")
        self._text.show([(line, Ink.TEXT) for line in lines], self.session.look)

    def action_step_on(self) -> None:
        request(self, actions.step_on, self.session)

    def action_step_back(self) -> None:
        request(self, actions.step_back, self.session)
