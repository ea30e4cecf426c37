"""What all panes share."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget

from perceptron_tui.tui.state.panes import FOCUS_ORDER
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.messages import request

_BYTES_A_CELL = 3
_USUAL_WIDTH = 40
"""Of a pane that has not been laid out yet."""


class Pane(Widget):
    def __init__(self, session: Session, id: str) -> None:
        super().__init__(id=id)
        self.session = session
        self._titles = "", ""

    @property
    def keyboard_target(self) -> Widget:
        return self

    @property
    def has_keys(self) -> bool:
        return self.session.panes.focus == self.id

    def follow(self) -> None:
        """Take on at once whatever the next key may depend on."""

    def show(self, most_bytes: float) -> float:
        """Bring the pane up to date for a frame. Returns about how many bytes that will send."""
        return self.outer_size.area * _BYTES_A_CELL if self.update_text() else 0

    def update_text(self) -> bool:
        """Says whether anything changed."""
        return False

    def numbered(self, title: str) -> str:
        return f"{FOCUS_ORDER.index(self.id) + 1} {title}" if self.id in FOCUS_ORDER else title

    def set_titles(self, title: str, notes: Sequence[str] = ()) -> None:
        """With as many of the notes as fit in the bottom border. Only a change is set, since it repaints the pane."""
        spell, room = self.session.look.spell, (self.outer_size.width or _USUAL_WIDTH) - 6
        footnote = ""
        for note in map(spell, notes):
            if len(longer := f"{footnote}  {note}".strip()) <= room:
                footnote = longer
        titles = spell(self.numbered(title)), footnote
        if titles != self._titles:
            self._titles = titles
            self.border_title, self.border_subtitle = (Content(text) if text else None for text in titles)

    def on_mouse_down(self, _event: events.MouseDown) -> None:
        if self.id in FOCUS_ORDER and not self.session.prompt:
            request(self, self.session.panes.go_to, self.id)


class Scroller(VerticalScroll, inherit_bindings=False):
    """Home and End are left to the run, and nothing is animated, for the sake of slow links."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "scroll_by(1)"),
        Binding("up,k", "scroll_by(-1)"),
        Binding("pagedown", "scroll_by(5)"),
        Binding("pageup", "scroll_by(-5)"),
    ]

    def action_scroll_by(self, rows: int) -> None:
        self.scroll_relative(y=rows, animate=False, immediate=True)
