"""The usual ways to go wrong by hand: each is another convention, or a wrapper around the rule."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from perceptron_tui.learning.activations import ACTIVATIONS
from perceptron_tui.learning.options import LARGEST, SMALLEST, spell
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.rules.rule import Rule
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.schemes import SCHEMES
from perceptron_tui.learning.settings import CLASS_TIES, MOST_EPOCHS, TIES, Settings
from perceptron_tui.learning.state import State
from perceptron_tui.notation import number


@dataclass(frozen=True)
class Slip:
    cause: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Where the slip is just another convention, the settings that describe it."""
    wrap: Callable[[Rule], Rule] = lambda rule: rule
    bias_factor: float = 1.0
    """What the starting bias is multiplied by."""
    writes_minus_bias: bool = False

    def run_from(self, run: Run, state: State, starts: Iterable[tuple[Sequence[float], float]], epochs: int) -> Run:
        """A run that stands where `state` does, with these weights and biases, and goes on with this slip."""
        changes = {"rate": _in_range(run.rate), "epochs": min(epochs, MOST_EPOCHS), **self.changes}
        settings = replace(run.settings, **run.settings.lapsed_by(changes), **changes)
        rule = self.wrap(replace(settings.definition, keeper="last"))
        if settings.kernel != "none":  # counts start at 0, so the slip is played out from the start
            return run_for(run.dataset, settings, rule)
        written = [settings.as_written(weights, bias * self.bias_factor) for weights, bias in starts]
        start = [_in_range(value) for neuron in written for value in neuron]
        slipped = run_for(run.dataset, replace(settings, init=start), rule)
        if state.step:
            slipped.begin_at(state)
        return slipped


NO_SLIP = Slip("")


def _in_range(value: float) -> float:
    return value and math.copysign(min(max(abs(value), SMALLEST), LARGEST), value)


def _times(multiple: float, rule: Rule) -> Rule:
    def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
        return multiple * rule.factor(total, target, rate, is_mistake, length)

    return replace(rule, factor=factor, stops=rule.stops and multiple != 0)


def _always(rule: Rule) -> Rule:
    def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
        return rule.factor(total, target, rate, True, length)

    return replace(rule, factor=factor, waits_for_mistakes=False)


def _only_on_mistakes(rule: Rule) -> Rule:
    def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
        return rule.factor(total, target, rate, is_mistake, length) if is_mistake else 0

    return replace(rule, factor=factor, margin=0)


def _without_bias_input(rule: Rule) -> Rule:
    def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
        return rule.factor(total, target, rate, is_mistake, length - 1)

    return replace(rule, factor=factor)


def _with_bias_stride(stride: float, rule: Rule) -> Rule:
    return replace(rule, bias_stride=stride)


def likely_slips(run: Run) -> Iterator[Slip]:
    """The most specific first."""
    settings, rule = run.settings, run.rule
    yield from _class_slips(run)
    if settings.backpropagates:
        cause = "The output's new weights were used for the hidden deltas, which take those from before the update."
        yield Slip(cause, wrap=lambda rule: replace(rule, moves_outputs_first=True))
        cause = "The slope of the activation was left out of the hidden deltas."
        yield Slip(cause, wrap=lambda rule: replace(rule, uses_slope=False))
        for name in sorted(ACTIVATIONS.keys() - {settings.activation}):
            cause = (
                f"The hidden units were taken to be {name} (--activation {name}), but they are {settings.activation}."
            )
            yield Slip(cause, {"activation": name})
    for tie in () if run.competes else TIES:
        if tie != settings.tie:
            reading = "a mistake" if tie == "mistake" else f"the {tie} class"
            cause = f"A sum of 0 was counted as {reading} (--tie {tie}), but the tie rule here is {settings.tie}."
            yield Slip(cause, {"tie": tie})
    yield from _stride_slips(run)
    yield Slip("The sign of the update is reversed, so the weights moved the wrong way.", wrap=partial(_times, -1))
    yield from _bias_slips(settings)
    yield from _bias_stride_slips(run)
    for name, other in RULES.items():
        if rule.output and not run.scheme and other.output is rule.output and other.factor is not rule.factor:
            formulas = f"{other.wording.formula} (--rule {name}), but here it is {run.wording.formula}"
            yield Slip(f"The update was taken to be {formulas}.", {"rule": name})
    if rule.uses_length and settings.learns_bias:
        yield Slip("The bias input was left out of ‖x‖², to which it adds 1.", wrap=_without_bias_input)
    if settings.updates_are_mistakes:
        yield Slip("The weights were updated on a correct sample. Only a mistake changes them.", wrap=_always)
    elif settings.update_margin:
        cause = "The margin was forgotten (--update-margin 0): a sample that is right by too little also updates."
        yield Slip(cause, {"update_margin": 0})
    else:
        yield Slip("A correct sample was passed over, but this rule updates on it too.", wrap=_only_on_mistakes)
    yield Slip("The update was left out: the weights must change here.", wrap=partial(_times, 0))
    for order in ("given", "reversed"):
        if order != settings.order:
            cause = (
                f"The rows were taken in another order (--order {order}); the order here is {spell(settings.order)}."
            )
            yield Slip(cause, {"order": order})


