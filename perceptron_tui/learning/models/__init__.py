"""What is learned. Each model gives a score to every class for any row."""

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.setup import Setup

Learner = Line | Layer
"""The weights of one moment."""


def learner_of(setup: Setup, counts: Floats, bias_count: float, divisor: int = 1) -> Learner:
    """From a vector and a bias as a state holds them, each to be divided by `divisor`."""
    return Layer(setup, counts, divisor) if setup.scheme else Line(setup, counts, bias_count, divisor)
