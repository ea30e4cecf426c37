"""The app's screen without a terminal or a clock: keys go in, and a grid of cells comes out."""

import re
from queue import SimpleQueue

from perceptron_tui.experiment import Experiment
from perceptron_tui.plotting.palette import Look
from perceptron_tui.presets import OPENING, resolve
from perceptron_tui.tui.panes.pane import Click
from perceptron_tui.tui.screen import Screen
from perceptron_tui.tui.session import Session


class Headless:
    def __init__(self, data=None, preset=None, size=(120, 36), look=None, **options):
        self.size, self.has_left, self.clipboard = size, False, None
        self._errands = SimpleQueue()
        experiment = Experiment.from_recipe(resolve(data, preset, options, OPENING))
        self.session = Session(self, experiment, look or Look())
        self.screen = Screen(self.session)
        self.session.sources.show(experiment)
        self.settle()

    def in_background(self, work, done):
        self.soon(lambda: done(work()))

    def soon(self, action):
        self._errands.put(action)

    def leave(self):
        self.has_left = True

    def go_to_background(self):
        pass

    def copy_to_clipboard(self, text):
        self.clipboard = text

    def screen_as_svg(self):
        return "<svg/>"

    def settle(self, turns=100_000):
        """Let jumps, chores and background work finish, then draw."""
        playback = self.session.playback
        for _ in range(turns):
            self.session.sources.writer.finish()
            self.session.study.keep_up()
            if not self._errands.empty():
                self.screen.act(self._errands.get())
            elif playback.jump or playback.chore:
                self.screen.tick()
            else:
                break
        self.grid = self.screen.draw(*self.size)
        return self

    def press(self, keys):
        for key in keys.split():
            self.screen.press(key)
            self.settle()
        return self

    def type(self, text):
        """Type the text, then Enter."""
        for character in text:
            self.screen.press("space" if character == " " else character)
        return self.press("enter")

    def play(self, steps):
        """Let the clock run until that many more steps are done."""
        goal = self.experiment.position + steps
        while self.session.playback.is_playing and self.experiment.position < goal:
            self.screen.tick()
        self.session.is_dirty = True
        return self.settle()

    def click(self, x, y, button=1):
        for kind in ("press", "release"):
            self.screen.click(Click(x, y, kind, button))
        return self.settle()

    def click_on(self, text, pane=None):
        place = self.screen.places[pane] if pane else (0, 0)
        lines = self.pane(pane).splitlines() if pane else self.text.splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        return self.click(place[0] + lines[y].index(text), place[1] + y)

    def set(self, name, value):
        """Type a value into the settings pane."""
        return self.go_to_setting(name).press("enter ctrl+u").type(value)

    def go_to_setting(self, name):
        self.press("2 pageup pageup pageup pageup")
        pane = self.screen.panes["settings"]
        return self.press("down " * pane._names().index(name))

    @property
    def experiment(self):
        return self.session.experiment

    @property
    def text(self):
        return str(self.grid)

    @property
    def status(self):
        return self.text.splitlines()[0]

    @property
    def step(self):
        return int(re.search(r"step (\d+)", self.status)[1])

    def pane(self, name):
        return str(self.grid.part(*self.screen.places[name]))

    def words(self, name=None):
        """A pane's text, or the screen's, with borders and line breaks taken out."""
        return " ".join(re.sub("[│┃─━]", " ", self.pane(name) if name else self.text).split())
