"""The arithmetic of a step in the dual form. K3 is the kernel's value for training row 3 and the sample."""

from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.inner import KernelRecord
from perceptron_tui.learning.record import Reason
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.notation import listing, number
from perceptron_tui.teaching.arithmetic import describe_outcome, equals_sign, side_of_zero, write_terms
from perceptron_tui.teaching.class_arithmetic import describe_winner, in_a_sentence, short_names


class DualWorking(NamedTuple):
    kernels: str
    sums: list[str]
    """One for each output."""
    decision: str


def work_out_dual(run: DualRun, step: AnyStep, digits: int = 6, most: int = 6) -> DualWorking:
    """Of more than `most` terms, the largest are written out."""
    inner = step.inner
    assert isinstance(inner, KernelRecord)
    weights, biases = np.atleast_2d(step.weights_before)[:, inner.rows], np.atleast_1d(step.bias_before).tolist()
    shown = largest_terms(weights, inner.outputs, most)
    totals = step.scores.tolist() if isinstance(step, ClassStep) else [step.sum]
    sums = [
        _sum(run, inner, shown, own, bias, total, digits)
        for own, bias, total in zip(weights, biases, totals, strict=True)
    ]
    if isinstance(step, ClassStep):
        sums = [f"{name}: {text}" for name, text in zip(short_names(run), sums, strict=True)]
    else:
        sums = [f"sum = {sums[0]}{side_of_zero(step.sum)}, so y = {step.y}"]
    kernels = "   ".join(_kernel(run, step, inner, place, digits) for place in shown)
    return DualWorking(kernels, sums, _decision(run, step, inner, digits))


def largest_terms(weights: Floats, values: Floats, most: int) -> list[int]:
    """Their places, in the order of the rows. `weights` has a row for each output."""
    return sorted(np.argsort(-np.abs(weights * values).max(axis=0, initial=0), kind="stable")[:most].tolist())


def _kernel(run: DualRun, step: AnyStep, inner: KernelRecord, place: int, digits: int) -> str:
    space, z, value = run.space, run.inputs.values[inner.rows[place]], float(inner.outputs[place])
    if space.gamma:
        argument = float(np.vdot(step.x - z, step.x - z))
        formula = f" = exp(-{number(space.gamma)}·{number(argument, digits)})"
    else:
        argument = float(f"{np.vdot(step.x, z):.14g}")
        formula = (
            "" if space.name == "linear" else f" = ({number(argument, digits)} + {number(space.coef0)})^{space.degree}"
        )
    name = f"K{run.dataset.train.numbers[inner.rows[place]]}"
    return f"{name}{formula} {equals_sign([argument, value], digits)} {number(value, digits)}"


def _sum(
    run: DualRun, inner: KernelRecord, shown: list[int], weights: Floats, bias: float, total: float, digits: int
) -> str:
    """First by name, and then in numbers."""
    places = [place for place in shown if weights[place]]
    left_out = int(np.count_nonzero(weights)) - len(places)
    text = write_terms(
        run.settings,
        weights[places].tolist(),
        inner.outputs[places].tolist(),
        bias,
        total,
        digits,
        len(places),
        left_out > 0,
    )
    if not places:
        return text
    named = [f"{number(weights[place], digits)}·K{run.dataset.train.numbers[inner.rows[place]]}" for place in places]
    rest = f" + {left_out:,} more" if left_out else ""
    constant = {"none": "", "threshold": " - θ"}.get(run.settings.bias, " + b")
    return f"{' + '.join(named).replace('+ -', '- ')}{rest}{constant} = {text}"


def _decision(run: DualRun, step: AnyStep, inner: KernelRecord, digits: int) -> str:
    count = f"row {step.row}'s count {inner.updates - 1} → {inner.updates}"
    if isinstance(step, ClassStep):
        if not step.updated:
            return f"{describe_winner(run, step)}, so no update"
        names = list(map(in_a_sentence, short_names(run)))
        moves = [
            f"{'+' * bool(step.factors[c] > 0)}{number(step.factors[c], digits)} for {names[c]}"
            for c in step.updated_classes
        ]
        return f"{describe_winner(run, step)}: {count}, and α{step.row} moves by {listing(moves, most=4)}"
    if not step.updated:
        return describe_outcome(run, step, digits)
    why = "mistake" if step.reason is Reason.MISTAKE else "right, but within the margin"
    old, new = (number(abs(weights[step.index]), digits) for weights in (step.weights_before, step.weights))
    text = f"{why}: {count}, so α{step.row} {old} → {new}"
    if run.settings.learns_bias:
        old, new = (number(run.settings.as_written((), bias)[0], digits) for bias in (step.bias_before, step.bias))
        text += f"   {run.settings.bias_symbol} {old} → {new}"
    return text
