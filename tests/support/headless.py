"""The real app without a terminal or a clock: keys go in, and the screen's text comes out."""

import asyncio
import inspect
import re
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager
from contextvars import copy_context
from pathlib import Path
from queue import SimpleQueue

from textual import events
from textual.binding import Binding
from textual.strip import Strip

from perceptron_tui.experiment import Experiment
from perceptron_tui.plotting.palette import Look
from perceptron_tui.presets import OPENING, resolve
from perceptron_tui.tui.app import PerceptronApp
from perceptron_tui.tui.state import opening
from perceptron_tui.tui.widgets.messages import Request

OPEN = []
"""Apps that are still running. A fixture closes them after each test."""
_PARSED = {}
_MANY = 100_000
_MOUSE = {
    "press": events.MouseDown,
    "release": events.MouseUp,
    "move": events.MouseMove,
    "up": events.MouseScrollUp,
    "down": events.MouseScrollDown,
}


class AtOnce(ThreadPoolExecutor):
    """Textual lists folders on threads, which a test could not wait for."""

    def submit(self, work, *arguments):
        future = Future()
        future.set_result(work(*arguments))
        return future


class Clockless(PerceptronApp):
    """The test takes the timer's place, and does the background work when it chooses."""

    CSS_PATH = Path(inspect.getfile(PerceptronApp)).with_name("app.tcss")
    has_left = False

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._share_parsed_styles()
        self.clock.wake = lambda seconds=0: None
        self.errands = SimpleQueue()
        self.session.background.soon = self.errands.put
        self.session.background.start = lambda work, done: self.errands.put(lambda: done(work()))

    def _share_parsed_styles(self):
        """Parsing the same stylesheets anew would be a third of the time that an app takes to start."""
        parse = self.stylesheet._parse_rules

        def parse_once(css, **how):
            key = css, self.stylesheet._variables.get("background"), *how.values()
            if key not in _PARSED:
                _PARSED[key] = parse(css, **how)
            return _PARSED[key]

        self.stylesheet._parse_rules = parse_once

    def _unpainted(self, screen):
        """Screens are painted when a test looks at them, and not at each change."""
        screen._compositor_refresh = lambda: screen._dirty_widgets.clear()
        return screen

    def get_default_screen(self):
        return self._unpainted(super().get_default_screen())

    def push_screen(self, screen, callback):
        return super().push_screen(self._unpainted(screen), callback)

    def exit(self, *_, **__):
        self.has_left = True

    def action_suspend_process(self):
        pass


