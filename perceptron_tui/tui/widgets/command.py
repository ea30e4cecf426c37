"""Something that a key, the footer, the help and the palette can all set off."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from textual.binding import Binding

from perceptron_tui.tui.state.session import Session


class Command(NamedTuple):
    keys: tuple[str, ...]
    """The first is the one shown."""
    help: str
    run: Callable[[Session], object]
    label: str = ""
    """Its name in the footer, if it has a place there."""
    applies: Callable[[Session], bool] = lambda _: True


def bindings_for(commands: Sequence[Command]) -> Iterator[Binding]:
    """Where two share a key, the first that applies has it."""
    for index, command in enumerate(commands):
        # A comma parts Textual's keys, so its own goes by name.
        keys = ",".join("comma" if key == "," else key for key in command.keys)
        yield Binding(keys, f"command({index})", command.label, tooltip=command.help, id=command.help)
