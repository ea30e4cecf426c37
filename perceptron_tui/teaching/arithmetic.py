"""A step's arithmetic in words and numbers. The app, `train --explain` and `check` all show this text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from perceptron_tui.data.cells import is_number
from perceptron_tui.learning import kernel
from perceptron_tui.learning.features import decode
from perceptron_tui.learning.kernel import State
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.steps import Step
from perceptron_tui.notation import is_rounded, number, plain, shortened, vector


class Working(NamedTuple):
    sample: str
    sum: str
    decision: str
    weights: str


def update_formula(settings: Settings) -> str:
    if settings.is_delta:
        return "η(t - sum)x"
    return "η·d·x" if settings.formula == "signed" else "η(d - y)x"


def sum_formula(settings: Settings) -> str:
    return {"none": "w·x", "threshold": "w·x - θ"}.get(settings.bias, "w·x + b")


def describe_sample(run: Run, step: Step, digits: int = 6, most: int = 6) -> str:
    name = plain(run.dataset.about.class_names[step.target > 0])
    letter = "t" if run.settings.is_delta else "d"
    scaled = "scaled " * (run.settings.scale != "none")
    named = f" ({'class ' * is_number(name)}{name})" if name != str(step.target) else ""
    row = f"row {step.row}{_categories(run, step, most)}"
    return f"{row}: {scaled}x = {vector(step.x, digits, most)}, {letter} = {step.target}{named}"


def _categories(run: Run, step: Step, most: int) -> str:
    """The words that the row's inputs of 0 and 1 stand for."""
    about = run.dataset.about
    if not about.categories:
        return ""
    values = decode(run.dataset.X[step.index].tolist(), about.described)
    words = [shortened(plain(value), 12) for value in values if isinstance(value, str)]
    return f" ({', '.join(words[:most])}{', …' if len(words) > most else ''})"


def describe_weights(settings: Settings, weights: Iterable[float], bias: float, digits: int = 6, most: int = 6) -> str:
    constant = "".join(f"   {settings.bias_symbol} = {number(b, digits)}" for b in settings.as_written((), bias))
    return f"w = {vector(weights, digits, most)}{constant}"


def work_out(run: Run, step: Step, digits: int = 6, most: int = 6) -> Working:
    """With `digits` significant digits and at most `most` terms written out."""
    settings = run.settings
    total = write_sum(settings, step.weights_before.tolist(), step.x.tolist(), step.bias_before, step.sum, digits, most)
    return Working(
        describe_sample(run, step, digits, most),
        f"{total}, so y = {step.y}",
        _decision(run, step, digits),
        _weights(run, step, digits, most),
    )


def write_sum(
    settings: Settings,
    weights: Sequence[float],
    x: Sequence[float],
    bias: float,
    total: float,
    digits: int,
    most: int,
) -> str:
    terms = [f"{number(w, digits)}·{_factor(value, digits)}" for w, value in zip(weights[:most], x, strict=False)]
    text = terms[0] + "".join(f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in terms[1:])
    text += " + …" * (len(x) > most)
    if settings.bias == "threshold":
        text += f" - {_factor(-bias, digits)}"
    elif settings.bias != "none":
        text += f" {'-' if bias < 0 else '+'} {number(abs(bias), digits)}"
    shown = (*weights[:most], *x[:most], bias, total)
    equals = "≈" if total and any(is_rounded(value, digits) for value in shown) else "="
    return f"sum = {text} {equals} {number(total, digits)}{' > 0' if total > 0 else ' < 0' if total < 0 else ', a tie'}"


def _factor(value: float, digits: int) -> str:
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def _decision(run: Run, step: Step, digits: int) -> str:
    settings, rate = run.settings, number(run.rate, digits)
    if step.outcome == "diverged":
        return "the error has grown out of bounds, so no update is made"
    if not step.updated:
        return "sum equals t, so nothing changes" if settings.is_delta else "y equals d: right, so no update"
    if settings.is_delta:
        opening, factor = "", run.rate * (step.target - step.sum)
        numbers = f"{rate}·({step.target} - {_factor(step.sum, digits)})"
    else:
        opening, factor = "mistake: ", run.rate * settings.stride * (1 if step.target > 0 else -1)
        difference = f"({step.target} - {_factor(step.y, digits)})"
        numbers = f"{rate}·{_factor(step.target, digits) if settings.formula == 'signed' else difference}"
    equals = "≈" if is_rounded(factor, digits) else "="
    verb = "save up" if settings.is_batch else "add"
    return f"{opening}{verb} {update_formula(settings)} = {numbers}·x {equals} {number(factor, digits)}·x"


def _weights(run: Run, step: Step, digits: int, most: int) -> str:
    settings = run.settings
    if step.state.moved_at != step.number or (settings.is_batch and not _batch_moved(step.state, settings)):
        now = describe_weights(settings, step.weights, step.bias, digits, most)
        return f"{now} until the epoch ends" if settings.is_batch and step.number % run.rows else f"{now}, as before"
    text = f"w {vector(step.weights_before, digits, most)} → {vector(step.weights, digits, most)}"
    if settings.learns_bias:
        old, new = (number(settings.as_written((), b)[0], digits) for b in (step.bias_before, step.bias))
        text += f"   {settings.bias_symbol} {old} → {new}"
    return f"epoch ends: {text}" if settings.is_batch else text


def _batch_moved(state: State, settings: Settings) -> bool:
    return state.outcome != kernel.DIVERGED and (settings.is_delta or state.mistakes > 0)
