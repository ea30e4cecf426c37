"""A step's arithmetic in words and numbers. The app, `train --explain` and `check` all show this text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.cells import is_number
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.features import decode
from perceptron_tui.learning.lifts import lifted
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.record import Reason, Step, squared_length
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import is_rounded, listing, number, plain, shortened, vector

# A negative number that opens a bracket needs none of its own.
_NEEDLESS_BRACKETS = re.compile(r"\(\((-[^()]+)\) ")


class Working(NamedTuple):
    sample: str
    sum: str
    decision: str
    weights: str


class Terms(NamedTuple):
    """The numbers that a rule's wording may mention."""

    rate: float
    target: int
    sum: float
    y: int
    o: float | None
    length: float


def over_h(text: str) -> str:
    """An output behind a hidden layer has h for its inputs, and not x."""
    return re.sub(r"(?<=[·)‖])x(?![a-z])", "h", text)


def update_rule(run: Run) -> str:
    formula = run.wording.formula
    if run.settings.kernel != "none":
        stride = "η" if run.wording.stride == 1 else f"{run.wording.stride}η"
        return f"the row's α moves by {stride}" + " (and the bias as usual)" * run.settings.learns_bias
    if run.settings.backpropagates:
        return "every unit's w += η·δ·(its inputs)"
    if run.settings.hidden:
        formula = over_h(formula)
    if run.scheme is None:
        return f"w += {formula}"
    if run.joint or not run.competes:
        return f"each class's w += {formula}"
    return f"the true class gains {formula} and {run.scheme.losers} loses it"


def update_timing(run: Run) -> str:
    """When the rule adds its term."""
    settings = run.settings
    if not settings.definition.waits_for_mistakes:
        return "at each step"
    if not settings.margin:
        return "on its own mistake" if run.scheme and not run.competes else "on a mistake"
    return f"when {run.lead_name} {'≤' if run.margin_includes_edge else '<'} {number(settings.margin)}"


def rate_formula(run: Run, digits: int = 6) -> str:
    rate, steps = number(run.rate, digits), run.settings.decay_steps
    if run.settings.decay == "none":
        return rate
    root = "√" if run.settings.decay == "sqrt" else ""
    k = "epochs done" if steps is None else "steps done" if steps == 1 else f"steps done/{steps}"
    return f"{rate}/{root}(1 + {k})"


def update_symbols(run: Run, digits: int = 6) -> str:
    """What η and the update's own symbols stand for."""
    rate = f"η = {rate_formula(run, digits)}"
    return listing([rate, *symbol_meanings(run)])


def symbol_meanings(run: Run) -> list[str]:
    meanings = [run.wording.where] if run.wording.where else []
    if run.settings.hidden:
        activation = run.settings.activation if run.settings.backpropagates else "step"
        meanings = [*map(over_h, meanings), f"h = {activation}({_plain_sum(run.settings, 'x')}) for each hidden unit"]
    if isinstance(run, DualRun):
        meanings.append(kernel_formula(run))
    if run.words_lead_as_sum:
        meanings.append(f"{run.wording.target} = 1, with the true class's lead as the sum")
    return meanings


def kernel_formula(run: DualRun) -> str:
    space = run.space
    if space.gamma:
        return f"K = exp(-{number(space.gamma)}·‖x - z‖²)"
    return "K = x·z" if space.name == "linear" else f"K = (x·z + {number(space.coef0)})^{space.degree}"


def sum_formula(settings: Settings) -> str:
    """That of an output."""
    if settings.kernel != "none":
        return _plain_sum(settings, "x").replace("w·x", "Σα·d·K")
    return _plain_sum(settings, "h" if settings.hidden else "x")


def _plain_sum(settings: Settings, inputs: str) -> str:
    return f"w·{inputs}" + {"none": "", "threshold": " - θ"}.get(settings.bias, " + b")


def describe_sample(run: Run, step: AnyStep, digits: int = 6, most: int = 6) -> str:
    scaled = "scaled " * (run.settings.scale != "none")
    sample = f"row {step.row}{_categories(run, step, most)}: {scaled}x = {vector(step.x, digits, most)}"
    if isinstance(step, ClassStep):
        return f"{sample}, class {plain(run.dataset.about.class_names[step.target])}"
    name = plain(run.dataset.about.class_names[step.target > 0])
    named = f" ({'class ' * is_number(name)}{name})" if name != str(step.target) else ""
    return f"{sample}, {run.wording.target} = {step.target}{named}"


def _categories(run: Run, step: AnyStep, most: int) -> str:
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
    output = "" if step.o is None else f"o {'≈' if step.sum else '='} {number(step.o, digits)} and "
    return Working(
        describe_sample(run, step, digits, most),
        f"{total}, so {output}y = {step.y}",
        describe_outcome(run, step, digits),
        _weights(run, step, digits, most),
    )


