"""Which side a sum is on. Every tie is decided here, for one sum or an array of them."""

from typing import Any

from perceptron_tui.learning.arrays import Bools, Floats

TIE_SIDES = {"positive": 1.0, "negative": -1.0, "mistake": 0.0}
"""What a sum of 0 predicts in training; 0 is neither class."""


def is_mistake(total: Any, target: Any, tie: float, zero: float) -> Any:
    """In training. A sum no larger than `zero` is a tie."""
    lead = total * target
    return (lead < -zero) | ((lead <= zero) & (tie * target <= 0))


def is_within_margin(lead: Any, edge: float, includes_edge: bool) -> Any:
    """`lead` is d·sum."""
    return (lead < edge) | (includes_edge & (lead == edge))


def side_outside_training(tie: float) -> float:
    """A prediction must name a class."""
    return 1.0 if tie > 0 else -1.0


def positive_side(sums: Floats, tie: str) -> Bools:
    """Outside training."""
    return sums >= 0 if side_outside_training(TIE_SIDES[tie]) > 0 else sums > 0
