"""The help and the command palette, both made from the table of keys."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.command import Command
from perceptron_tui.tui.dialogs.menu import Item, Menu
from perceptron_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

Groups = Mapping[str, Sequence[Command]]
_HOW_TO_READ = (
    "On the plot, ● and ▲ are the two classes, hollow marks are test points, a filled cell is misclassified, "
    "and [ ] is the current sample. The arrow w points to the positive side; the dashed line is the one before. "
    "In a pane, arrows or hjkl move and change values, and Enter types one."
)


class Help(Menu):
    width = 76
    is_tall = True
    keys = "↑↓ scroll   Enter runs it   Esc close"

    def above(self, grid: Grid) -> list[Span]:
        return [(line, Ink.TEXT) for line in grid.wrap(_HOW_TO_READ)]


def show_help(session: Session, groups: Groups) -> None:
    items = []
    for title, commands in groups.items():
        items.append(Item(title))
        items += [Item(f"  {' '.join(c.keys[:2]):<12}{c.help}", partial(c.run, session)) for c in commands]
    session.show_dialog(Help(session, "Help", items))


class Palette(Menu):
    is_tall = True

    def __init__(self, session: Session, groups: Groups) -> None:
        commands = [command for group in groups.values() for command in group if command.keys != (":",)]
        super().__init__(session, "Type a command, or the number of a step")
        self._all = [Item(command.help, partial(command.run, session), command.keys[0]) for command in commands]
        self.query = Prompt(": ", str)

    def items(self) -> Sequence[Item]:
        text = self.query.text.strip().casefold() if self.query else ""
        if (digits := text.removeprefix("step").replace(",", "").strip()).isdecimal():
            step = int(digits[:18])
            return [Item(f"Go to step {step}", partial(self.session.playback.seek, step))]
        matches = [item for item in self._all if all(word in item.label.casefold() for word in text.split())]
        return sorted(matches, key=lambda item: not item.label.casefold().startswith(text))


def show_palette(session: Session, groups: Groups) -> None:
    session.show_dialog(Palette(session, groups))
