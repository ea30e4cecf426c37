"""Remembers what the terminal shows, so that it is not sent again.

Textual repaints a row from its widget's left edge, and the whole screen when the focus moves.
"""

import re
from collections import defaultdict

from rich.cells import cached_cell_len

_MOVE = r"\x1b\[(\d+);(\d+)H"
_STYLED = r"\x1b\[[\d;]+m([^\x1b\n]*)\x1b\[0m"
_PIECE = re.compile(rf"{_MOVE}|{_STYLED}|([^\x1b\n]+)|\n")
_OTHER_ESCAPE = re.compile(r"\x1b(?!\[[\d;]+[Hm])")


class Shadow:
    def __init__(self) -> None:
        self._rows: defaultdict[int, list[tuple[int, str] | None]] = defaultdict(list)
        """For each cell, the column and the styled text of the piece that covers it."""

    def forget(self) -> None:
        self._rows.clear()

    def thin(self, output: str) -> str:
        """Without the pieces that are already there. Output that is not plain painting passes as it is."""
        if not re.match(_MOVE, output) or _OTHER_ESCAPE.search(output):
            return output
        kept: list[str] = []
        row, column, is_cursor_there = 1, 1, False
        for found in _PIECE.finditer(output):
            if found[1]:
                row, column, is_cursor_there = int(found[1]), int(found[2]), False
            elif text := found[3] or found[4]:
                width = cached_cell_len(text)
                is_new = self._cover(row, column, width, found[0])
                if is_new:
                    kept.append(found[0] if is_cursor_there else f"\x1b[{row};{column}H{found[0]}")
                column, is_cursor_there = column + width, is_new
        # Textual ends with a move to where the text cursor belongs.
        return "".join(kept) + f"\x1b[{row};{column}H" if kept else ""

    def _cover(self, row: int, column: int, width: int, piece: str) -> bool:
        """Says whether that changes anything."""
        cells, end = self._rows[row], column + width
        cells += [None] * (end - len(cells))
        covering: list[tuple[int, str] | None] = [(column, piece)] * width
        if cells[column:end] == covering:
            return False
        cells[column:end] = covering
        return True
