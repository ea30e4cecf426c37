"""The arithmetic of a step with a hidden layer: the forward pass, each delta, and each new weight."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.inner import HiddenRecord
from perceptron_tui.learning.runs.network import NetworkRun
from perceptron_tui.learning.working import output_deltas
from perceptron_tui.notation import number, vector
from perceptron_tui.teaching.arithmetic import bracketed, describe_move, equals_sign, over_h, work_out, write_terms
from perceptron_tui.teaching.class_arithmetic import describe_winner, work_out_classes


class NetworkWorking(NamedTuple):
    units: list[str]
    """This and `deltas` have an entry for each hidden unit that was asked about."""
    outputs: list[str]
    decision: list[str]
    """Under backpropagation, the outputs' deltas."""
    deltas: list[str]
    moves: list[str]


def work_out_network(
    run: NetworkRun, step: AnyStep, digits: int = 6, most: int = 6, most_units: int = 64
) -> NetworkWorking:
    inner = step.inner
    assert isinstance(inner, HiddenRecord)
    shown = range(min(run.hidden_count, most_units))
    units = [_unit(run, step, inner, unit, digits, most) for unit in shown]
    outputs, decision, moves = _outputs(run, replace(step, x=inner.outputs, inner=None), digits, max(most, len(shown)))
    if inner.deltas is None or not step.updated:
        return NetworkWorking(units, outputs, decision, [], moves)
    deltas = [_hidden_delta(run, step, inner, unit, digits, most) for unit in shown]
    moves += [_hidden_move(run, step, inner, unit, digits, most) for unit in shown]
    return NetworkWorking(units, outputs, [describe_deltas(run, step, digits, most)], deltas, moves)


def _unit(run: NetworkRun, step: AnyStep, inner: HiddenRecord, unit: int, digits: int, most: int) -> str:
    line, total, h = inner.before.lines[unit], float(inner.sums[unit]), float(inner.outputs[unit])
    terms = write_terms(run.settings, line.weights.tolist(), step.x.tolist(), line.bias, total, digits, most)
    return f"h{unit + 1}: {terms}, so h{unit + 1} {equals_sign([h], digits)} {number(h, digits)}"


def _outputs(run: NetworkRun, step: AnyStep, digits: int, most: int) -> tuple[list[str], list[str], list[str]]:
    """Their sums, what follows from those, and their moves. `step` has the hidden outputs for its sample."""
    if not isinstance(step, ClassStep):
        one = work_out(run.head, step, digits, most)
        return [one.sum], [over_h(one.decision)], [f"output: {one.weights}"]
    several = work_out_classes(run.head, step, digits, most)
    sums = [f"{name}: {text}" for name, text in zip(several.names, several.sums, strict=True)]
    moves = [f"{name}: {over_h(text)}" for name, text in zip(several.names, several.moves, strict=True) if text]
    return sums, [over_h(several.decision)], moves


def delta_formula(run: NetworkRun) -> str:
    """The rule's update without the rate and the inputs."""
    return run.wording.formula.removeprefix("η").removesuffix("x").strip("·")


def describe_deltas(run: NetworkRun, step: AnyStep, digits: int, most: int) -> str:
    deltas, formula = output_deltas(step), delta_formula(run)
    if isinstance(step, ClassStep):
        how = f" = {formula}" if run.joint or not run.competes else ""
        return f"{describe_winner(run, step)}; the outputs' δ{how} ≈ {vector(deltas, digits, max(most, 4))}"
    numbers = run.wording.numbers.removeprefix("{rate}·").format(target=step.target, o=number(step.o or 0, digits))
    if formula.count("(") == 1 and formula.endswith(")"):
        formula, numbers = formula[1:-1], numbers[1:-1]
    return f"δ = {formula} = {numbers} ≈ {number(deltas[0], digits)}"


def _hidden_delta(run: NetworkRun, step: AnyStep, inner: HiddenRecord, unit: int, digits: int, most: int) -> str:
    assert inner.before.activation is not None and inner.deltas is not None
    h, total = bracketed(inner.outputs[unit], digits), number(inner.sums[unit], digits)
    slope = inner.before.activation.slope_formula.format(h=h, sum=total)
    pairs = zip(np.atleast_2d(step.weights_before)[:, unit].tolist(), output_deltas(step).tolist(), strict=True)
    terms = [f"{bracketed(weight, digits)}·{bracketed(delta, digits)}" for weight, delta in pairs]
    blame = terms[0] if len(terms) == 1 else f"({' + '.join(terms[:most])}{' + …' * (len(terms) > most)})"
    return f"δ{unit + 1} = {slope}·{blame} ≈ {number(inner.deltas[unit], digits)}"


def _hidden_move(run: NetworkRun, step: AnyStep, inner: HiddenRecord, unit: int, digits: int, most: int) -> str:
    assert inner.deltas is not None
    old, new = inner.before.lines[unit], inner.after.lines[unit]
    move = describe_move(run.settings, (old.weights, new.weights), (old.bias, new.bias), digits, most)
    return f"h{unit + 1}: add η·δ{unit + 1}·x ≈ {number(step.rate * inner.deltas[unit], digits)}·x: {move}"
