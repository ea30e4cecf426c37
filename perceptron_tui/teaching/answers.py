"""Numbers as a learner writes them, and how closely each can be held to the truth."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import lru_cache

from perceptron_tui.learning.names import symbol_of
from perceptron_tui.notation import name_key

# Further places are a calculator's rounding noise.
MOST_PLACES = 9
# What a short number such as 0.1 is taken to claim: 0.10.
USUAL_PLACES = 2
WORKING = ("sum", "o", "y", "target", "delta", "count")
"""The values that belong to a step, as do h1, h2… All others are weights."""
CLASS_VALUES = ("y", "target")
_DIGITS_THAT_SHOW_ROUNDING = 3
_TOLERANCES_IN_AN_UPDATE = 4
_PLAIN_DECIMAL = re.compile(r"-?\d{1,99}(\.\d+)?")


@lru_cache(maxsize=4096)
def is_working(name: str) -> bool:
    return symbol_of(name) in WORKING or (name[1:].isdecimal() and name[0] == "h")


@dataclass(frozen=True)
class Answer:
    """What a learner wrote for one step, under the names in WORKING, `b` or `θ`, and `w1`…

    With a neuron for each class, names end in the class's, and `y` and `target` are places among the classes.
    """

    values: Mapping[str, float] = field(default_factory=dict)
    places: Mapping[str, int] = field(default_factory=dict)
    step: int | None = None

    @property
    def weights(self) -> dict[str, float]:
        return {name: value for name, value in self.values.items() if not is_working(name)}

    @property
    def has_working(self) -> bool:
        return any(map(is_working, self.values))

    @property
    def has_sum(self) -> bool:
        return "sum" in map(symbol_of, self.values)


Tolerance = Callable[[Answer, str], float]
"""How far the value of that name may lie from the truth."""


@dataclass(frozen=True)
class Precision:
    """Each cell counts to its own last place, but never to so few places that an update could hide in them."""

    assumed_places: int = USUAL_PLACES
    weight_change: float = 0.0
    """The largest true change from one row to the next; 0 if there is none."""
    sum_change: float = 0.0

    @classmethod
    def of(cls, answers: Sequence[Answer], weight_change: float, sum_change: float) -> Precision:
        finest = max((places for answer in answers for places in answer.places.values()), default=0)
        is_to_one_place = finest < USUAL_PLACES and weight_change >= 1
        return cls(1 if is_to_one_place else USUAL_PLACES, weight_change, sum_change)

    @property
    def greatest_slack(self) -> float:
        """The most that may be forgiven in a weight, so that no update can hide in it."""
        return self.weight_change / _TOLERANCES_IN_AN_UPDATE

    def change(self, name: str) -> float:
        return self.sum_change if is_working(name) else self.weight_change

    def __call__(self, answer: Answer, name: str) -> float:
        return half_unit(self.places(answer, name))

    def places(self, answer: Answer, name: str) -> int:
        places = min(answer.places[name], MOST_PLACES)
        if abs(answer.values[name]) * 10.0**places < 10 ** (_DIGITS_THAT_SHOW_ROUNDING - 1):
            places = max(places, self.assumed_places)
        if change := self.change(name):
            places = max(places, places_to_show(change))
        return places


def half_unit(places: int) -> float:
    return 0.5 * 10.0**-places


def places_to_show(change: float) -> int:
    """The fewest decimal places whose rounding stays well below a change of that size."""
    return math.ceil(-math.log10(2 * change / _TOLERANCES_IN_AN_UPDATE) - 1e-9)


@lru_cache(maxsize=4096)
def read_amount(text: str) -> tuple[float, int]:
    """A decimal or a fraction, and how many decimal places it shows. Raises ValueError for anything else."""
    if _PLAIN_DECIMAL.fullmatch(text):
        return float(text), len(text.partition(".")[2])
    text = name_key(text).replace("\u2212", "-").replace("\u2044", "/").replace(",", ".").replace(" ", "")
    top, slash, bottom = text.partition("/")
    try:
        parts = [Decimal(top), Decimal(bottom if slash else 1)]
        if any(not part.is_finite() or abs(part.adjusted()) > 300 for part in parts):
            raise ValueError(text)
        places = MOST_PLACES if slash else -int(parts[0].as_tuple().exponent)
        return float(Fraction(parts[0]) / Fraction(parts[1])), places
    except InvalidOperation, ZeroDivisionError, OverflowError:
        raise ValueError(text) from None
