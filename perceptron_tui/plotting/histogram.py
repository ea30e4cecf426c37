"""How many runs came to each value."""

import math

import numpy as np

from perceptron_tui.analysis.batches import Batch
from perceptron_tui.plotting.geometry import Axis, round_step
from perceptron_tui.plotting.strokes import bar_chart


def histogram(batch: Batch, width: int, height: int) -> list[str]:
    """Of the batch's measure. Bars are of one round width, and for a count each covers as many whole values."""
    measure, width = batch.measure(), max(width, 30)
    values = np.array(batch.values(measure))
    if not batch.differs_in(measure):
        return [f"Every run came to the same: {measure.worded(values[0])}."]
    spread, bars = float(np.ptp(values)), width // 4
    size = round_step(math.ceil((spread + 1) / bars) if measure.is_count else spread / bars)
    # Bars of a count begin halfway between two whole values, and the others are centred on round ones.
    shift = 0.5 if measure.is_count else size / 2
    places = np.floor((values + shift) / size).astype(np.int64)
    heights = np.bincount(places - places.min(), minlength=2)
    axis = Axis(places.min() * size - shift, (places.min() + len(heights)) * size - shift)
    positions = (np.arange(len(heights)) + 0.5) / len(heights)
    ticks = [tick for tick in axis.ticks(width // 12) if not (measure.is_count and "." in tick[1])]
    return bar_chart(positions.tolist(), heights.tolist(), ticks, (width, height))
