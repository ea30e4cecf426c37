"""Which side a sum is on, and which of equal scores wins. Every tie is decided here."""

import math
from typing import Any

import numpy as np

from perceptron_tui.learning.arrays import Bools, Classes, Floats
from perceptron_tui.learning.state import Vector

TIE_SIDES = {"positive": 1.0, "negative": -1.0, "mistake": 0.0}
"""What a sum of 0 predicts in training; 0 is neither class."""
CLASS_TIE_SIDES = {"first": -1.0, "last": 1.0, "mistake": 0.0}
"""Towards which end of the classes a tie goes in training; 0 is against the true class."""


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


def top_other_score(scores: Vector, own: int) -> float:
    top = -math.inf
    for other in range(len(scores)):
        score = scores[other] if other != own else -math.inf
        top = score if score > top else top
    return top


def best_rival(scores: Vector, own: int, class_tie: float, zero: float) -> int:
    """The class other than `own` with the top score."""
    top, rival = top_other_score(scores, own), 1 if own == 0 else 0
    for other in range(len(scores)):
        if other != own and top - scores[other] <= zero:
            rival = other
            if class_tie <= 0:
                break
    return rival


def tie_between(own: int, rival: int, class_tie: float) -> float:
    """The tie rule for the lead of `own` over `rival`, as if it were a neuron's sum with a target of +1."""
    return class_tie if own > rival else -class_tie


def is_beaten(scores: Vector, own: int, class_tie: float, zero: float) -> Any:
    lead = scores[own] - top_other_score(scores, own)
    if abs(lead) > zero:
        return lead < 0
    return is_mistake(lead, 1, tie_between(own, best_rival(scores, own, class_tie, zero), class_tie), zero)


def top_classes(scores: Floats, class_tie: str) -> Classes:
    """Outside training, for each row of scores. A class at a time, since numpy is slow along a short last axis."""
    beats = np.greater_equal if side_outside_training(CLASS_TIE_SIDES[class_tie]) > 0 else np.greater
    chosen, top = np.zeros_like(scores[..., 0], np.int8), scores[..., 0].copy(order="K")
    for each in range(1, scores.shape[-1]):
        np.maximum(chosen, beats(scores[..., each], top) * np.int8(each), out=chosen)
        np.maximum(top, scores[..., each], out=top)
    return chosen


def levelled(scores: Floats, zero: float) -> Floats:
    """In floats, a score that falls short of its row's top by mere rounding noise is equal to it."""
    if not zero:
        return scores
    top = scores.max(axis=-1, keepdims=True)
    return np.where(top - scores <= zero, top, scores)


def is_negligible(factor: float, rate: float, zero: float) -> bool:
    """Whether a descent's factor is only rounding noise."""
    return abs(factor) <= zero * rate
