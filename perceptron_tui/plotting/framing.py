"""The limits of the data plot: to one scale where that is right, and steady while points are edited."""

from perceptron_tui.plotting.axes import plot_area
from perceptron_tui.plotting.geometry import Axis, same_scale
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.projection import Projection


def shaped(projection: Projection, grid: Grid) -> tuple[Axis, Axis]:
    """Its axes, widened so that a circle looks round if they share units."""
    if not projection.shares_units:
        return projection.x, projection.y
    area = plot_area(grid, projection.y)
    return same_scale(projection.x, projection.y, area.width, area.height)


class SteadyLimits:
    """Keeps the limits from before the edits, or else the latest ones, unless a point lies beyond them."""

    def __init__(self, first: Projection) -> None:
        self._layout = _layout(first)
        self._first = self._latest = first.x, first.y

    def suits(self, projection: Projection) -> bool:
        return self._layout == _layout(projection) and not projection.follows_the_model

    def applied_to(self, projection: Projection, grid: Grid) -> Projection:
        held = (projection.with_axes(*limits) for limits in (self._first, self._latest))
        chosen = next((each for each in held if projection.fits_within(*shaped(each, grid))), projection)
        self._latest = chosen.x, chosen.y
        return chosen


def _layout(projection: Projection) -> object:
    return projection.kind, projection.across, projection.up
