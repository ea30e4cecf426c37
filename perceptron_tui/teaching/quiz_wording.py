"""What the quiz tells the learner: the numbers that it takes to answer, and the task."""

import numpy as np

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import ClassStep
from perceptron_tui.learning.inner import KernelRecord
from perceptron_tui.learning.names import symbol_of, unit_names
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.network import BackpropagationRun
from perceptron_tui.learning.working import output_deltas
from perceptron_tui.notation import number, plain, vector
from perceptron_tui.teaching.answers import is_working
from perceptron_tui.teaching.arithmetic import describe_sample, sum_formula, symbol_meanings, update_rule, update_timing
from perceptron_tui.teaching.class_arithmetic import list_scores, short_names, weight_lines
from perceptron_tui.teaching.diagnosis import tie_winner
from perceptron_tui.teaching.network_arithmetic import delta_formula
from perceptron_tui.teaching.quiz import MOST_INPUTS_SHOWN, Question


def _spelled(symbol: str) -> str:
    return symbol.replace("alpha", "α").replace("delta", "δ")


def prompt_label(names: list[str]) -> str:
    symbols, owners = list(map(symbol_of, names)), {name.partition("_")[2] for name in names}
    if len(owners) > 1:
        return "sums =" if symbols[0] == "sum" else f"{', '.join(f'δ{unit + 1}' for unit in range(len(names)))} ="
    whose = "".join(f" of {plain(owner)}" for owner in owners if owner)
    return f"{'' if is_working(names[0]) else 'new '}{', '.join(map(_spelled, symbols))}{whose} ="


def wording(experiment: Experiment, question: Question, digits: int) -> tuple[list[str], str]:
    run, step = experiment.run, question.step
    sample = describe_sample(run, step, digits, MOST_INPUTS_SHOWN if run.width <= MOST_INPUTS_SHOWN else 3)
    return [sample, *_givens(experiment, question, digits)], _task(run, question)


def _givens(experiment: Experiment, question: Question, digits: int) -> list[str]:
    run, step, asked = experiment.run, question.step, question.names
    units = unit_names(run)
    if isinstance(step.inner, KernelRecord) and symbol_of(asked[0]) == "sum":
        return _kernel_terms(run, question, step.inner, digits)
    if question.is_whole and not isinstance(step.inner, KernelRecord):
        lines = weight_lines(experiment.learner, digits, MOST_INPUTS_SHOWN)
        if asked[0] in units or (asked[0].partition("_")[2] in units and not is_working(asked[0])):
            return lines[: len(units) if asked[0] in units else 1]
        return [f"h = {vector(step.inputs, digits)}"] * bool(units) + lines[len(units) :]
    if asked[0].startswith("delta_h"):
        weights = np.atleast_2d(step.weights_before)[:, : len(asked)]
        return [f"h = {vector(step.inputs[: len(asked)], digits)}", *(f"w = {vector(own, digits)}" for own in weights)]
    return [] if is_working(asked[0]) else [_asked_weights(run, question, digits)]


def _asked_weights(run: Run, question: Question, digits: int) -> str:
    """Each as it is now, beside its input."""
    step, parts = question.step, []
    for name in question.names:
        symbol = symbol_of(name)
        parts.append(f"{_spelled(symbol)} = {number(question.known_before[name], digits)}")
        if symbol[0] == "w":
            letter, inputs = ("h", step.inputs) if run.settings.hidden and "_h" not in name else ("x", step.x)
            parts[-1] += f" with {letter}{symbol[1:]} = {number(inputs[int(symbol[1:]) - 1], digits)}"
    return "   ".join(parts)


def _kernel_terms(run: Run, question: Question, inner: KernelRecord, digits: int) -> list[str]:
    step, rows = question.step, run.dataset.train.numbers[inner.rows]
    values = "   ".join(f"K{row} = {number(value, digits)}" for row, value in zip(rows, inner.outputs, strict=True))
    lines, names = [values or "No row has been updated on yet."], short_names(run) if run.scheme else [""]
    for name, own, bias in zip(names, np.atleast_2d(step.weights_before), np.atleast_1d(step.bias_before), strict=True):
        weights = [f"α·d = {vector(own[inner.rows], digits)}"] * bool(len(rows))
        constant = [f"{run.settings.bias_symbol} = {number(b, digits)}" for b in run.settings.as_written((), bias)]
        lines.append("   ".join([*filter(None, [name]), *weights, *constant]))
    return lines


def _task(run: Run, question: Question) -> str:
    step, asked = question.step, question.names[0]
    if asked in unit_names(run):
        return f"Work out {symbol_meanings(run)[-1]}."
    if symbol_of(asked) == "sum":
        return f"Work out sum = {sum_formula(run.settings)}{' for each class, in that order' * bool(run.scheme)}."
    if isinstance(step, ClassStep):
        known = list_scores(run, step.scores, 6)
    else:
        told = {name: value for name, value in question.settled.items() if name not in unit_names(run)}
        known = ", ".join(f"{_spelled(name).replace('_h', '')} = {number(value)}" for name, value in told.items())
    return f"{known}. {_next_thing(run, question)}"


def _next_thing(run: Run, question: Question) -> str:
    asked = question.names[0]
    if asked == "y" and run.scheme:
        return f"Which class wins? A tie goes to {tie_winner(run)}."
    if asked == "y":
        tie = {"positive": "1", "negative": str(run.wording.negative), "mistake": "the wrong one"}[run.settings.tie]
        return f"Is y 1 or {run.wording.negative}? A sum of 0 gives {tie}."
    if symbol_of(asked) == "o":
        return f"Work out {run.wording.where}."
    if symbol_of(asked) == "delta" and isinstance(run, BackpropagationRun):
        if asked.partition("_")[2] not in unit_names(run):
            return f"Work out δ = {delta_formula(run)}."
        deltas = f", where the outputs' δ = {vector(output_deltas(question.step))}" if run.scheme else ""
        return f"A hidden unit's δ is {run.activation.slope_formula.format(h='h')}·Σw·δ{deltas}."
    when = ", at the epoch's end" if run.steps_per_move > 1 else f" {update_timing(run)}"
    is_plain = not (run.has_outputs or run.settings.is_curved)
    symbols = "".join(f", with {meaning}" for meaning in symbol_meanings(run)) if is_plain else ""
    return f"The rule: {update_rule(run)}{when}{symbols}."