def _class_slips(run: Run) -> Iterator[Slip]:
    if run.scheme is None:
        return
    here = run.settings.class_tie
    for tie in CLASS_TIES:
        # Under one-vs-rest it changes no weight, so it is no convention that a table of weights could show.
        if tie != here and run.competes:
            reading = "was counted as a mistake" if tie == "mistake" else f"went to the {tie} class"
            cause = f"A tie between scores {reading} (--class-tie {tie}), but the class tie rule here is {here}."
            yield Slip(cause, {"class_tie": tie})
    if run.competes:
        cause = f"Only the true class was updated, but {run.scheme.losers} must lose what it gains."
        yield Slip(cause, wrap=lambda rule: replace(rule, loser_stride=0))
        cause = "The other class gained as well, but it must lose what the true class gains."
        yield Slip(cause, wrap=lambda rule: replace(rule, loser_stride=-1))
    for name, other in SCHEMES.items():
        if other is not run.scheme:
            cause = f"The classes were learned by {name} (--multiclass {name}), but here it is {run.scheme.name}."
            yield Slip(cause, {"multiclass": name})


def _stride_slips(run: Run) -> Iterator[Slip]:
    settings, rate, stride = run.settings, run.rate, run.wording.stride
    follows_formula = bool(run.rule.conventions) and not run.competes
    if follows_formula and stride == 1:
        cause = f"The stride is doubled, as if (d - y) were ±2 (--formula bipolar); here it is {settings.formula}."
        yield Slip(cause, {"formula": "bipolar"})
    elif follows_formula:
        cause = "The stride is halved (--formula signed or binary): with targets ±1, (d - y) is ±2."
        yield Slip(cause, {"formula": "signed"})
    if rate != 1:
        yield Slip(f"The rate was forgotten (--rate 1): the update takes η = {number(rate)}.", {"rate": 1})
    if settings.decay != "none":
        yield Slip("The rate was kept steady (--decay none), but here it decays.", {"decay": "none"})
    for word, factor in (("doubled", 2.0), ("halved", 0.5)):
        if not follows_formula or factor * stride not in (1, 2):
            yield Slip(f"The stride is {word} (--rate {number(factor * rate)}).", {"rate": _in_range(factor * rate)})


def _bias_slips(settings: Settings) -> Iterator[Slip]:
    symbol = settings.bias_symbol
    if settings.learns_bias:
        yield Slip(f"The bias {symbol} was not updated (--bias fixed); it learns like any weight.", {"bias": "fixed"})
    else:
        yield Slip(f"A bias was updated (--bias learned), but the bias here is {settings.bias}.", {"bias": "learned"})
    if settings.bias == "none":
        return
    left_out = f"The bias {symbol} was left out of the sum (--bias none)."
    yield Slip(left_out, {"bias": "none"})
    yield Slip(left_out, wrap=lambda rule: replace(rule, sums_bias=False))
    other = "learned" if settings.bias == "threshold" else "threshold"
    confused = f"θ (theta) was confused with b (--bias {other}): θ = -b, so it is subtracted, and moves the other way."
    yield Slip(confused, writes_minus_bias=True)
    yield Slip(confused, {"bias": other}, bias_factor=-1)
    yield Slip(confused, bias_factor=-1, writes_minus_bias=True)
    reverse = partial(_with_bias_stride, -1)
    yield Slip(confused, wrap=reverse)
    yield Slip(confused, wrap=reverse, bias_factor=-1, writes_minus_bias=True)


def _bias_stride_slips(run: Run) -> Iterator[Slip]:
    if not run.settings.learns_bias:
        return
    bias = f"the bias {run.settings.bias_symbol}"
    causes = {2.0: f"Only {bias} moved twice. It is updated once in a step, not once for each weight."}
    if run.width > 2:
        causes[run.width] = f"Only {bias} moved {run.width} times. It is updated once, not once for each weight."
    if run.rate != 1:
        causes.setdefault(1 / run.rate, f"The rate was left out of the update of {bias}.")
    for stride, cause in causes.items():
        yield Slip(cause, wrap=partial(_with_bias_stride, stride))
