"""The margins of a plot: tick labels and axis names."""

from typing import NamedTuple

from rich.cells import cell_len

from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.geometry import Axis
from perceptron_tui.plotting.grid import Grid, Rect, Span
from perceptron_tui.plotting.palette import Ink

_LEAST_LABEL_WIDTH = 4
_LEAST_WIDTH, _LEAST_HEIGHT = 16, 7


class Caption(NamedTuple):
    """What a scene wants written in its border."""

    title: str
    legend: list[list[Span]]
    """Entries in order of importance; those that do not fit are left out."""


def plot_area(grid: Grid, y: Axis | None) -> Rect:
    """What is left of the grid inside the margins. A very small one gets none."""
    if grid.width < _LEAST_WIDTH or grid.height < _LEAST_HEIGHT:
        return Rect(0, 0, max(grid.width, 1), max(grid.height, 1))
    height, left = grid.height - 3, 0
    if y is not None:
        widths = [grid.measure(label) for _, label in _ticks_upwards(y, height)]
        left = min(max([_LEAST_LABEL_WIDTH, *widths]) + 1, grid.width // 2)
    return Rect(left, 1, grid.width - left, height)


def _ticks_upwards(y: Axis, height: int) -> list[tuple[float, str]]:
    return y.ticks(min(8, height // 2))


def _ticks_across(x: Axis, width: int) -> list[tuple[float, str]]:
    """Fewer where the labels are long, so that each stays under its own tick."""
    longest = max((len(label) for _, label in x.ticks(width // 6)), default=0)
    return x.ticks(width // max(longest + 2, 6))


def draw_axes(grid: Grid, area: Rect, x: Axis, y: Axis | None, names: tuple[str, str]) -> None:
    if not area.y:
        return
    spell = grid.look.spell
    across = tuple((_middle_of_cell(share, area.width), spell(label)) for share, label in _ticks_across(x, area.width))
    up: strokes.Ticks = ()
    if y is not None:
        # plotext sizes the margin by its labels, so they are all given the width that was set aside.
        ticks = _ticks_upwards(y, area.height) or [(0.0, "")]
        up = tuple(
            (_middle_of_cell(share, area.height), _flush_right(spell(label), area.x - 1)) for share, label in ticks
        )
    for row, line in enumerate(strokes.axis_lines(across, up, grid.width, area.height + 2), area.y):
        grid.text(0, row, line.rstrip(), Ink.MUTED)
    lines = grid.part(max(area.x - 1, 0), area.y, grid.width, area.height + 1)
    lines.inks[:] = Ink.FAINT
    grid.text(0, 0, f"↑ {names[1]}" if y else "", Ink.MUTED)
    grid.part(area.x + 2, area.y + area.height, grid.width, 1).right(0, f" {names[0]} →", Ink.MUTED)


def _middle_of_cell(share: float, cells: int) -> float:
    """On the edge between two cells, plotext could round the other way than the points do."""
    return (min(int(share * cells), cells - 1) + 0.5) / cells


def _flush_right(label: str, width: int) -> str:
    """A label that does not fit is left out, since a part of a number would mislead."""
    room = width - cell_len(label)
    return " " * room + label if room >= 0 else " " * width
