"""A box over the faded panes."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.filter import LineFilter
from textual.screen import ModalScreen

from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.terminal.colours import Fading, filter_for
from perceptron_tui.tui.widgets.idle_keys import hint_for_idle
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.prompt_bar import news
from perceptron_tui.tui.widgets.prose import Prose

WIDTH = 80
"""As in the stylesheet."""


class Dialog(ModalScreen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,?", "close")]
    keys = "↑↓ move   Enter choose   Esc close"

    def __init__(self, session: Session, heading: str) -> None:
        super().__init__()
        self.session, self._heading = session, heading
        self._box, self._news = Vertical(id="box"), Prose("news")

    def compose(self) -> ComposeResult:
        self.set_heading(self._heading)
        self._box.border_subtitle = Content(self.session.look.spell(self.keys))
        with self._box:
            yield from self.contents()

    def contents(self) -> ComposeResult:
        yield self._news

    def set_heading(self, heading: str) -> None:
        self._box.border_title = Content(self.session.look.spell(heading))

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        """Show the state as it is now."""
        latest = news(self.session)
        self._news.show([latest] if latest else [], self.session.look)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [filter_for(self.session.look, Fading)]

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.is_printable and event.key not in self.active_bindings:
            request(self, self.session.say, f"{hint_for_idle(event.character)} Esc closes this box.")
