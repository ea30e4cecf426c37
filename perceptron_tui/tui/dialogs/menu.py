"""A list of choices in a box. Every dialog is one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from perceptron_tui.plotting.grid import Grid, Rect, Span
from perceptron_tui.plotting.palette import Ink, Paper
from perceptron_tui.tui.keys import hint_for_idle
from perceptron_tui.tui.panes.pane import WHEEL, Click, Scroll, footnote, vertical_move
from perceptron_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    note: str = ""
    detail: str = ""
    stays_open: bool = False


class Menu:
    width = 66
    is_tall = False
    """Whether to take the full height, so that the box holds still while its content changes."""
    keys = "↑↓ move   Enter choose   Esc close"

    def __init__(self, session: Session, title: str, items: Sequence[Item] = ()) -> None:
        self.session, self.title, self._items = session, title, items
        self.query: Prompt | None = None
        """Where there is one, typed characters go to it."""
        self.scroll = Scroll()
        self._box, self._list = Rect(0, 0, 0, 0), Rect(0, 0, 0, 0)

    def items(self) -> Sequence[Item]:
        return self._items

    def above(self, grid: Grid) -> list[Span]:
        """Lines over the list."""
        return []

    def below(self, grid: Grid, item: Item | None) -> list[Span]:
        """Lines under the list, about the highlighted item."""
        if not any(each.detail for each in self._items):
            return []
        lines = grid.wrap(item.detail if item else "")
        return [(line, Ink.MUTED) for line in (*lines, *[""] * (2 - len(lines)))]

    def draw(self, screen: Grid) -> None:
        items, width = self.items(), self.width if self.width + 8 <= screen.width else screen.width
        behind = screen.part(0, 0, screen.width, screen.height - 1)
        behind.inks[:], behind.papers[:] = Ink.FAINT, Paper.PLAIN
        self.scroll.move(0, len(items))
        measure = screen.part(0, 0, width - 4, screen.height)
        room = screen.height - 2 - (screen.height > 16) - (self.query is not None)
        least = min(len(items), 4)
        below = self.below(measure, items[self.scroll.index] if items else None)[: max(room - least - 1, 0)]
        above = self.above(measure)[: max(room - least - len(below) - 2, 0)]
        fixed = len(above) + bool(above) + len(below) + bool(below)
        rows = max(min(room - fixed, 26 if self.is_tall else len(items)), 1)
        height = min(rows + fixed + 2 + (self.query is not None), screen.height)
        self._box = Rect((screen.width - width) // 2, (screen.height - height) // 3, width, height)
        box = screen.part(*self._box)
        box.clear()
        inner = box.frame(self.title, Ink.ACCENT, is_heavy=True).part(1, 0, width - 4, height - 2)
        footnote(box, [[(self.keys, Ink.MUTED)]])
        y = 0
        if self.query is not None:
            x = inner.text(0, 0, self.query.label, Ink.ACCENT)
            self.query.draw(inner.part(x, 0, inner.width, 1))
            y = 1
        y = _write(inner, y, above + [("─" * inner.width, Ink.FAINT)] * bool(above))
        self._list = Rect(self._box.x, self._box.y + 1 + y, width, rows)
        for row, index in enumerate(self.scroll.window(len(items), rows), y):
            self._draw_item(inner.part(0, row, inner.width, 1), items[index], index == self.scroll.index)
        self.scroll.mark_hidden(box, len(items), y + 1)
        _write(inner, y + rows, [("─" * inner.width, Ink.FAINT)] * bool(below) + below)

    def _draw_item(self, row: Grid, item: Item, is_cursor: bool) -> None:
        ink = Ink.SELECTED if is_cursor else Ink.TEXT if item.choose else Ink.ACCENT
        row.fill(" ", ink)
        note = item.note[: row.width // 2]
        row.text(0, 0, item.label, ink, row.width - row.measure(note) - bool(note))
        row.right(0, note, ink if is_cursor else Ink.MUTED)

    def close(self) -> None:
        if self.session.dialog is self:
            self.session.dialog = None

    def press(self, key: str) -> None:
        is_text = self.query is not None and (len(key) == 1 or key == "space")
        if not is_text and (move := vertical_move(key, self.scroll.rows)):
            self.scroll.move(move, len(self.items()))
        elif key == "escape" or (key in ("q", "?") and not is_text):
            self.close()
        elif key == "enter" or (key == "space" and not is_text):
            self._choose()
        elif self.query is not None:
            self.query.press(key)
            self.scroll.index = 0
        elif hint := hint_for_idle(key):
            self.session.say(f"{hint} Esc closes this box.")

    def _choose(self) -> None:
        items = self.items()
        self.scroll.move(0, len(items))
        if items and (item := items[self.scroll.index]).choose:
            if not item.stays_open:
                self.close()
            item.choose()

    def click(self, click: Click) -> None:
        count = len(self.items())
        self.scroll.move(WHEEL.get(click.kind, 0), count)
        if click.kind != "press":
            return
        if not self._box.contains(click.x, click.y):
            self.close()
        elif self._list.contains(click.x, click.y) and (index := self.scroll.top + click.y - self._list.y) < count:
            self.scroll.index = index
            self._choose()


def _write(grid: Grid, y: int, lines: Sequence[Span]) -> int:
    for row, (text, ink) in enumerate(lines, y):
        grid.text(0, row, text, ink)
    return y + len(lines)


class Question(Menu):
    keys = "y yes   n no   ↑↓ and Enter"

    def press(self, key: str) -> None:
        if key in ("y", "n"):
            self.scroll.index, key = int(key == "y"), "enter"
        super().press(key)


def confirm(session: Session, question: str, yes: str, action: Callable[[], object]) -> None:
    """The safe answer is the one under the cursor."""
    session.show_dialog(Question(session, question, [Item("No, go back", lambda: None), Item(yes, action)]))
