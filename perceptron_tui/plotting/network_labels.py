"""What the diagram of a network says. A kernel is drawn as one too: a unit for each row that has a weight."""

from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.inner import HiddenRecord, KernelRecord
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.working import output_deltas
from perceptron_tui.notation import number
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.neuron_labels import Told
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.symbols import class_titles


class Node(NamedTuple):
    """Its lines, of which `main` is the last to go."""

    main: Span
    above: Span | None = None
    below: Span | None = None
    further: Span | None = None


class Diagram(NamedTuple):
    noun: str
    """For the nodes in the middle."""
    units: list[Node]
    unit_weights: Floats
    """Units × inputs, and then the constant input if there is one."""
    outputs: list[Node]
    output_weights: Floats
    """Outputs × units, and then the constant input."""
    sizes: Floats
    """How much each unit matters, for when not all fit."""


def diagram_of(learner: Dual | Network, step: AnyStep | None, told: Told, digits: int) -> Diagram:
    """The learner's own weights are drawn when there is no step."""
    setup = learner.setup
    weights, biases = _output_weights(learner, step)
    worked = step if told >= Told.OUTPUT else None
    if isinstance(learner, Dual):
        rows = np.flatnonzero(weights.any(axis=0))
        weights, noun = weights.take(rows, axis=1), "kernel term"
        units = _terms(setup, rows.tolist(), weights, worked, digits)
        unit_weights: Floats = np.zeros((len(rows), setup.width))
    else:
        hidden = step.inner.before if step and isinstance(step.inner, HiddenRecord) else learner.hidden
        units, noun = _hidden_units(len(hidden.biases), worked, told, digits), "hidden unit"
        unit_weights = _with_constant(setup, hidden.weights, hidden.biases)
    terms = weights if worked is None or worked.inner is None else weights * worked.inner.outputs
    outputs, sizes = _outputs(setup, worked, told, digits), np.abs(terms).max(axis=0)
    return Diagram(noun, units, unit_weights, outputs, _with_constant(setup, weights, biases), sizes)


def _output_weights(learner: Dual | Network, step: AnyStep | None) -> tuple[Floats, Floats]:
    if step is not None:
        return np.atleast_2d(step.weights_before), np.atleast_1d(step.bias_before)
    return np.array([line.weights for line in learner.lines]), np.array([line.bias for line in learner.lines])


def _with_constant(setup: Setup, weights: Floats, biases: Floats) -> Floats:
    return np.hstack([weights, np.array([setup.settings.as_written((), bias) for bias in biases.tolist()])])


def _stated(name: str, value: float, ink: Ink, digits: int) -> Span:
    return f"{name} = {number(value, digits)}", ink


def _terms(setup: Setup, rows: list[int], weights: Floats, step: AnyStep | None, digits: int) -> list[Node]:
    nodes = []
    for place, row in enumerate(setup.dataset.train.numbers[rows].tolist()):
        main = f"K{row}", Ink.STRONG
        if step and isinstance(step.inner, KernelRecord):
            main = _stated(main[0], step.inner.outputs[place], Ink.STRONG, digits)
        nodes.append(Node(main, below=None if setup.scheme else _stated("α·d", weights[0, place], Ink.MUTED, digits)))
    return nodes


def _hidden_units(count: int, step: AnyStep | None, told: Told, digits: int) -> list[Node]:
    if step is None or not isinstance(inner := step.inner, HiddenRecord):
        return [Node((f"h{unit + 1}", Ink.STRONG)) for unit in range(count)]
    deltas = inner.deltas if told is Told.UPDATE else None
    return [
        Node(
            _stated(f"h{unit + 1}", inner.outputs[unit], Ink.STRONG, digits),
            _stated("sum", inner.sums[unit], Ink.MUTED, digits),
            None if deltas is None else _stated(f"δ{unit + 1}", deltas[unit], Ink.CHANGED, digits),
        )
        for unit in range(count)
    ]


def _outputs(setup: Setup, step: AnyStep | None, told: Told, digits: int) -> list[Node]:
    titles = class_titles(setup.dataset.about, 12)
    if step is None:
        return [Node(title) for title in (titles if setup.scheme else [("output", Ink.STRONG)])]
    deltas: list[Span | None] = [None] * setup.neurons
    if told is Told.UPDATE and setup.settings.backpropagates:
        deltas = [_stated("δ", delta, Ink.CHANGED, digits) for delta in output_deltas(step).tolist()]
    if isinstance(step, ClassStep):
        return [
            Node(
                (f"{title}{' ★' * (each == step.y)}", ink),
                _stated("sum", step.scores[each], Ink.MUTED, digits),
                deltas[each],
            )
            for each, (title, ink) in enumerate(titles)
        ]
    total, y = _stated("sum", step.sum, Ink.MUTED, digits), (f"y = {step.y}", titles[step.y > 0][1])
    return [Node(y, total) if step.o is None else Node(_stated("o", step.o, Ink.STRONG, digits), total, deltas[0], y)]
