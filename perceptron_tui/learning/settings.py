"""Everything about a run that is not its data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from perceptron_tui.errors import InputError
from perceptron_tui.learning import orders
from perceptron_tui.learning.decay import DECAYS
from perceptron_tui.learning.exact.units import Starts
from perceptron_tui.learning.lifts import factor_pairs
from perceptron_tui.learning.options import LARGEST, SMALLEST, choice, limit, option, real, validate, whole, within
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.rules.rule import Rule, Wording
from perceptron_tui.learning.schemes import SCHEMES
from perceptron_tui.learning.schemes.scheme import Scheme
from perceptron_tui.notation import listing

MOST_EPOCHS = 10**9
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
        "zeros",
        "Starting weights, or type them: b,w1,w2… (θ first under threshold, no b under none), class after class.",
        "zeros|uniform|positive|B,W1,...",
        _read_init,
        "zeros, uniform, positive, or numbers such as -0.2,0.3,0.1",
        choices=INITS,
    )
    rate: float | None = option(
        None,
        "The learning rate η. Left unset it is 0.1; 1 where it caps the step; a safe rate for a delta rule.",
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

    def __post_init__(self) -> None:
        validate(self)
        if self.update_margin and not self.definition.takes_margin:
            rules = listing([name for name, rule in RULES.items() if rule.takes_margin])
            raise InputError(f"--update-margin is for the rules {rules}, not {self.rule}.")
        if self.decay_steps is not None and self.decay == "none":
            raise InputError("--decay-steps says how fast the rate decays, so it needs --decay inverse or sqrt.")

    def lapsed_by(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The options that must go back to their defaults, because these changes leave them without meaning."""
        if not self.update_margin and self.decay_steps is None:
            return {}
        plain = Settings(rule=changes.get("rule", self.rule), decay=changes.get("decay", self.decay))
        lapsed: dict[str, Any] = {}
        if self.update_margin and not plain.definition.takes_margin:
            lapsed["update_margin"] = 0.0
        if self.decay_steps is not None and plain.decay == "none":
            lapsed["decay_steps"] = "none"
        return {name: value for name, value in lapsed.items() if name not in changes}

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
        return self.init in ("uniform", "positive") or self.order in orders.RANDOM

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

    def typed_starts(self, neurons: int) -> Starts:
        """--init's numbers, dealt out to that many neurons."""
        assert not isinstance(self.init, str)
        size = len(self.init) // neurons
        return tuple(self.from_written(self.init[first : first + size]) for first in range(0, len(self.init), size))

    def init_for(self, other: "Settings", features: int, classes: int) -> str | Sequence[float]:
        """These starting weights, written for another bias or lift so that they keep their lines."""
        if isinstance(self.init, str):
            return self.init
        if (self.scheme_for(classes) is None) != (other.scheme_for(classes) is None):
            return "zeros"
        written: list[float] = []
        for weights, bias in self.typed_starts(classes if self.scheme_for(classes) else 1):
            if other.lift != self.lift:
                weights = weights[:features] + (0.0,) * len(factor_pairs(other.lift, features))
            written += other.as_written(weights, bias)
        return tuple(written)

    def weight_names(self, inputs: int) -> list[str]:
        return [self.bias_symbol] * (self.bias != "none") + [f"w{i + 1}" for i in range(inputs)]