def describe_score(model: Predictor, point: Sequence[float], digits: int, most: int) -> str:
    """How a model comes to its class for a point in the user's units."""
    X, settings = np.array([point]), model.setup.settings
    ((negative, positive),) = model.scores(X).tolist()
    lead = positive - negative
    if isinstance(model, Dual | Network):
        hidden = f"h = {vector(model.hidden.outputs(X)[0], digits, most)}, so " if isinstance(model, Network) else ""
        return f"{hidden}sum {equals_sign([lead], digits)} {number(lead, digits)}"
    if not isinstance(model, Line):
        side = "positive" if lead > 0 else "negative"
        return f"the {side} class leads the vote by {number(abs(lead))}" if lead else "the vote is tied"
    weights, inputs = model.classifier.weights.tolist(), lifted(X, settings.lift)[0].tolist()
    text = write_sum(settings, weights, inputs, model.classifier.bias, lead, digits, most)
    output = model.setup.rule.output
    return f"{text}, so o = {number(float(output(lead)), digits)}" if output else text


def write_sum(
    settings: Settings,
    weights: Sequence[float],
    x: Sequence[float],
    bias: float,
    total: float,
    digits: int,
    most: int,
) -> str:
    return f"sum = {write_terms(settings, weights, x, bias, total, digits, most)}{side_of_zero(total)}"


def side_of_zero(total: float) -> str:
    return " > 0" if total > 0 else " < 0" if total < 0 else ", a tie"


def telling_places(x: Sequence[float], most: int) -> list[int]:
    """Where not all the inputs can be shown, those that are 0 are the first to go."""
    if len(x) <= most:
        return list(range(len(x)))
    return sorted(np.argsort(np.equal(x, 0), kind="stable")[:most].tolist())


def write_terms(
    settings: Settings,
    weights: Sequence[float],
    x: Sequence[float],
    bias: float,
    total: float,
    digits: int,
    most: int,
    has_more: bool = False,
) -> str:
    """The products, the bias, and what they come to."""
    places = telling_places(x, most)
    terms = [f"{number(weights[i], digits)}·{bracketed(x[i], digits)}" for i in places] or ["0"]
    text = terms[0] + "".join(f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in terms[1:])
    text += " + …" * (has_more or len(x) > most)
    if settings.bias == "threshold":
        text += f" - {bracketed(-bias, digits)}"
    elif settings.bias != "none":
        text += f" {'-' if bias < 0 else '+'} {number(abs(bias), digits)}"
    shown = (*(weights[i] for i in places), *(x[i] for i in places), bias, total)
    equals = equals_sign(shown, digits) if total else "="
    return f"{text} {equals} {number(total, digits)}"


def bracketed(value: float, digits: int) -> str:
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def equals_sign(values: Iterable[float], digits: int) -> str:
    return "≈" if any(is_rounded(value, digits) for value in values) else "="


def worked_update(run: Run, terms: Terms, factor: float, digits: int) -> str:
    """The rule's own wording of its update, then with the numbers put in, and then what it comes to."""
    wording = run.wording
    used = {name: value for name, value in terms._asdict().items() if f"{{{name}}}" in wording.numbers}
    text = wording.numbers.format_map({name: bracketed(value, digits) for name, value in used.items()})
    numbers, result = _NEEDLESS_BRACKETS.sub(r"(\1 ", text), number(factor, digits)
    equals = "≈" if terms.o is not None and terms.sum else equals_sign([factor, *used.values()], digits)
    if numbers == result:
        return f"{wording.formula} {equals} {result}·x"
    return f"{wording.formula} = {numbers}·x {equals} {result}·x"


def describe_outcome(run: Run, step: Step, digits: int) -> str:
    if step.reason is Reason.DIVERGED:
        return "the error has grown out of bounds, so no update is made"
    if step.reason is Reason.NOTHING_TO_ADD:
        return f"{run.wording.formula} comes to 0, so nothing changes"
    lead = f"d·sum {equals_sign([step.sum], digits)} {number(abs(step.sum), digits)}"
    margin, includes_edge = number(run.settings.margin, digits), run.margin_includes_edge
    if step.reason is Reason.RIGHT:
        by = f", and {lead} {'>' if includes_edge else '≥'} {margin}" if run.settings.margin else ""
        return f"y equals d: right{by}, so no update"
    opening = {
        Reason.MISTAKE: "mistake: ",
        Reason.MARGIN: f"right, but {lead} {'≤' if includes_edge else '<'} {margin}: ",
    }
    if run.rule.uses_length and not squared_length(run, step):
        return f"{opening[step.reason]}x is 0, so no multiple of it changes anything"
    verb = "save up" if run.steps_per_move > 1 else "add"
    terms = Terms(step.rate, step.target, step.sum, step.y, step.o, squared_length(run, step))
    return f"{opening.get(step.reason, '')}{verb} {worked_update(run, terms, step.factor, digits)}"


def _weights(run: Run, step: Step, digits: int, most: int) -> str:
    settings = run.settings
    if not step.has_moved:
        now = describe_weights(settings, step.weights, step.bias, digits, most)
        return f"{now} until the epoch ends" if step.number % run.steps_per_move else f"{now}, as before"
    text = describe_move(settings, (step.weights_before, step.weights), (step.bias_before, step.bias), digits, most)
    return f"epoch ends: {text}" if run.steps_per_move > 1 else text


def describe_move(
    settings: Settings, weights: Sequence[Floats], biases: Sequence[float], digits: int, most: int
) -> str:
    """Each is a pair: before and after."""
    text = f"w {vector(weights[0], digits, most)} → {vector(weights[1], digits, most)}"
    if settings.learns_bias:
        old, new = (number(settings.as_written((), bias)[0], digits) for bias in biases)
        text += f"   {settings.bias_symbol} {old} → {new}"
    return text
