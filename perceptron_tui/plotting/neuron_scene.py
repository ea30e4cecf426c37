"""The neuron as a diagram, with one step's numbers flowing through it."""

import numpy as np

from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.record import Step
from perceptron_tui.notation import number
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink

_OUTPUT_ROWS = 5
_DIGITS = 4


def draw_neuron(grid: Grid, line: Line, step: Step | None) -> Caption:
    settings = line.setup.settings
    names = settings.weight_names(line.setup.width)
    after = line.written
    before = after if step is None else settings.as_written(step.weights_before.tolist(), step.bias_before)
    room = grid.height - _OUTPUT_ROWS - 1
    if len(names) <= room and len(names) <= 9:
        gap = 2 if 2 * len(names) <= room else 1
        top = max((room - gap * len(names)) // 2, 0)
        figure = grid.part(max((grid.width - 48) // 2, 0), top, min(grid.width, 48), grid.height - top)
        bottom = _draw_wires(figure, line, step, before, gap)
        _draw_output(figure.part(0, bottom, figure.width, _OUTPUT_ROWS), line, step)
    else:
        _draw_bars(grid.part(0, 0, grid.width, grid.height - _OUTPUT_ROWS + 1), line, before)
        _draw_output(grid.part(0, grid.height - _OUTPUT_ROWS + 1, grid.width, _OUTPUT_ROWS), line, step)
    scaled = ", scaled units" * (settings.scale != "none")
    return Caption(f"neuron{scaled}", [[("→", Ink.CHANGED), (" changed by this step", Ink.MUTED)]])


def _draw_wires(grid: Grid, line: Line, step: Step | None, before: list[float], gap: int) -> int:
    """A row for each input, the constant one last. Returns the row after them."""
    settings, after = line.setup.settings, line.written
    names = settings.weight_names(line.setup.width)
    has_bias = settings.bias != "none"
    constant = -1.0 if settings.bias == "threshold" else 1.0
    order = [*range(has_bias, len(names)), *[0] * has_bias]
    weight_at, bus = min(grid.width * 3 // 10, 14), grid.width - 2
    for title, x in (("input", 0), ("× weight", weight_at + 1), ("= product", bus - 9)):
        grid.text(x, 0, title, Ink.MUTED)
    for place, index in enumerate(order):
        y = 1 + place * gap
        is_constant = has_bias and index == 0
        value = constant if is_constant else None if step is None else float(step.x[index - has_bias])
        shown = f"x{index + 1 - has_bias}" + ("" if value is None else f" = {number(value, _DIGITS)}")
        grid.text(0, y, "─" * bus + ("╮" if place == 0 else "┤"), Ink.FAINT)
        grid.text(0, y, f"{constant:+.0f} " if is_constant else f"{shown} ", Ink.TEXT, weight_at)
        end = grid.text(weight_at, y, f" {names[index]} = {number(before[index], _DIGITS)} ", Ink.STRONG)
        if gap > 1:
            grid.text(bus, y + 1, "│", Ink.FAINT)
        if after[index] != before[index]:
            x, row = (weight_at + len(names[index]) + 2, y + 1) if gap > 1 else (end, y)
            end = max(end, grid.text(x, row, f"→ {number(after[index], _DIGITS)} ", Ink.CHANGED) * (row == y))
        product = "" if value is None else f" {number(value * before[index], _DIGITS)} "
        if end + len(product) < bus:
            grid.right(y, product, Ink.TEXT, bus - 1)
    bottom = 1 + gap * len(order)
    grid.text(2, bottom, "╭" + "─" * (bus - 3) + "╯", Ink.FAINT)
    return bottom + 1


def _draw_output(grid: Grid, line: Line, step: Step | None) -> None:
    settings = line.setup.settings
    # Under the tie rule `mistake`, a sum of 0 gives whichever output is wrong.
    is_inclusive = settings.tie == "positive" or (step is not None and step.sum == 0 and step.y > 0)
    test = f"{'≥' if is_inclusive else '>'} 0?"
    if step is None:
        boxes, output = ("sum", test), "y"
    else:
        boxes = f"sum = {number(step.sum, _DIGITS)}", f"{test} {'yes' if step.y > 0 else 'no'}"
        output = f"y = {step.y}"
    if line.setup.rule.output:
        boxes = boxes[0], "sigmoid" if step is None or step.o is None else f"o = {number(step.o, _DIGITS)}"
    x = 0
    for text in boxes:
        width = grid.measure(text) + 4
        grid.part(x, 0, width, 3).frame("", Ink.MUTED).text(1, 0, text, Ink.STRONG)
        x = grid.text(x + width, 1, "─▸", Ink.MUTED)
    if step is None:
        grid.text(x + 1, 1, output, Ink.STRONG)
        grid.text(0, 3, "Press n to send a sample through.", Ink.MUTED)
        return
    grid.text(x + 1, 1, output, Ink.POSITIVE if step.y > 0 else Ink.NEGATIVE)
    verdict = (" ✗ a mistake", Ink.ALERT) if step.is_mistake else (" ✓ right", Ink.TEXT)
    grid.spans(0, 3, [(f"row {step.row} should give {step.target}:", Ink.MUTED), verdict])


def _draw_bars(grid: Grid, line: Line, before: list[float]) -> None:
    """One bar a weight, in two columns if that helps; if they still do not fit, the largest."""
    settings, weights = line.setup.settings, np.array(line.written)
    names = [settings.bias_symbol] * (settings.bias != "none") + line.setup.input_names
    rows = max(grid.height - 1, 1)
    columns = 2 if len(names) > rows and grid.width >= 80 else 1
    shown = np.sort(np.argsort(-np.abs(weights), kind="stable")[: rows * columns])
    grid.text(
        0,
        0,
        "weights" if len(shown) == len(names) else f"the {len(shown)} largest of {len(names)} weights",
        Ink.MUTED,
    )
    largest, width = float(np.abs(weights).max()) or 1.0, grid.width // columns
    name_width = min(width * 2 // 5, max(grid.measure(names[i]) for i in shown))
    half = max((width - name_width - 14) // 2, 1)
    for place, index in enumerate(shown.tolist()):
        row = grid.part(place // rows * width, 1 + place % rows, width - 1, 1)
        row.text(0, 0, names[index], Ink.TEXT, name_width)
        middle, length = name_width + 1 + half, round(half * abs(weights[index]) / largest)
        row.text(middle, 0, "│", Ink.FAINT)
        is_positive = weights[index] > 0
        row.text(
            middle + 1 if is_positive else middle - length,
            0,
            "█" * length,
            Ink.POSITIVE if is_positive else Ink.NEGATIVE,
        )
        has_changed = weights[index] != before[index]
        row.right(0, "→ " * bool(has_changed) + number(weights[index], 3), Ink.CHANGED if has_changed else Ink.MUTED)
