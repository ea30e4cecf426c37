"""The weights that a run starts from: zeros, random ones, or those that were typed."""

import math

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.exact.inputs import Inputs
from perceptron_tui.learning.exact.units import Starts
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import counted

# In deviations of the inputs: how steep a spread line's sum is, and how far from their mean it may pass.
_STEEPNESS = _REACH = 1.2
_LARGEST_OUTPUT_WEIGHT = 0.3


def starting_weights(dataset: Dataset, settings: Settings, inputs: Inputs) -> Starts:
    widths = settings.widths(len(dataset.inputs), len(dataset.about.classes))
    if settings.init == "zeros":
        return tuple(((0.0,) * width, 0.0) for width in widths)
    if settings.init == "spread":
        return _spread(inputs.values, settings, widths)
    if isinstance(settings.init, str):
        least, random = -1 if settings.init == "uniform" else 0, stream(settings.seed, Purpose.WEIGHTS)
        # Two places, so that the weights on screen are the weights in use.
        drawn = (random.uniform(least, 1, width + 1).round(2).tolist() for width in widths)
        return tuple(settings.from_written(row[settings.bias == "none" :]) for row in drawn)
    needed = sum(widths) + len(widths) * (settings.bias != "none")
    if len(settings.init) != needed:
        order = _order_of_init(settings, widths)
        raise InputError(f"--init needs {counted(needed, 'number')} here ({order}), not {len(settings.init)}.")
    return settings.dealt_out(settings.init, widths)


def _order_of_init(settings: Settings, widths: list[int]) -> str:
    def listed(width: int) -> str:
        names = settings.weight_names(width)
        return ",".join(names if len(names) < 6 else [*names[:3], "…", names[-1]])

    outputs = len(widths) - (settings.hidden or 0)
    last = listed(widths[-1]) + (f" for each of the {outputs} classes" if outputs > 1 else "")
    return f"{listed(widths[0])} for each hidden unit, and then {last}" if settings.hidden else last


def _spread(inputs: Floats, settings: Settings, widths: list[int]) -> Starts:
    """Lines in random directions through random places among the rows, so that no unit starts dead or saturated."""
    random, first_layer = stream(settings.seed, Purpose.WEIGHTS), settings.hidden or len(widths)
    mean = inputs.mean(axis=0) if len(inputs) and settings.bias != "none" else np.zeros(widths[0])
    deviation = math.sqrt(float(np.mean((inputs - mean) ** 2))) if len(inputs) else 0.0
    deviation = deviation if 1e-20 < deviation < 1e20 else 1.0
    # Few places, so that the weights on screen are the weights in use.
    places = 1 + math.ceil(math.log10(deviation * math.sqrt(widths[0])) + 0.5)
    starts = []
    for width in widths[:first_layer]:
        direction = random.uniform(-1, 1, width)
        weights = (direction * _STEEPNESS / (np.linalg.norm(direction) * deviation)).round(max(places, 2)) + 0.0
        through = mean + deviation * random.uniform(-_REACH, _REACH, width)
        starts.append((tuple(weights.tolist()), round(-float(weights @ through), 2)))
    for width in widths[first_layer:]:
        bias, *rest = random.uniform(-_LARGEST_OUTPUT_WEIGHT, _LARGEST_OUTPUT_WEIGHT, width + 1).round(2).tolist()
        starts.append((tuple(rest), bias))
    return tuple((weights, 0.0 if settings.bias == "none" else bias) for weights, bias in starts)
