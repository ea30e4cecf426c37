"""The page of a walkthrough."""

from textual.app import ComposeResult

from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.state.walkthrough import Walkthrough
from perceptron_tui.tui.widgets.pane import Pane, Scroller
from perceptron_tui.tui.widgets.prose import Prose, spaced

_MODE_KEYS = {"edit": "a", "weights": "i", "quiz": "p"}


class LessonPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "lesson")
        self._text = Prose()
        self.scroller = Scroller(self._text, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self.scroller

    def update_text(self) -> bool:
        if (place := self.session.walkthrough) is None:
            return False
        has_changed = self._text.show(spaced(place.paragraphs(self.session.experiment)), self.session.look)
        if has_changed:
            self.scroller.scroll_y = 0
        if self.session.prompt and place.is_asking:
            self.scroller.scroll_end(animate=False)  # where the question is
        self.set_titles(place.heading, self._ways_on(place))
        return has_changed

    def _ways_on(self, place: Walkthrough) -> list[str]:
        session = self.session
        if session.prompt:
            return ["esc stop typing"]
        ways = ["ctrl+r return"] if place.has_strayed(session.experiment) else []
        if place.page.mode and place.is_waiting and session.mode is None:
            ways.append(f"{_MODE_KEYS[place.page.mode]} resume")
        if place.is_asking:
            ways.append("enter answer")
        if place.is_waiting:
            ways.append("> skip")
        else:
            ways.append(f"{'enter' if session.panes.focus == 'plot' else '>'} {'finish' if place.is_last else 'next'}")
        if place.index:
            ways.append("< back")
        return ways
