"""A rate that falls as the run goes on."""

import math

DECAYS = {
    "none": "The rate stays as it is.",
    "inverse": "The rate is η/(1 + k), where k counts finished epochs.",
    "sqrt": "The rate is η/√(1 + k), where k counts finished epochs.",
}
NONE, INVERSE, SQRT = range(len(DECAYS))


def decayed(rate: float, decay: int, step: int, rows: int, decay_steps: int) -> float:
    """The rate of a step, counted from 1. With `decay_steps`, k counts so many finished steps instead of epochs."""
    if decay == NONE:
        return rate
    k = (step - 1) / decay_steps if decay_steps else (step - 1) // rows
    return rate / (1 + k) if decay == INVERSE else rate / math.sqrt(1 + k)
