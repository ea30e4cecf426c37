"""Independent random streams from one seed."""

from enum import IntEnum

import numpy as np


class Purpose(IntEnum):
    DATA = 0
    NOISE = 1
    SPLIT = 2
    WEIGHTS = 3
    ORDER = 4
    FIGURE = 5
    EXERCISE = 6


def stream(seed: int, purpose: Purpose, block: int = 0) -> np.random.Generator:
    return np.random.default_rng([seed, int(purpose), block])
