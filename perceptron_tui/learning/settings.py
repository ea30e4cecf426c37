"""Everything about a run that is not its data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from perceptron_tui.learning.lifts import factor_pairs
from perceptron_tui.learning.options import LARGEST, SMALLEST, choice, option, real, validate, whole, within

MOST_EPOCHS = 10**9
RULES = {
    "perceptron": "Updates on each mistake, and stops after an epoch with none.",
    "delta": "Adaline: w += η(t - sum)x at every step, with t = ±1.",
    "batch-delta": "Gradient descent on E = ½Σ(t - sum)²: the delta terms, applied once an epoch.",
    "batch-perceptron": "The perceptron's updates, added up and applied once an epoch.",
    "pocket": "The perceptron; the result is the weights with the fewest errors so far.",
    "averaged": "The perceptron; the result is the mean of the weights after every step.",
}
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
ORDERS = {
    "given": "First row to last.",
    "reversed": "Last row to first.",
    "shuffle": "A new random order in each epoch.",
    "mistake": "A random misclassified sample each time, until there is none.",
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
    rule: str = choice("How the weights learn.", RULES)
    formula: str = choice("How your course writes the perceptron's update.", FORMULAS)
    tie: str = choice("What a sum of exactly 0 predicts.", TIES)
    bias: str = choice("The constant term of the sum.", BIASES)
    init: str | Sequence[float] = option(
        "zeros",
        "Starting weights, or type them: b,w1,w2… (θ first under threshold, no b under none).",
        "zeros|uniform|positive|B,W1,...",
        _read_init,
        "zeros, uniform, positive, or numbers such as -0.2,0.3,0.1",
        choices=INITS,
    )
    rate: float | None = option(
        None,
        "The learning rate η. Left unset it is 0.1, or a rate that is safe for a delta rule.",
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
    order: str = choice("The order in which samples are visited.", ORDERS)
    scale: str = choice("Rescaling of the inputs, measured on the training rows.", SCALES)
    lift: str = choice("Added inputs, which let the boundary curve.", LIFTS)
    seed: int = whole(0, "Decides generated data, the split, random weights and random order.", 0, 2**32 - 1)

    def __post_init__(self) -> None:
        validate(self)

    @property
    def is_delta(self) -> bool:
        return self.rule in ("delta", "batch-delta")

    @property
    def is_batch(self) -> bool:
        return self.rule in ("batch-delta", "batch-perceptron")

    @property
    def learns_bias(self) -> bool:
        return self.bias in ("learned", "threshold")

    @property
    def has_fixed_order(self) -> bool:
        return self.order in ("given", "reversed")

    @property
    def is_random(self) -> bool:
        return self.init in ("uniform", "positive") or not self.has_fixed_order

    @property
    def result_name(self) -> str:
        """What the result is called, for the rules whose result is not the weights that are learning."""
        return {"pocket": "pocket", "averaged": "mean"}.get(self.rule, "")

    @property
    def update_noun(self) -> str:
        """What `updates` counts. A batch rule adds up many terms for each move of the weights."""
        return "summed term" if self.is_batch else "update"

    @property
    def stride(self) -> int:
        """How many times η·x one mistake moves the weights."""
        return 2 if self.formula == "bipolar" and not self.is_delta else 1

    @property
    def negative_output(self) -> int:
        """How the negative class is written in the arithmetic."""
        return 0 if self.formula == "binary" and not self.is_delta else -1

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

    def init_for(self, other: "Settings", features: int) -> str | Sequence[float]:
        """These starting weights, written for another bias or lift so that they keep their line."""
        if isinstance(self.init, str):
            return self.init
        weights, bias = self.from_written(self.init)
        if other.lift != self.lift:
            weights = weights[:features] + (0.0,) * len(factor_pairs(other.lift, features))
        return tuple(other.as_written(weights, bias))

    def weight_names(self, inputs: int) -> list[str]:
        return [self.bias_symbol] * (self.bias != "none") + [f"w{i + 1}" for i in range(inputs)]
