"""A neuron for each class as a diagram: the inputs fan out to a score for each, and the top one wins."""

import numpy as np

from perceptron_tui.learning.class_record import ClassStep
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.notation import counted, number, vector
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.edges import EDGE_LEGEND, draw_edges
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.neuron_labels import Told, verdict
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.symbols import class_titles

_DIGITS = 4
_MOST_EDGES = 20
_MOST_ROWS_A_CLASS = 7
_WIDEST = 110
_LEAST_BAR = 8


def draw_layer(grid: Grid, layer: Layer, step: ClassStep | None, told: Told) -> Caption:
    """`layer` holds the weights that are drawn when there is no step."""
    figure = grid.part(max((grid.width - _WIDEST) // 2, 0) + 1, 0, min(grid.width - 2, _WIDEST), grid.height - 1)
    if not figure.codes.size:
        return Caption("neurons", [])
    before, worked = step.before if step else layer, step if told >= Told.OUTPUT else None
    assert isinstance(before, Layer)
    classes = classes_that_fit(layer.setup.neurons, figure.height, worked)
    gap = min(figure.height // len(classes), _MOST_ROWS_A_CLASS)
    top = (figure.height - gap * (len(classes) - 1) - min(gap, 3)) // 2
    rows = {each: top + gap * place for place, each in enumerate(classes)}
    has_edges = (layer.setup.width + 1) * len(classes) <= _MOST_EDGES and gap > 1
    left = _draw_fan(figure, before, step, rows, has_edges)
    for each, row in rows.items():
        _draw_class(figure.part(left, row, figure.width - left, min(gap, 3)), before, worked, each, told)
    grid.spans(1, grid.height - 1, verdict(layer.setup, step, told))
    legend: list[list[Span]] = [[("★", Ink.BEST), (" top score", Ink.MUTED)]]
    if has_edges:
        legend += EDGE_LEGEND
    title = "a neuron a class" if len(classes) == layer.setup.neurons else f"{len(classes)} of the neurons"
    return Caption(title + ", scaled units" * (layer.setup.settings.scale != "none"), legend)


def classes_that_fit(count: int, most: int, step: ClassStep | None) -> list[int]:
    """In their own order. The true class and those with the best scores are the last to go."""
    if step is None:
        return list(range(min(count, most)))
    return sorted(sorted(range(count), key=lambda each: (each != step.target, -step.scores[each]))[:most])


def _draw_fan(figure: Grid, layer: Layer, step: ClassStep | None, rows: dict[int, int], has_edges: bool) -> int:
    """The inputs and their edges, or one edge a class for all of them. Returns the column where the edges end."""
    settings, width = layer.setup.settings, layer.setup.width
    labels = ["x", counted(width, "input")]
    if has_edges:
        labels = [f"x{i + 1}" if step is None else f"x{i + 1} = {number(step.x[i], _DIGITS)}" for i in range(width)]
        labels += [f"{constant:+.0f}" for constant in settings.as_written((), 1.0)]
    start = max(10, *map(figure.measure, labels)) if has_edges else figure.measure(labels[1])
    end = min(start + max(figure.width // 4 - 3, 5), figure.width)
    first, last = min(rows.values()), max(rows.values())
    area = figure.part(start + 1, 0, end - start - 1, figure.height)
    if has_edges:
        spread = max(last - first, len(labels) - 1)
        places = np.linspace(first, first + spread, len(labels)).round().astype(int).tolist()
        weights = np.array([[*line.weights, *settings.as_written((), line.bias)] for line in layer.lines])
        draw_edges(area, places, list(rows.values()), weights[list(rows)])
    else:
        places = [(first + last) // 2, (first + last) // 2 + 1]
        draw_edges(area, places[:1], list(rows.values()), np.zeros((len(rows), 1)))
    for label, row in zip(labels, places, strict=True):
        figure.right(row, label, Ink.STRONG, start)
    return end


def _draw_class(place: Grid, before: Layer, step: ClassStep | None, each: int, told: Told) -> None:
    """Its name and score; under them its weights, and what they became."""
    titles = class_titles(before.setup.dataset.about, 12)
    place.spans(0, 0, [("(+) " if place.look.is_ascii else "(Σ) ", Ink.TEXT), titles[each]])
    is_updated = step is not None and told is Told.UPDATE and bool(step.factors[each])
    if step is not None:
        start = 5 + max(place.measure(title) for title, _ in titles)
        factor = float(step.factors[each])
        change = f" {'+' if factor > 0 else '-'}{number(abs(factor), 2)}·x" if is_updated and place.height < 3 else ""
        _draw_score(place.part(start, 0, place.width - start, 1), step, each, change)
    place.text(4, 1, _weights_that_fit(place, before, each, ""), Ink.MUTED)
    if step is not None and is_updated and step.has_moved and isinstance(step.after, Layer):
        place.text(2, 2, _weights_that_fit(place, step.after, each, "→ "), Ink.CHANGED)


def _weights_that_fit(place: Grid, layer: Layer, each: int, opening: str) -> str:
    settings, line = layer.setup.settings, layer.lines[each]
    for digits, most in ((4, 6), (3, 4), (3, 2), (2, 1)):
        bias = "".join(f" {settings.bias_symbol} {number(b, digits)}" for b in settings.as_written((), line.bias))
        text = f"w {vector(line.weights, digits, most)}{bias}"
        if place.measure(text) <= place.width - 4:
            return opening + text
    return ""


def _draw_score(place: Grid, step: ClassStep, each: int, change: str) -> None:
    """The number, and a bar that grows from the lowest score."""
    texts = [number(score, _DIGITS) for score in step.scores.tolist()]
    is_winner, size = each == step.y, max(map(len, texts))
    ink = Ink.BEST if is_winner else Ink.TEXT
    x = place.spans(0, 0, [(texts[each].rjust(size), ink), (" ★ " if is_winner else "   ", ink)])
    room, heights = place.width - x - 9, np.nan_to_num(step.scores - step.scores.min())
    if room >= _LEAST_BAR:
        place.text(
            x, 0, "█" * (1 + int((room - 1) * (heights[each] / (heights.max() or 1)))), ink if is_winner else Ink.FAINT
        )
        x += room
    if x + place.measure(change) <= place.width + 1:
        place.text(x - 1, 0, change, Ink.CHANGED)
