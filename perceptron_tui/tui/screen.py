"""Draws the panes onto one grid, and hands each key and click to whatever should have it."""

from collections.abc import Callable
from time import monotonic

from perceptron_tui.errors import InputError
from perceptron_tui.plotting.grid import Grid, Rect
from perceptron_tui.plotting.palette import Ink, Look
from perceptron_tui.tui.command import find
from perceptron_tui.tui.commands import can_suspend, commands_now
from perceptron_tui.tui.keys import hint_for_idle, is_modifier
from perceptron_tui.tui.layout import FOCUS_ORDER, LEAST_SIZE, Wishes, arrange, side_width
from perceptron_tui.tui.panes.datasets import DatasetsPane
from perceptron_tui.tui.panes.errors import ErrorsPane
from perceptron_tui.tui.panes.footer import Footer
from perceptron_tui.tui.panes.lesson import LessonPane
from perceptron_tui.tui.panes.log import LogPane
from perceptron_tui.tui.panes.message import MessageLines
from perceptron_tui.tui.panes.pane import Click, Pane
from perceptron_tui.tui.panes.results import ResultsPane
from perceptron_tui.tui.panes.settings import SettingsPane
from perceptron_tui.tui.panes.status import StatusLine
from perceptron_tui.tui.panes.step import StepPane
from perceptron_tui.tui.prompt import without_dashes
from perceptron_tui.tui.session import Session

# Nobody reads text that changes faster than this, and it is most of a frame's cost.
_TEXT_SECONDS = 0.11
_LIVE_PANES = ("status", "plot")


class Screen:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._lesson, self._message = LessonPane(session), MessageLines(session)
        self.panes: dict[str, Pane] = {
            "status": StatusLine(session),
            "dataset": DatasetsPane(session),
            "settings": SettingsPane(session),
            "plot": session.plot,
            "log": LogPane(session),
            "errors": ErrorsPane(session),
            "results": ResultsPane(session),
            "step": StepPane(session),
            "lesson": self._lesson,
            "message": self._message,
            "footer": Footer(session),
        }
        self.grid = Grid.blank(0, 0, session.look)
        self.places: dict[str, Rect] = {}
        self._text_due = 0.0
        self._is_text_stale = False

    @property
    def needs_frame(self) -> bool:
        session = self.session
        return session.is_dirty or session.has_moved or session.plot.is_animating or self._is_text_stale

    def draw(self, width: int, height: int) -> Grid:
        session, now = self.session, monotonic()
        if session.walkthrough and (session.is_dirty or session.has_moved):
            session.walkthrough.watch()
        self._is_text_stale |= session.has_moved
        is_whole = session.is_dirty or (self._is_text_stale and now >= self._text_due)
        if is_whole or (self.grid.width, self.grid.height) != (width, height):
            self._draw_all(width, height, session.look)
            self._is_text_stale = False
            self._text_due = now + max(_TEXT_SECONDS, 25 * (monotonic() - now) * session.playback.is_flat_out)
        elif not session.dialog:
            self._draw_panes([name for name in _LIVE_PANES if name in self.places])
            self._message.draw_overflow(self.grid, self.places)
        if "plot" not in self.places or session.dialog:
            session.plot.settle()
        session.is_dirty = session.has_moved = False
        self.grid.mend_wide_characters()
        return self.grid

    def _draw_all(self, width: int, height: int, look: Look) -> None:
        session = self.session
        self.grid = grid = Grid.blank(width, height, look)
        lesson_rows = self._lesson.rows_needed(grid, side_width(width, True))
        settings = session.experiment.settings
        long_lines = 2 * bool(settings.wording.where) + bool(settings.margin)
        wishes = Wishes(session.focus, session.side, session.is_zoomed, lesson_rows, session.conceals, long_lines)
        self.places = arrange(width, height, wishes)
        if not self.places:
            for y, line in enumerate(grid.wrap("More room, please: {}×{} at least.".format(*LEAST_SIZE))):
                grid.text(0, y, line, Ink.STRONG)
            return
        self._draw_panes([name for name in self.places if name != "message"])
        self._message.compose(grid, self.places, self.panes[session.focus].hint())
        self._message.draw_overflow(grid, self.places)
        if session.dialog:
            session.dialog.draw(grid.part(0, 1, width, height - 1))
            if session.message or session.prompt:
                self._message.draw_overflow(grid, self.places)

    def _draw_panes(self, names: list[str]) -> None:
        for name in names:
            area = self.grid.part(*self.places[name])
            area.clear()
            self.panes[name].draw(area)

    def act(self, action: Callable[[], object]) -> None:
        """Every change passes through here, so bad input always ends as a message."""
        try:
            action()
        except InputError as problem:
            self.session.complain(str(problem))
        self.session.is_dirty = True

    def tick(self) -> None:
        try:
            self.session.playback.tick()
        except InputError as problem:
            self.session.complain(str(problem))

    def press(self, key: str) -> None:
        if not is_modifier(key):
            self.act(lambda: self._press(key))

    def _press(self, key: str) -> None:
        session = self.session
        session.message = ""
        if key == "ctrl+c" or (key == "ctrl+z" and can_suspend()):
            (session.host.leave if key == "ctrl+c" else session.host.go_to_background)()
            return
        if session.playback.jump:
            session.playback.pause()
            if key in ("space", "escape"):
                return
        if session.prompt:
            self._type(key)
        elif session.dialog:
            session.dialog.press(key)
        else:
            self._route(key)
        if session.walkthrough:
            session.walkthrough.watch()

    def _route(self, key: str) -> None:
        session = self.session
        if session.walkthrough and session.walkthrough.press(key):
            return
        if session.focus == "plot" and session.mode and session.mode.press(key):
            return
        if self.panes[session.focus].press(key):
            return
        if command := find(commands_now(session), key):
            command.run(session)
        elif hint := hint_for_idle(key):
            session.say(f"{hint} Press ? for the keys.")

    def _type(self, key: str) -> None:
        session, prompt = self.session, self.session.prompt
        assert prompt is not None
        if key not in ("enter", "escape"):
            prompt.press(key)
            return
        session.prompt = None
        try:
            prompt.submit(prompt.text) if key == "enter" else prompt.cancel()
        except InputError as problem:
            session.prompt, prompt.error = prompt, without_dashes(str(problem))
            prompt.select()

    def paste(self, text: str) -> None:
        session = self.session
        if prompt := session.prompt or (session.dialog and session.dialog.query):
            self.act(lambda: prompt.paste(text))
        elif not session.dialog and text.strip():
            self.act(lambda: session.sources.open_pasted(text))

    def click(self, click: Click) -> None:
        if click.kind != "move":
            self.act(lambda: self._click(click))
        elif self.session.mode and not self.session.dialog and (plot := self.places.get("plot")):
            self.session.is_dirty |= self.session.plot.hover(click.within(plot))

    def _click(self, click: Click) -> None:
        session = self.session
        if click.kind == "press":
            session.message = ""
            if session.playback.jump:
                session.playback.pause()
        footer = self.places.get("footer")
        is_on_footer = footer is not None and footer.contains(click.x, click.y)
        if click.kind == "press" and session.prompt and not (session.conceals or is_on_footer):
            self._type("escape")
        if session.dialog and not is_on_footer:
            session.dialog.click(click._replace(y=click.y - 1))
            return
        for name, place in self.places.items():
            if place.contains(click.x, click.y):
                if click.kind == "press" and name in FOCUS_ORDER:
                    session.set_focus(name)
                key = self.panes[name].click(click.within(place))
                if key and (is_on_footer or not session.prompt):
                    self._press(key)
                return
