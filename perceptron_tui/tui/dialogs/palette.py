"""Textual's command palette, over the commands, data sets, settings and walkthroughs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.filter import LineFilter
from textual.fuzzy import FuzzySearch
from textual.widgets import Input, OptionList

from perceptron_tui.data.catalog import SUMMARIES
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.lesson_reader import open_lesson
from perceptron_tui.teaching.lessons import BUILT_IN
from perceptron_tui.tui.state import opening, touring, tuning
from perceptron_tui.tui.state.background import Action
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.terminal.colours import Fading, filter_for
from perceptron_tui.tui.widgets.command import Command
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.prose import inked

_NAME_WIDTH = 38
_LONGEST_QUERY = 40
_MOST_STEP_DIGITS = 18


class Entry(NamedTuple):
    name: str
    note: str
    run: Action


class Search(Provider):
    @property
    def _palette(self) -> Palette | None:
        return self.app.screen if isinstance(self.app.screen, Palette) else None

    async def discover(self) -> Hits:
        if palette := self._palette:
            for entry in palette.entries:
                yield DiscoveryHit(palette.row(entry, ()), partial(request, self.app, entry.run), entry.name)

    async def search(self, query: str) -> Hits:
        if palette := self._palette:
            for score, entry, letters in palette.matches(query):
                yield Hit(score, palette.row(entry, letters), partial(request, self.app, entry.run), entry.name)


class Palette(CommandPalette):
    # Textual's own paging fails if the key is typed before the list has been laid out.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("pagedown", "move(10)"), Binding("pageup", "move(-10)")]

    def __init__(self, session: Session, commands: Sequence[Command]) -> None:
        super().__init__([Search], placeholder="A command, data set, setting or walkthrough; or a step's number")
        self._session, self._fuzzy = session, FuzzySearch()
        self.entries = list(_entries(session, commands))

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [filter_for(self._session.look, Fading)]

    def action_move(self, by: int) -> None:
        rows = self.query_one(OptionList)
        if rows.highlighted is not None:
            rows.highlighted += by

    def matches(self, query: str) -> Iterator[tuple[float, Entry, Sequence[int]]]:
        """Each with its score, and the letters of its name that matched."""
        query = query.casefold()
        if (digits := query.removeprefix("step").replace(",", "").strip()).isdecimal():
            step = int(digits[:_MOST_STEP_DIGITS])
            yield 1, Entry(f"Go to step {step}", "", partial(self._session.playback.seek, step)), ()
            return
        for entry in self.entries:
            name = self._session.look.spell(entry.name).casefold()
            score, letters = self._fuzzy.match(query[:_LONGEST_QUERY], name)
            if score:
                yield score + name.startswith(query), entry, letters
            elif all(word in f"{name} {entry.note.casefold()}" for word in query.split()):
                yield 0.1, entry, ()

    def row(self, entry: Entry, letters: Sequence[int]) -> Content:
        look = self._session.look
        row = inked([(look.spell(entry.name).ljust(_NAME_WIDTH), Ink.TEXT), (f" {entry.note}", Ink.MUTED)], look)
        for index in letters:
            row = row.stylize("underline $strong-ink", index, index + 1)
        return row


def _entries(session: Session, commands: Sequence[Command]) -> Iterator[Entry]:
    for command in commands:
        yield Entry(command.help, f"key {command.keys[0]}", partial(command.run, session))
    for name, summary in SUMMARIES.items():
        yield Entry(name, f"data set: {summary}", partial(opening.open_built_in, session, name))
    further = [name for names in tuning.further_settings(session.experiment).values() for name in names]
    for name in (*tuning.FIRST_SETTINGS, *further):
        note = f"setting: {tuning.DEFINITIONS[name].help}"
        yield Entry(name.replace("_", "-"), note, partial(tuning.go_to, session, name))
    for lesson in map(open_lesson, BUILT_IN):
        yield Entry(f"{lesson.key}: {lesson.title}", "walkthrough", partial(touring.begin, session, lesson))
