"""The neuron as a diagram: inputs fanning into a sum and a threshold."""

from typing import NamedTuple

import numpy as np

from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.edges import EDGE_LEGEND
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.neuron_labels import Edge, Labels
from perceptron_tui.plotting.palette import Ink

_WIDEST = 110
_WIDTH_FOR_OUTPUT_BESIDE = 56
_MOST_ROWS_AN_EDGE = 11
_THICKEST_DOTS = 4
_LEAST_NAME = 8
_WIDTH_FOR_A_LIST = 30
# In ASCII an edge is drawn in one of these, from the thinnest to the thickest.
_STAND_INS = "-~=#"


class _Places(NamedTuple):
    """In cells. The sum is a circle, and the threshold a box of the same size."""

    rows: list[int]
    middle: int
    radius: int
    fan: int
    """The column at which the edges turn towards the sum."""
    circle: int
    box: int
    output: int | None
    """None in a narrow pane, where it goes under the box."""

    @property
    def half_width(self) -> int:
        return 2 * self.radius


def draw_neuron(grid: Grid, labels: Labels) -> Caption:
    figure = grid.part(max((grid.width - _WIDEST) // 2, 0) + 1, 0, min(grid.width - 2, _WIDEST), grid.height - 1)
    if not figure.codes.size:
        return Caption("neuron", [])
    edges = _largest(labels.edges, figure.height)
    gap = min(figure.height // len(edges), _MOST_ROWS_AN_EDGE)
    places = _arrange(figure, edges, gap, labels.output[0])
    largest = max(abs(edge.weight) for edge in edges) or 1.0
    # The heaviest go last, and so lie on top where the edges meet.
    for row, edge in sorted(zip(places.rows, edges, strict=True), key=lambda pair: abs(pair[1].weight)):
        _draw_edge(figure, places, row, edge.weight / largest, _THICKEST_DOTS if gap > 1 else 2)
    has_products = _width_with_products(figure, edges) <= places.fan
    for row, edge in zip(places.rows, edges, strict=True):
        _label_edge(figure.part(0, row, places.fan, min(gap, 2)), edge if has_products else edge._replace(product=""))
    _draw_body(figure, places, labels)
    grid.spans(1, grid.height - 1, labels.verdict)
    is_whole = len(edges) == len(labels.edges)
    title = "neuron" if is_whole else f"{len(edges)} largest of {len(labels.edges)} weights"
    legend = list(EDGE_LEGEND)
    if any(edge.change for edge in edges):
        legend.append([("→", Ink.CHANGED), (" updated", Ink.MUTED)])
    return Caption(title + labels.units, legend if labels.has_legend else [])


def _largest(edges: list[Edge], most: int) -> list[Edge]:
    """In their own order."""
    by_size = sorted(range(len(edges)), key=lambda index: -abs(edges[index].weight))
    return [edges[index] for index in sorted(by_size[:most])]


def _arrange(figure: Grid, edges: list[Edge], gap: int, output: str) -> _Places:
    top = max((figure.height - gap * (len(edges) - 1) - (gap > 1)) // 2 - (gap == 1), 0)
    rows = [top + gap * index for index in range(len(edges))]
    # With a row for each input, the names and weights need most of the width.
    spare = figure.width if gap > 1 else figure.width - _WIDTH_FOR_A_LIST
    radius = max(min(figure.height // 8, spare // 28, 4), 1)
    between = max(spare // 20, 2)
    output_at = figure.width - max(figure.measure(output), 6) if spare >= _WIDTH_FOR_OUTPUT_BESIDE else None
    box = (figure.width + 1 if output_at is None else output_at - between) - 2 * radius - 2
    circle = box - 4 * radius - between - 1
    inputs = max(figure.measure(edge.name + edge.value) for edge in edges)
    weights = max(figure.measure(edge.label + edge.change) for edge in edges)
    wanted = max(_width_with_products(figure, edges), weights + 2) if gap > 1 else inputs + weights + 5
    room = circle - 2 * radius
    fan = max(min(max(wanted, room // 2), room - max(figure.width // 7, 5)), 1)
    return _Places(rows, (rows[0] + rows[-1]) // 2, radius, fan, circle, box, output_at)


def _width_with_products(figure: Grid, edges: list[Edge]) -> int:
    """With a little of the edge on each side of them."""
    return max(figure.measure(edge.name + edge.value + edge.product) for edge in edges) + 6


def _draw_edge(figure: Grid, places: _Places, row: int, share: float, thickest: int) -> None:
    """`share` is the weight over the largest. A negative one is dashed, so its sign needs no colour."""
    area = figure.part(0, 0, places.circle, figure.height)
    if not area.codes.size:
        return
    thickness = max(round(abs(share) * thickest), 1)
    turn = strokes.in_dots(places.fan, row)
    is_dot = strokes.thick_line(area, strokes.in_dots(0, row), turn, thickness)
    is_dot |= strokes.thick_line(area, turn, strokes.in_dots(places.circle, places.middle), thickness)
    ink = Ink.POSITIVE if share > 0 else Ink.NEGATIVE if share < 0 else Ink.FAINT
    stand_in = _STAND_INS[thickness - 1] if share else "."
    strokes.stamp(area, strokes.packed_dots(is_dot), ink, stand_in, dashes=4 if share < 0 else 0)


def _label_edge(lead: Grid, edge: Edge) -> None:
    """With two rows the weight goes under the edge, and its product with the input on it."""
    is_one_row = lead.height == 1
    weight = f" {edge.label}{edge.change} "
    name_room = lead.width - lead.measure(weight) if is_one_row else lead.width
    # A name may be cut short, but a number may not.
    is_whole = lead.measure(edge.name + edge.value) < name_room
    end = lead.text(0, 0, f"{edge.name}{edge.value if is_whole else ''} ", Ink.STRONG, max(name_room, _LEAST_NAME))
    if is_one_row:
        x, y = max(end, name_room), 0
    else:
        x, y = max(min(end, lead.width - lead.measure(weight) + 1), 0), 1
        if edge.product:
            lead.right(0, f" {edge.product} ", Ink.MUTED, lead.width - 1)
    for text, ink in ((f" {edge.label}", Ink.TEXT), (edge.change, Ink.CHANGED), (" " * is_one_row, Ink.TEXT)):
        if x + lead.measure(text) > lead.width:
            break
        x = lead.text(x, y, text, ink)


def _draw_body(figure: Grid, places: _Places, labels: Labels) -> None:
    middle, radius, half = places.middle, places.radius, places.half_width
    _draw_arrow(figure, middle, places.circle + half + 1, places.box - half)
    _draw_circle(figure, places)
    figure.text(places.circle, middle, "+" if figure.look.is_ascii else labels.adder, Ink.STRONG)
    box = figure.part(places.box - half, middle - radius, 2 * half + 1, 2 * radius + 1)
    _draw_response(box.frame("", Ink.TEXT), labels.is_smooth)
    if places.output is None:
        figure.text(places.box, middle + radius + 2, "↓", Ink.MUTED)
        _write_centred(figure, places.box, middle + radius + 3, labels.output, places.circle)
    else:
        _draw_arrow(figure, middle, places.box + half + 1, places.output - 1)
        figure.text(places.output, middle, *labels.output)
    _write_centred(figure, places.circle, middle - radius - 1, (labels.total, Ink.STRONG), places.circle - half)
    _write_centred(figure, places.box, middle + radius + 1, (labels.test, Ink.STRONG), places.circle - half)


def _write_centred(figure: Grid, centre: int, row: int, words: Span, leftmost: int) -> None:
    width = figure.measure(words[0])
    figure.text(min(max(centre - width // 2, leftmost), figure.width - width), row, *words)


def _draw_arrow(figure: Grid, row: int, start: int, end: int) -> None:
    figure.text(start, row, "─" * (end - start - 1) + "▸", Ink.MUTED)


def _draw_circle(figure: Grid, places: _Places) -> None:
    centre, reach = strokes.in_dots(places.circle, places.middle), 4 * places.radius + 0.5
    y, x = np.ogrid[: 4 * figure.height, : 2 * figure.width]
    distances = np.hypot(x - centre[0], y - centre[1])
    figure.codes[strokes.packed_dots(distances < reach) != 0] = ord(" ")
    strokes.stamp(figure, strokes.packed_dots(np.abs(distances - reach) < 0.6), Ink.TEXT, "*")


def _draw_response(inside: Grid, is_smooth: bool) -> None:
    """The output against the sum: a step, or a sigmoid."""
    if inside.look.is_ascii:
        inside.centre(inside.height // 2, "_/'" if is_smooth else "_|'", Ink.ACCENT)
        return
    sums = np.linspace(-6, 6, 24) if is_smooth else np.array([-6, 0, 0, 6])
    outputs = 1 / (1 + np.exp(-sums)) if is_smooth else np.array([0, 0, 1, 1])
    curve = zip((0.5 + sums / 14).tolist(), (0.15 + 0.7 * outputs).tolist(), strict=True)
    strokes.draw_path(inside, list(curve), Ink.ACCENT)
