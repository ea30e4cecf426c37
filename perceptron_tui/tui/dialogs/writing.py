"""Saving and exporting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import App

from perceptron_tui.errors import InputError
from perceptron_tui.figures.subject import ANIMATION, SUFFIXES, Subject
from perceptron_tui.files.exports import TRACE_FORMATS, points_text, trace_text
from perceptron_tui.files.trace import TraceLayout
from perceptron_tui.learning.options import options_of
from perceptron_tui.tui.dialogs.confirmation import Confirmation
from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state import figures, writing
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.state.turning import turned
from perceptron_tui.tui.widgets.item_list import Item, turning
from perceptron_tui.tui.widgets.messages import TakePicture


def save(session: Session) -> None:
    _ask_for_name(session, "Save as:", "", (".json",), _writer(session, partial(writing.saved_experiment, session)))


class Export(Menu):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Export")
        self._trace_layout = TraceLayout()

    def items(self) -> Sequence[Item]:
        session, dataset = self.session, self.session.experiment.dataset
        ask = partial(_ask_for_name, session)
        points = partial(
            ask, "Write the points to:", "-points", (".csv",), _writer(session, lambda *_: points_text(dataset))
        )
        picture = partial(ask, "Write the picture to:", "", (".svg",), partial(_write_picture, session))
        copy = partial(_copy_command, self.app, session)
        on_show = figures.subject_on_show(session)
        return [
            *map(self._steps, ("CSV", "Markdown", "LaTeX"), TRACE_FORMATS, strict=True),
            *map(self._choice, options_of(TraceLayout)),
            Item("The points as CSV", points, ".csv", "The rows in use, with your edits."),
            self._figure("The plot as a figure", on_show, "", ".png", "This step, for a slide: .png, .svg or .pdf."),
            self._figure("The errors as a figure", Subject("errors"), "-errors", ".png", "The chart up to this step."),
            self._figure("The run as an animation", on_show, "", ANIMATION, "The plot, with a frame for each update."),
            Item("The screen as SVG", picture, ".svg", "A picture of the panes as they are now."),
            Item("Copy the command line", copy, detail="The command that repeats this run."),
        ]

    def _steps(self, name: str, suffix: str) -> Item:
        suffixes = (suffix, *(each for each in TRACE_FORMATS if each != suffix))
        write = _writer(self.session, partial(trace_text, self.session.experiment.run, self._trace_layout))
        ask = partial(_ask_for_name, self.session, "Write the steps to:", "-steps", suffixes, write)
        return Item(f"The steps as {name}", ask, suffix, "Every row of the run, from its start to its end.")

    def _figure(self, name: str, subject: Subject, ending: str, suffix: str, detail: str) -> Item:
        suffixes = (suffix, *(each for each in SUFFIXES if each != suffix))

        def ask() -> None:
            figures.require_rows_to_draw(self.session)
            write = partial(figures.write_figure, self.session, subject)
            _ask_for_name(self.session, "Write the figure to:", ending, suffixes, write)

        return Item(name, ask, suffix, detail)

    def _choice(self, name: str) -> Item:
        value = getattr(self._trace_layout, name)
        item = turning(f"  {name} in that table", f"← {value} →", partial(self._turn, name))
        return item._replace(detail=options_of(TraceLayout)[name].choices[value])

    def _turn(self, name: str, direction: int) -> None:
        choices = list(options_of(TraceLayout)[name].choices)
        value = turned(choices, getattr(self._trace_layout, name), direction)
        self._trace_layout = replace(self._trace_layout, **{name: value})


def _copy_command(app: App[object], session: Session) -> None:
    if (command := session.experiment.command()) is None:
        raise InputError("No command line can hold these rows. Save them with s, and open the saved file instead.")
    app.copy_to_clipboard(command)
    session.say(f"Offered to your terminal's clipboard. If it does not paste, copy it from here:\n{command}")


def _writer(session: Session, content: writing.Content) -> Callable[[Path], object]:
    return lambda path: writing.write(session, path, content)


def _write_picture(session: Session, path: Path) -> TakePicture:
    return TakePicture(lambda picture: writing.write(session, path, lambda *_: [picture]))


def _ask_for_name(
    session: Session, label: str, ending: str, suffixes: Sequence[str], write: Callable[[Path], object]
) -> None:
    def submit(text: str) -> object:
        path = writing.checked_path(session, text, suffixes)
        if path.exists():
            return Confirmation(session, f"{path.name} exists. Overwrite it?", "Overwrite it", partial(write, path))
        return write(path)

    session.playback.require_no_chore()
    session.playback.pause()
    session.ask(Prompt(label, submit, writing.usual_name(session, ending + suffixes[0]), is_path=True))
