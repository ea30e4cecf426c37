"""The margins of a plot: tick labels and axis names."""

from typing import NamedTuple

from perceptron_tui.plotting.geometry import Axis, cell_of
from perceptron_tui.plotting.grid import Grid, Rect, Span
from perceptron_tui.plotting.palette import Ink

_LABEL_WIDTH = 5
_ROOMY_HEIGHT = 17


class Caption(NamedTuple):
    """What a scene wants written in its border."""

    title: str
    legend: list[list[Span]]
    """Entries in order of importance; those that do not fit are left out."""


def plot_area(grid: Grid, y: Axis | None) -> Rect:
    """What is left of the grid inside the margins."""
    labels = [] if y is None else [label for _, label in y.ticks(8)]
    left = min(max([_LABEL_WIDTH - 1, *map(len, labels)]) + 1, grid.width // 3) if labels else 1
    top, bottom = (1, 3) if grid.height >= _ROOMY_HEIGHT else (1, 1) if grid.height >= 6 else (0, 0)
    return Rect(left, top, max(grid.width - left, 1), max(grid.height - top - bottom, 1))


def draw_axes(grid: Grid, area: Rect, x: Axis, y: Axis | None, names: tuple[str, str]) -> None:
    below, is_roomy = area.y + area.height, grid.height >= _ROOMY_HEIGHT
    if y is not None:
        grid.part(area.x - 1, area.y, 1, area.height).fill("│", Ink.FAINT)
        for share, label in y.ticks(min(8, area.height // 2)):
            row = area.y + cell_of((0, share), 1, area.height)[1]
            grid.part(0, row, area.x - 1, 1).right(0, label, Ink.MUTED)
            grid.text(area.x - 1, row, "┤", Ink.FAINT)
    if is_roomy:
        grid.text(area.x - 1, below, ("─" if y is None else "└") + "─" * area.width, Ink.FAINT)
    free = 0
    for share, label in x.ticks(area.width // 7):
        column = area.x + cell_of((share, 0), area.width, 1)[0]
        if is_roomy:
            grid.text(column, below, "┬", Ink.FAINT)
        if free <= (start := column - len(label) // 2) <= grid.width - len(label):
            free = grid.text(start, below + is_roomy, label, Ink.MUTED) + 1
    if area.y:
        across = f"{names[0]} →"
        room = grid.width if is_roomy else max(grid.width - grid.measure(across) - 3, grid.width // 2)
        end = grid.text(0, 0, f"↑ {names[1]}" if y else "", Ink.MUTED, room)
        grid.part(0 if is_roomy else end + 2, below + 2 if is_roomy else 0, grid.width, 1).right(0, across, Ink.MUTED)
