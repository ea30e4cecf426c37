"""What the diagram of the neuron says: one step's numbers, as far as they may be told."""

from enum import IntEnum, auto
from typing import NamedTuple

from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.record import Step
from perceptron_tui.learning.setup import Setup
from perceptron_tui.notation import number, shortened
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink

_DIGITS = 4
_MOST_NUMBERED_INPUTS = 4


class Told(IntEnum):
    """How far a step is shown. A question about it must not show its own answer."""

    INPUTS = auto()
    OUTPUT = auto()
    UPDATE = auto()


class Edge(NamedTuple):
    name: str
    value: str
    weight: float
    label: str
    product: str
    change: str


class Labels(NamedTuple):
    units: str
    edges: list[Edge]
    adder: str
    total: str
    test: str
    is_smooth: bool
    output: Span
    verdict: list[Span]
    has_legend: bool = True


def in_symbols(line: Line, step: Step | None, told: Told = Told.UPDATE) -> Labels:
    settings = line.setup.settings
    worked = step if told >= Told.OUTPUT else None
    is_smooth = line.setup.rule.output is not None
    # Under the tie rule `mistake`, a sum of 0 gives whichever output is wrong.
    is_inclusive = settings.tie == "positive" or (worked is not None and worked.sum == 0 and worked.y > 0)
    test = "sigmoid" if is_smooth else f"{'≥' if is_inclusive else '>'} 0?"
    total, output = "sum = ?" if step else "sum", ("y = ?" if step else "y", Ink.STRONG)
    if worked is not None:
        total, output = f"sum = {number(worked.sum, _DIGITS)}", (f"y = {worked.y}", _class_ink(worked))
        test = f"{test} {'yes' if worked.y > 0 else 'no'}" if worked.o is None else f"o = {number(worked.o, _DIGITS)}"
    units = ", scaled units" if settings.scale != "none" else ""
    return Labels(units, _edges(line, step, told), "Σ", total, test, is_smooth, output, verdict(line.setup, step, told))


def in_words(line: Line, step: Step | None, told: Told = Told.UPDATE) -> Labels:
    """For someone who knows no symbol yet: the total of the inputs is held against a threshold."""
    weights, bias = (line.weights, line.bias) if step is None else (step.weights_before, step.bias_before)
    worked = step if told >= Told.OUTPUT else None
    edges = []
    for index, (name, weight) in enumerate(zip(line.setup.input_names, weights.tolist(), strict=True)):
        value = "" if step is None else f": {number(step.x[index], _DIGITS)}"
        product = "" if worked is None else f"gives {number(worked.x[index] * weight, _DIGITS)}"
        edges.append(Edge(name, value, weight, f"weight {number(weight, _DIGITS)}", product, ""))
    test = f"{'reaches' if line.setup.settings.tie == 'positive' else 'over'} {number(-bias, _DIGITS)}?"
    total, output = "total ?" if step else "total", ("?" if step else "answer", Ink.STRONG)
    if worked is not None:
        total = f"total {number(worked.sum - bias, _DIGITS)}"
        output = shortened(line.setup.dataset.about.class_names[worked.y > 0], 10), _class_ink(worked)
    return Labels("", edges, "+", total, test, False, output, [], has_legend=False)


def _edges(line: Line, step: Step | None, told: Told) -> list[Edge]:
    """The constant input comes last."""
    settings, width = line.setup.settings, line.setup.width
    before = after = line.written
    if step is not None:
        before = settings.as_written(step.weights_before.tolist(), step.bias_before)
    names = settings.weight_names(width)
    constants = settings.as_written((), 1.0)
    is_numbered = width <= _MOST_NUMBERED_INPUTS
    inputs = [f"x{index + 1}" for index in range(width)] if is_numbered else line.setup.input_names
    values = [*constants, *([None] * width if step is None else step.x.tolist())]
    edges = []
    for index, (value, weight) in enumerate(zip(values, before, strict=True)):
        if index < len(constants):
            name, shown = f"{value:+.0f}", ""
        else:
            name = shortened(inputs[index - len(constants)], 20)
            shown = "" if value is None else f" = {number(value, _DIGITS)}"
        product = (
            "" if value is None or step is None or told < Told.OUTPUT else f"gives {number(value * weight, _DIGITS)}"
        )
        change = f" → {number(after[index], _DIGITS)}" if told is Told.UPDATE and after[index] != weight else ""
        edges.append(Edge(name, shown, weight, f"{names[index]} = {number(weight, _DIGITS)}", product, change))
    return edges[len(constants) :] + edges[: len(constants)]


def verdict(setup: Setup, step: AnyStep | None, told: Told) -> list[Span]:
    if step is None:
        return [("Press n to send a sample through.", Ink.MUTED)]
    if told < Told.UPDATE:
        return []
    wanted = shortened(setup.dataset.about.class_names[step.target], 14) if setup.scheme else step.target
    judgement = (" ✗ a mistake", Ink.ALERT) if step.is_mistake else (" ✓ right", Ink.TEXT)
    return [(f"row {step.row} should give {wanted}:", Ink.MUTED), judgement]


def _class_ink(step: Step) -> Ink:
    return Ink.POSITIVE if step.y > 0 else Ink.NEGATIVE
