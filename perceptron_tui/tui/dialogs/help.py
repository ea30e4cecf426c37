"""The keys that work now, made from the table of commands."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.dialogs.glossary import Glossary
from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.command import Command
from perceptron_tui.tui.widgets.item_list import Item
from perceptron_tui.tui.widgets.messages import request

_HOW_TO_READ = (
    "Each class has a mark, such as ● or ▲. A filled cell is misclassified, and [] is the current sample. "
    "In a pane, arrows or hjkl move and change values. Press / for what any other word or symbol means."
)


class Help(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("/", "glossary")]
    keys = "↑↓ scroll   Enter runs it   Esc close"

    def __init__(self, session: Session, groups: Mapping[str, Sequence[Command]]) -> None:
        items = []
        for title, commands in groups.items():
            items.append(Item(title))
            for command in commands:
                is_long = command.keys[0].startswith(("shift+", "ctrl+"))
                keys = command.keys[0] if is_long else " ".join(command.keys[:2])
                items.append(
                    Item(f"  {keys}", partial(command.run, session), command.help, ink=Ink.STRONG, note_ink=Ink.TEXT)
                )
        super().__init__(session, "Help", items)

    def above(self) -> list[Span]:
        return [(_HOW_TO_READ, Ink.TEXT)]

    def action_glossary(self) -> None:
        request(self, Glossary, self.session)
