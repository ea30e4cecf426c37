"""A list of things to choose or change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.binding import Binding, BindingType
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from perceptron_tui.notation import shortened
from perceptron_tui.plotting.palette import Ink, Look
from perceptron_tui.tui.widgets.messages import request
from perceptron_tui.tui.widgets.prose import inked

_LONGEST_LABEL = 56


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    """Without this it is a heading."""
    note: str = ""
    detail: str = ""
    turn: Callable[[int], object] | None = None
    """Called with 1 for →, and -1 for ←."""
    ink: Ink = Ink.TEXT
    note_ink: Ink = Ink.MUTED


def turning(label: str, value: str, turn: Callable[[int], object]) -> Item:
    """A row on which Enter does what → does."""
    return Item(label, partial(turn, 1), value, turn=turn)


class ItemList(OptionList, inherit_bindings=False):
    """Home and End are left to the run. The cursor stops at each end, so that held keys land somewhere known."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
        Binding("enter", "select"),
        Binding("right,l", "turn(1)"),
        Binding("left,h", "turn(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.items: Sequence[Item] = ()
        self._shown: object = None

    @property
    def item(self) -> Item | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[Item], look: Look, cursor: int | None = None) -> None:
        """The cursor stays where it was unless it is given."""
        self.items, place = items, (self.highlighted or 0) if cursor is None else cursor
        shown = look, [(item.label, item.note, item.ink) for item in items]
        has_changed, self._shown = shown != self._shown, shown
        with self.prevent(OptionList.OptionHighlighted):
            if has_changed:
                scrolled = self.scroll_y
                self.set_options(_options(items, look))
                self.scroll_y = scrolled
                self.refresh()
            self._go_near(place, 1)

    def _go_near(self, index: int, direction: int) -> None:
        """To the first row from there on that is no heading, or else to the last before it."""
        rows = [row for row, item in enumerate(self.items) if item.choose][::direction]
        if rows:
            self.highlighted = next((row for row in rows if (row - index) * direction >= 0), rows[-1])
            if self.highlighted == min(rows):
                self.scroll_y = 0

    def action_move(self, by: int) -> None:
        self._go_near((self.highlighted or 0) + by, 1 if by > 0 else -1)

    def action_page(self, direction: int) -> None:
        # A key typed ahead can come before the list has been laid out.
        self.action_move(direction * (self.size.height or len(self.items) or 1))

    def action_turn(self, direction: int) -> None:
        if self.item is not None and self.item.turn is not None:
            request(self, self.item.turn, direction)


def _options(items: Sequence[Item], look: Look) -> list[Option]:
    labels = [look.spell(shortened(item.label, _LONGEST_LABEL) if item.note else item.label) for item in items]
    column = max((cell_len(label) + 2 for label, item in zip(labels, items, strict=True) if item.note), default=0)
    options = []
    for label, item in zip(labels, items, strict=True):
        if item.choose is None:
            options.append(Option(inked([(label, Ink.ACCENT)], look), disabled=True))
        else:
            padded = set_cell_size(label, column) if item.note else label
            options.append(Option(inked([(padded, item.ink), (item.note, item.note_ink)], look)))
    return options
