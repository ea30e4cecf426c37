"""Everything about a run that is not its data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from types import SimpleNamespace
from typing import Any

from perceptron_tui.errors import InputError
from perceptron_tui.learning import orders
from perceptron_tui.learning.activations import ACTIVATIONS
from perceptron_tui.learning.decay import DECAYS
from perceptron_tui.learning.exact.units import Starts
from perceptron_tui.learning.kernels import KERNELS
from perceptron_tui.learning.lifts import factor_pairs
from perceptron_tui.learning.needs import NEEDS
from perceptron_tui.learning.options import (
    LARGEST,
    SMALLEST,
    Unmade,
    choice,
    limit,
    option,
    options_of,
    real,
    validate,
    whole,
    within,
)
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.rules.rule import Rule, Wording
from perceptron_tui.learning.schemes import SCHEMES
from perceptron_tui.learning.schemes.scheme import Scheme

MOST_EPOCHS = 10**9
MOST_HIDDEN = 64
FORMULAS = {
    "binary": "w += η(d - y)x with targets 0 and 1.",
    "bipolar": "w += η(d - y)x with targets ±1: twice the stride.",
    "signed": "w += η·d·x on a mistake, with targets ±1.",
}
TIES = {
    "positive": "A sum of 0 predicts the positive class.",
    "negative": "A sum of 0 predicts the negative class.",
    "mistake": "A sum of 0 always updates in training; elsewhere it predicts negative.",
}
MULTICLASS = {
    "auto": "One neuron for two classes. For more, argmax; or one-vs-rest under the delta rules, hebb and sigmoid.",
    **{name: scheme.summary for name, scheme in SCHEMES.items()},
}
CLASS_TIES = {
    "first": "Of equal scores, the class that is listed first wins.",
    "last": "Of equal scores, the class that is listed last wins.",
    "mistake": "In training the true class loses a tie; elsewhere the first wins.",
}
BIASES = {
    "learned": "sum = w·x + b, where b is a weight with input +1.",
    "threshold": "sum = w·x - θ, where θ is a weight with input -1.",
    "fixed": "sum = w·x + b, and b keeps its starting value.",
    "none": "sum = w·x, so the line goes through the origin.",
}
INITS = {
    "zeros": "Every weight starts at 0.",
    "uniform": "Random between -1 and 1, to two places.",
    "positive": "Random between 0 and 1, to two places.",
    "spread": "Random, with each line through the data. A hidden layer starts so, unless told otherwise.",
}
SCALES = {
    "none": "The features as they are.",
    "standard": "Divide each input by its deviation, and centre it if the bias learns.",
}
LIFTS = {
    "none": "No added inputs.",
    "product": "Adds xi·xj for each pair of features.",
    "squares": "Adds xi² for each feature.",
    "quadratic": "Adds the products and the squares.",
}


def _read_init(value: Any) -> str | tuple[float, ...]:
    if isinstance(value, str):
        if (word := value.strip().lower()) in INITS:
            return word
        value = value.strip("()[] ").replace(",", " ").split()
    elif isinstance(value, int | float):
        value = [value]
    if not (numbers := tuple(map(real, value))):
        raise ValueError(value)
    return numbers


@dataclass(frozen=True)
class Settings:
    rule: str = choice("How the weights learn.", {name: each.summary for name, each in RULES.items()})
    formula: str = choice("How your course writes the perceptron's update.", FORMULAS)
    tie: str = choice("What a sum of exactly 0 predicts.", TIES)
    bias: str = choice("The constant term of the sum.", BIASES)
    init: str | Sequence[float] = option(
        Unmade("zeros"),
        "Starting weights, or type them: b,w1,w2… (θ first under threshold, no b under none), neuron after neuron.",
        "zeros|uniform|positive|spread|B,W1,...",
        _read_init,
        "zeros, uniform, positive, spread, or numbers such as -0.2,0.3,0.1",
        choices=INITS,
    )
    rate: float | None = option(
        None,
        "The learning rate η. Unset, it is 0.1; 1 where it caps the step; a safe one for a delta rule or a network.",
        "NUMBER",
        within(SMALLEST, LARGEST),
        "a number above 0, such as 0.1 (from 1e-30 to 1e30)",
        ladder=(0.0001, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5, 10),
    )
    epochs: int = whole(
        100,
        "The most passes over the training rows.",
        1,
        MOST_EPOCHS,
        ladder=(1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 10**4, 10**5, 10**6),
    )
    order: orders.Order = option(
        "given",
        "The order in which samples are visited, or type the rows' numbers: 3,1,2.",
        "|".join([*orders.ORDERS, "3,1,2"]),
        orders.read_order,
        f"{', '.join(orders.ORDERS)}, or the rows' numbers such as 3,1,2",
        choices=orders.ORDERS,
    )
    scale: str = choice("Rescaling of the inputs, measured on the training rows.", SCALES)
    lift: str = choice("Added inputs, which let the boundary curve.", LIFTS)
    seed: int = whole(0, "Decides generated data, the split, random weights and random order.", 0, 2**32 - 1)
    update_margin: float = option(
        0.0,
        "The perceptron also updates on a sample that is right, when d·sum is below this.",
        "NUMBER",
        within(0, LARGEST),
        "a number from 0 up, such as 1",
        ladder=(0, 0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10),
    )
    decay: str = choice("How the rate falls as the run goes on.", DECAYS)
    decay_steps: int | None = limit("The decay's k is the finished steps divided by this.", (1, 10, 100, 1000, 10**4))
    steps: int | None = limit("A second limit, in steps.", (1, 2, 3, 4, 5, 10, 20, 50, 100, 1000))
    multiclass: str = choice("How a neuron for each class learns.", MULTICLASS)
    class_tie: str = choice("Which of two classes with equal scores wins.", CLASS_TIES)
    kernel: str = choice("Learn in the dual form, where a kernel can bend the boundary.", KERNELS)
    degree: int = whole(2, "The polynomial kernel's power.", 1, 10, ladder=range(1, 11))
    coef0: float = option(
        1.0,
        "What the polynomial kernel adds to x·z.",
        "NUMBER",
        within(0, LARGEST),
        "a number from 0 up, such as 1",
        ladder=(0, 0.1, 0.5, 1, 2, 5, 10),
    )
    gamma: float | None = option(
        None,
        "How fast the rbf kernel falls with distance. Left unset, it is fitted to the data's spread.",
        "NUMBER",
        within(SMALLEST, LARGEST),
        "a number above 0, such as 1",
        ladder=(0.001, 0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000),
    )
    hidden: int | None = limit(
        "Hidden units. Under logistic and sigmoid they learn; otherwise they are fixed step units.",
        (1, 2, 3, 4, 6, 8, 12, 16, 32, MOST_HIDDEN),
        MOST_HIDDEN,
    )
    activation: str = choice(
        "What the units of a hidden layer that learns make of their sums.",
        {name: each.summary for name, each in ACTIVATIONS.items()},
    )

    def __post_init__(self) -> None:
        has_no_init = self.init is None or isinstance(self.init, Unmade)
        validate(self)
        if has_no_init:  # hidden units that start alike stay alike
            object.__setattr__(self, "init", Unmade("spread" if self.hidden else "zeros"))
        for name, need in NEEDS.items():
            if getattr(self, name) != getattr(Settings, name) and not need.is_met(self):
                raise InputError(need.complaint(self))
        if self.kernel != "none" and self.init != "zeros":
            raise InputError("Under --kernel every count starts at 0, so it takes no --init.")

    def lapsed_by(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The options that must go back to their defaults, because these changes leave them without meaning."""
        definitions = options_of(Settings)
        after = SimpleNamespace(**vars(self))
        for name, value in changes.items():
            setattr(after, name, getattr(Settings, name) if value is None else definitions[name].parse(name, value))
        lapsed: dict[str, Any] = {}
        for name, need in NEEDS.items():
            default = getattr(Settings, name)
            if name not in changes and getattr(after, name) != default and not need.is_met(after):
                setattr(after, name, default)
                lapsed[name] = need.unset
        if after.kernel != "none" and after.init != "zeros" and "init" not in changes:
            lapsed["init"] = Settings.init
        return lapsed

    @property
    def definition(self) -> Rule:
        return RULES[self.rule]

    def scheme_for(self, classes: int) -> Scheme | None:
        """None where one neuron learns."""
        if self.multiclass != "auto":
            return SCHEMES[self.multiclass]
        return SCHEMES[self.definition.usual_scheme] if classes > 2 else None

    @property
    def wording(self) -> Wording:
        """Of one neuron. A sample within the margin has y = d, so only η·d·x can describe its update."""
        rule = self.definition
        wording = rule.conventions.get(self.formula, rule.wording)
        if not self.update_margin or wording is rule.wording:
            return wording
        stride = "" if wording.stride == 1 else f"{wording.stride}·"
        return rule.wording._replace(
            formula=stride + rule.wording.formula, numbers=stride + rule.wording.numbers, stride=wording.stride
        )

    @property
    def margin(self) -> float:
        """A sample that is right is still updated on while d·sum is below this."""
        return self.update_margin or self.definition.margin

    @property
    def updates_are_mistakes(self) -> bool:
        return self.definition.waits_for_mistakes and not self.margin

    @property
    def backpropagates(self) -> bool:
        return bool(self.hidden and self.definition.output)

    @property
    def is_curved(self) -> bool:
        """Whether it has a kernel or a hidden layer."""
        return self.kernel != "none" or self.hidden is not None

    @property
    def counts_exactly(self) -> bool:
        return self.definition.is_whole and self.decay == "none"

    @property
    def learns_bias(self) -> bool:
        return self.bias in ("learned", "threshold")

    @property
    def has_fixed_order(self) -> bool:
        return self.order not in orders.NEW_IN_EACH_EPOCH

    @property
    def picks_mistakes(self) -> bool:
        return self.order in orders.PICKING

    @property
    def is_random(self) -> bool:
        return self.init in ("uniform", "positive", "spread") or self.order in orders.RANDOM

    @property
    def bias_symbol(self) -> str:
        return {"threshold": "θ", "none": ""}.get(self.bias, "b")

    def as_written(self, weights: Sequence[float], bias: float) -> list[float]:
        """The weights in the order of --init, the log and traces: b or θ first, if there is one."""
        if self.bias == "none":
            return list(weights)
        return [0.0 - bias if self.bias == "threshold" else bias, *weights]

    def from_written(self, numbers: Sequence[float]) -> tuple[tuple[float, ...], float]:
        if self.bias == "none":
            return tuple(numbers), 0.0
        return tuple(numbers[1:]), 0.0 - numbers[0] if self.bias == "threshold" else numbers[0]

    def shape(self, features: int, classes: int) -> tuple[int, int, int]:
        """How many inputs, hidden units and outputs there are."""
        inputs = features + len(factor_pairs(self.lift, features))
        return inputs, self.hidden or 0, classes if self.scheme_for(classes) else 1

    def widths(self, features: int, classes: int) -> list[int]:
        """How many weights each neuron has, in the order of --init."""
        inputs, hidden, outputs = self.shape(features, classes)
        return [inputs] * hidden + [hidden or inputs] * outputs

    def dealt_out(self, numbers: Sequence[float], widths: Sequence[int]) -> Starts:
        """Numbers in the order of --init, as each neuron's weights and bias."""
        remaining = iter(numbers)
        return tuple(self.from_written(list(islice(remaining, width + (self.bias != "none")))) for width in widths)

    def init_for(self, other: Settings, features: int, classes: int) -> str | Sequence[float]:
        """These starting weights, written for another bias or lift so that they keep their lines."""
        unset = Unmade("spread" if other.hidden else "zeros")
        if isinstance(self.init, str):
            return self.init if other.kernel == "none" or self.init == "zeros" else unset
        if self.shape(features, classes)[1:] != other.shape(features, classes)[1:] or other.kernel != "none":
            return unset
        written: list[float] = []
        for place, (weights, bias) in enumerate(self.dealt_out(self.init, self.widths(features, classes))):
            if other.lift != self.lift and (not self.hidden or place < self.hidden):
                weights = weights[:features] + (0.0,) * len(factor_pairs(other.lift, features))
            written += other.as_written(weights, bias)
        return tuple(written)

    def weight_names(self, inputs: int) -> list[str]:
        return [self.bias_symbol] * (self.bias != "none") + [f"w{i + 1}" for i in range(inputs)]