class Headless:
    def __init__(self, data=None, preset=None, size=(120, 36), look=None, glides=False, begin=None, **options):
        experiment = Experiment.from_recipe(resolve(data, preset, options, OPENING))
        self._runner, self._stack = asyncio.Runner(loop_factory=asyncio.new_event_loop), AsyncExitStack()
        self.app = Clockless(experiment, begin or (lambda session: opening.show(session, experiment)), look or Look())
        self.session, self.screen = self.app.session, self.app.main
        self.screen.plot._glide._is_wanted = glides
        OPEN.append(self)
        self._runner.get_loop().set_default_executor(AtOnce())
        self._context = copy_context()
        with _keeping_streams():
            self._run(self._stack.enter_async_context(self.app.run_test(size=size)))
        self.settle()

    def open(self, data=None, preset=None, **options):
        """Other data in the same app, which is quicker than starting another."""
        experiment = Experiment.from_recipe(resolve(data, preset, options))
        return self._post(Request(lambda: opening.show(self.session, experiment))).work()

    def close(self):
        OPEN.remove(self)
        with _keeping_streams(), self._runner:
            self._run(self._stack.aclose())

    def _run(self, work):
        loop = self._runner.get_loop()
        return loop.run_until_complete(loop.create_task(work, context=self._context))

    def within(self, action):
        """Call it inside the app's event loop, and let all that follows from it happen."""

        async def act():
            result = action()
            await self._idle()
            return result

        return self._run(act())

    async def _idle(self):
        loop = asyncio.get_running_loop()
        await asyncio.sleep(0)
        while (loop._ready or not self.app.input.is_at_rest) and not self.app._exception:
            await asyncio.sleep(0 if loop._ready else 0.001)
        if self.app._exception:
            raise self.app._exception

    def _post(self, message):
        self.within(lambda: self.app.post_message(message))
        return self

    def work(self, turns=_MANY):
        """Let jumps, chores and background work finish."""
        session = self.session
        for _ in range(turns):
            session.edits.writer.finish()
            session.keep_up()
            if not self.app.errands.empty():
                self._post(Request(self.app.errands.get()))
            elif session.playback.jump or session.playback.chore:
                self.within(self.app.clock.train)
            else:
                break
        return self

    def settle(self, turns=_MANY):
        """The same, and then draw."""
        self.work(turns).within(self.app.clock.draw)
        for _ in range(20):
            screen = self.app.screen
            if not (screen._layout_required or screen._scroll_required or screen._callbacks):
                return self
            self.within(screen._on_timer_update)
        raise AssertionError(f"the layout of {screen} does not come to rest")

    def send(self, *keys):
        """As keys typed ahead: nothing else happens between them."""
        self.within(lambda: [self.app.post_message(_key_event(key)) for key in keys])
        return self

    def press(self, keys):
        for key in keys.split():
            self.send(key).settle()
        return self

    def type(self, text):
        """Type the text, then Enter."""
        return self.send(*("space" if character == " " else character for character in text)).press("enter")

    def paste(self, text, turns=_MANY):
        return self._post(events.Paste(text)).settle(turns)

    def play(self, steps):
        """Let the clock run until that many more steps are done."""
        goal = self.experiment.position + steps

        def run_on():
            if self.session.playback.is_playing:
                self.session.playback.play()  # so that the time since the key does not count
            while self.session.playback.is_playing and self.experiment.position < goal:
                self.app.clock.train()

        self.within(run_on)
        return self._post(Request(lambda: None)).settle()

    def mouse(self, kind, x, y, button=1, ctrl=False):
        return self._post(_MOUSE[kind](None, x, y, 0, 0, button, False, False, ctrl))

    def click(self, x, y, button=1):
        return self.mouse("press", x, y, button).mouse("release", x, y, button).settle()

    def click_on(self, text, pane=None):
        x, y = self.place(pane).offset if pane else (0, 0)
        lines = (self.pane(pane) if pane else self.text).splitlines()
        row = next(row for row, line in enumerate(lines) if text in line)
        return self.click(x + lines[row].index(text), y + row)

    def resize(self, size):
        self._post(events.Resize.from_dimensions(size, None)).within(self.app._check_resize)
        return self.settle(turns=0)

    def set(self, name, value):
        """Type a value for a setting."""
        return self.go_to_setting(name).press("enter ctrl+u").type(value)

    def go_to_setting(self, name):
        self.press("2")
        return self.go_to(name.replace("_", "-"), self.screen.panes["settings"].list)

    def go_to(self, label, rows=None):
        """Move a list's cursor by keys, to the first row that starts so. By default the list is the dialog's."""
        rows = rows or self.app.screen.list
        choices = [index for index, item in enumerate(rows.items) if item.choose]
        labels = [rows.items[index].label for index in choices]
        wanted = label if label in labels else next(each for each in labels if each.startswith(label))
        moves = labels.index(wanted) - choices.index(rows.highlighted)
        return self.send(*["down" if moves > 0 else "up"] * abs(moves)).settle()

    @property
    def experiment(self):
        return self.session.experiment

    @property
    def has_left(self):
        return self.app.has_left

    @property
    def dialog(self):
        return None if self.app.screen is self.screen else self.app.screen

    @property
    def shown(self):
        """The names of the panes on show."""
        return {name for name, pane in self.screen.panes.items() if pane.display}

    @property
    def strips(self):
        def paint():
            update = self.app.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
            return [Strip.join(line) for line in update.strips]

        return self.within(paint)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def status(self):
        return self.pane("status")

    @property
    def step(self):
        return int(re.search(r"step (\d+)", self.status)[1])

    @property
    def plot(self):
        """The plot pane's cells, with their inks and papers."""
        assert self.strips
        return self.screen.plot.grid

    def place(self, name):
        assert name in self.shown or name == "footer", f"{name} is not on show"
        return (self.screen.key_bar if name == "footer" else self.screen.panes[name]).region

    def pane(self, name):
        place = self.place(name)
        return "\n".join(strip.crop(place.x, place.right).text for strip in self.strips[place.y : place.bottom])

    def words(self, name=None):
        """A pane's text, or the screen's, with borders and line breaks taken out."""
        return " ".join(re.sub("[│┃─━]", " ", self.pane(name) if name else self.text).split())


@contextmanager
def _keeping_streams():
    """A running app takes them over, but a test may run a command beside it."""
    streams = sys.stdout, sys.stderr
    try:
        yield
    finally:
        sys.stdout, sys.stderr = streams


def _key_event(key):
    character = " " if key == "space" else key if len(key) == 1 else None
    (binding,) = Binding.make_bindings([Binding("comma" if key == "," else key, "")])
    return events.Key(binding.key, character)
