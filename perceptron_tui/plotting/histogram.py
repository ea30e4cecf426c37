"""How many runs took how many updates."""

import math
from collections.abc import Sequence

import numpy as np

from perceptron_tui.plotting.geometry import Axis, round_step
from perceptron_tui.plotting.strokes import bar_chart


def histogram(counts: Sequence[int], width: int, height: int) -> list[str]:
    """Every bar covers the same number of whole values."""
    width = max(width, 30)
    least, most = min(counts), max(counts)
    size = int(round_step(max(1, math.ceil((most - least + 1) / (width // 4)))))
    first = least // size
    heights = np.bincount(np.array(counts) // size - first, minlength=2)
    axis = Axis(first * size - 0.5, (first + len(heights)) * size - 0.5)
    positions = (np.arange(len(heights)) + 0.5) / len(heights)
    ticks = [tick for tick in axis.ticks(width // 12) if "." not in tick[1]]
    return bar_chart(positions.tolist(), heights.tolist(), ticks, (width, height))
