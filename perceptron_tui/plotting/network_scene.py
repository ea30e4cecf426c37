"""A network as a diagram in three columns: the inputs, the units in the middle, and the outputs."""

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.setup import Setup
from perceptron_tui.notation import counted, number
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.edges import EDGE_LEGEND, draw_edges
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.layer_scene import classes_that_fit
from perceptron_tui.plotting.network_labels import Node, diagram_of
from perceptron_tui.plotting.neuron_labels import Told, verdict
from perceptron_tui.plotting.palette import Ink

_WIDEST = 110
_MOST_INPUTS_DRAWN = 4
_MOST_UNITS_DRAWN = 8
_MOST_EDGES = 30
_ROOMY = 56
_USUAL_WIDTHS = 11, 14, 14
"""Enough for most numbers, so that the columns hold still."""


def draw_network(grid: Grid, learner: Dual | Network, step: AnyStep | None, told: Told) -> Caption:
    setup, diagram = learner.setup, diagram_of(learner, step, told, 4 if grid.width >= _ROOMY else 2)
    figure = grid.part(max((grid.width - _WIDEST) // 2, 0), 0, min(grid.width, _WIDEST), grid.height - 1)
    constants = [Node((f"{constant:+.0f}", Ink.MUTED)) for constant in setup.settings.as_written((), 1.0)]
    most_units = min(max((figure.height - len(constants)) // 2, 1), _MOST_UNITS_DRAWN)
    units = sorted(np.argsort(-diagram.sizes, kind="stable")[:most_units].tolist())
    worked = step if isinstance(step, ClassStep) and told >= Told.OUTPUT else None
    outputs = classes_that_fit(setup.neurons, max(figure.height // 2, 1), worked)
    inputs, first = _inputs(setup, step, constants, diagram.unit_weights[units])
    second = diagram.output_weights[outputs][:, [*units, *range(-len(constants), 0)]]
    columns = (
        inputs,
        [*(diagram.units[each] for each in units), *constants],
        [diagram.outputs[each] for each in outputs],
    )
    _draw_columns(figure, columns, (first, second), len(constants))
    grid.spans(1, grid.height - 1, verdict(setup, step, told))
    title = counted(len(diagram.units), diagram.noun)
    if len(units) < len(diagram.units):
        title = f"{len(units)} largest of {title}"
    return Caption(title + ", scaled units" * (setup.settings.scale != "none"), EDGE_LEGEND)


def _inputs(setup: Setup, step: AnyStep | None, constants: list[Node], weights: Floats) -> tuple[list[Node], Floats]:
    """Their nodes, and the weights of their edges. Too many share one node."""
    if setup.width > _MOST_INPUTS_DRAWN:
        return [Node((counted(setup.width, "input"), Ink.STRONG))], np.zeros((len(weights), 1))
    names = [f"x{i + 1}" if step is None else f"x{i + 1} = {number(step.x[i], 4)}" for i in range(setup.width)]
    nodes = [*(Node((name, Ink.STRONG)) for name in names), *constants]
    return nodes[: weights.shape[1]], weights


def _draw_columns(
    figure: Grid, columns: tuple[list[Node], ...], weights: tuple[Floats, Floats], constants: int
) -> None:
    """The constant input in the middle column needs one row only, which is the last."""
    inputs, middle, outputs = columns
    usual = _USUAL_WIDTHS if figure.width >= _ROOMY else (0, 0, 0)
    widths = [_width(figure, nodes, least) for nodes, least in zip(columns, usual, strict=True)]
    between = max((figure.width - sum(widths)) // 2, 1)
    lefts = [0, widths[0] + between, widths[0] + widths[1] + 2 * between]
    unit_rows, unit_gap = _spread(len(middle) - constants, figure.height - constants)
    input_rows, middle_rows = _spread(len(inputs), figure.height)[0], unit_rows + [figure.height - 1] * constants
    output_rows, output_gap = _spread(len(outputs), figure.height)
    for left, starts, ends, each in zip(
        lefts[1:], (input_rows, middle_rows), (unit_rows, output_rows), weights, strict=True
    ):
        gap = int(between > 6)
        area = figure.part(left - between + gap, 0, between - 2 * gap, figure.height)
        draw_edges(area, starts, ends, each if each.size <= _MOST_EDGES else np.zeros(each.shape))
    for node, row in zip(inputs, input_rows, strict=True):
        figure.right(row, *node.main, widths[0])
    for node, row in zip(middle, middle_rows, strict=True):
        _draw_node(figure.part(lefts[1], 0, widths[1], figure.height), row, node, unit_gap, leads_on=True)
    for node, row in zip(outputs, output_rows, strict=True):
        _draw_node(figure.part(lefts[2], 0, widths[2], figure.height), row, node, output_gap, leads_on=False)


def _width(figure: Grid, nodes: list[Node], least: int) -> int:
    return max([least, *(figure.measure(line[0]) for node in nodes for line in node if line)])


def _spread(count: int, height: int) -> tuple[list[int], int]:
    """The rows of that many nodes' main lines, and how many rows each node has."""
    gap = max(height // max(count, 1), 1)
    top = (height - gap * count) // 2 + (gap - 1) // 2
    return [top + gap * place for place in range(count)], gap


def _draw_node(column: Grid, row: int, node: Node, room: int, leads_on: bool) -> None:
    end = column.text(0, row, *node.main)
    if leads_on:
        column.text(end + 1, row, "─" * (column.width - end - 1), Ink.FAINT)
    if room == 2 and (second := node.below or node.above):
        column.text(0, row + 1, *second)
    for offset, line, least_room in ((-1, node.above, 3), (1, node.below, 3), (2, node.further, 4)):
        if line and room >= least_room:
            column.text(0, row + offset, *line)
