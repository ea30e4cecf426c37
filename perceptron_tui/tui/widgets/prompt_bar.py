"""The line where the session's prompt is answered."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Input, Label

from perceptron_tui.notation import listing
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.prose import inked
from perceptron_tui.tui.widgets.text_input import TextInput


class PromptInput(TextInput):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "confirm")]


class PromptBar(HorizontalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "cancel")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._label, self.input = Label(markup=False), PromptInput()
        self._prompt: Prompt | None = None
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.input

    def follow(self) -> None:
        prompt = self._session.prompt
        if prompt is not None and prompt is not self._prompt:
            self._label.update(inked([(f"{prompt.label} ", Ink.ACCENT)], self._session.look))
            self.input.start(prompt.text, not prompt.is_begun, prompt.is_path, prompt.keeps_lines)
        if (prompt is None) != (self._prompt is None):
            self.display = prompt is not None
        self._prompt = prompt

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        request(self, self._session.answer, self.input.text)

    def on_text_input_ambiguous(self, event: TextInput.Ambiguous) -> None:
        request(self, self._session.say, listing(event.names, "or"))

    def action_cancel(self) -> None:
        request(self, self._session.cancel_prompt)


def news(session: Session) -> Span | None:
    """What belongs over the bar, on the main screen and in a dialog alike."""
    if session.message:
        return session.message, Ink.ALERT if session.is_complaint else Ink.CHANGED
    if session.prompt and session.prompt.error:
        return session.prompt.error, Ink.ALERT
    if session.wait.title:
        return f"{session.wait.title}… Esc cancels", Ink.ACCENT
    return None
