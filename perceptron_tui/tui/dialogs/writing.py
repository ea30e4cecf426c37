"""Saving and exporting."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from perceptron_tui.errors import InputError
from perceptron_tui.files import atomic
from perceptron_tui.files.destinations import destination
from perceptron_tui.files.exports import TRACE_FORMATS, points_text, trace_text
from perceptron_tui.files.saved import is_saved_name, saved_text
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.state import State
from perceptron_tui.notation import listing
from perceptron_tui.tui.dialogs.menu import Item, Menu, confirm
from perceptron_tui.tui.panes.pane import HORIZONTAL
from perceptron_tui.tui.playback import Job
from perceptron_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

Progress = Callable[[State], None]
Content = Callable[[Path, Progress], Iterable[str]]


def save(session: Session) -> None:
    def content(_path: Path, report: Progress) -> Iterator[str]:
        experiment = session.experiment
        position, model = experiment.position, None
        if experiment.run.rows:
            for end in experiment.travel():
                report(end)
                yield ""
            model = Model(experiment.run, end)
        yield from saved_text(experiment, position, model)
        session.sources.is_unkept = False

    _ask_for_name(session, "Save as:", "", (".json",), content)


class Export(Menu):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Export")
        self._layout = TraceLayout()

    def items(self) -> Sequence[Item]:
        session, run, layout = self.session, self.session.experiment.run, self._layout

        def steps(name: str, suffix: str) -> Item:
            suffixes = (suffix, *(each for each in TRACE_FORMATS if each != suffix))
            content = partial(trace_text, run, layout)
            ask = partial(_ask_for_name, session, "Write the steps to:", "-steps", suffixes, content)
            return Item(f"The steps as {name}", ask, suffix, "Every row of the run, from its start to its end.")

        def choice(name: str) -> Item:
            value = getattr(layout, name)
            detail = options_of(TraceLayout)[name].choices[value]
            return Item(f"  {name} in that table", partial(self._turn, name, 1), f"← {value} →", detail, True)

        points = partial(
            _ask_for_name,
            session,
            "Write the points to:",
            "-points",
            (".csv",),
            lambda *_: points_text(run.dataset),
        )
        picture = partial(
            _ask_for_name,
            session,
            "Write the picture to:",
            "",
            (".svg",),
            lambda *_: [session.host.screen_as_svg()],
        )
        self._items = [
            *map(steps, ("CSV", "Markdown", "LaTeX"), TRACE_FORMATS),
            *map(choice, options_of(TraceLayout)),
            Item("The points as CSV", points, ".csv", "The rows in use, with your edits."),
            Item("The screen as SVG", picture, ".svg", "A picture of the panes as they are now."),
            Item(
                "Copy the command line",
                partial(copy_command, session),
                detail="The command that repeats this run.",
            ),
        ]
        return self._items

    def _turn(self, name: str, direction: int) -> None:
        choices = list(options_of(TraceLayout)[name].choices)
        value = choices[(choices.index(getattr(self._layout, name)) + direction) % len(choices)]
        self._layout = replace(self._layout, **{name: value})

    def press(self, key: str) -> None:
        place, names = self.scroll.index - len(TRACE_FORMATS), list(options_of(TraceLayout))
        if key in HORIZONTAL and 0 <= place < len(names):
            self._turn(names[place], HORIZONTAL[key])
        else:
            super().press(key)


def export(session: Session) -> None:
    session.show_dialog(Export(session))


def copy_command(session: Session) -> None:
    if (command := session.experiment.command()) is None:
        raise InputError("No command line can hold these rows. Save them with s, and open the saved file instead.")
    session.host.copy_to_clipboard(command)
    session.say(f"Offered to your terminal's clipboard. If it does not paste, copy it from here:\n{command}")


def _ask_for_name(session: Session, label: str, ending: str, suffixes: Sequence[str], content: Content) -> None:
    session.playback.require_no_chore()

    def submit(text: str) -> None:
        name = text.strip()
        if not os.path.basename(name) or os.path.isdir(os.path.expanduser(name)):
            raise InputError("Give the name of a file.")
        if not Path(name).suffix:
            name += suffixes[0]
        if Path(name).suffix.lower() not in suffixes:
            raise InputError(f"The name must end in {listing(suffixes, 'or')}.")
        path = destination(name, session.sources.origins, is_for_saving=is_saved_name(name))
        write = partial(_write, session, path, content)
        if path.exists():
            confirm(session, f"{path.name} exists. Overwrite it?", "Overwrite it", write)
        else:
            write()

    stem = re.sub(r"[^\w.-]+", "-", Path(session.experiment.dataset.about.name).stem)
    session.playback.pause()
    session.prompt = Prompt(label, submit, f"{stem}{ending}{suffixes[0]}")


def _write(session: Session, path: Path, content: Content) -> None:
    last_step, share = max(session.experiment.run.last_step, 1), 0.0

    def report(state: State) -> None:
        nonlocal share
        share = state.step / last_step

    def work() -> Generator[float, None, None]:
        with closing(atomic.writing(path, content(path, report))) as pieces:
            for _ in pieces:
                yield share

    session.playback.start(Job(f"writing {path.name}", work(), lambda: session.say(f"Wrote {path}.")))
