"""What is learned. Each model gives a score to every class for any row."""

from collections.abc import Callable

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line

Learner = Line | Layer | Dual | Network
"""The weights of one moment. Each has `lines` for its outputs, and is `written` as tables have it."""

MakeLearner = Callable[[Floats, float, int], Learner]
"""From a vector and a bias as a state holds them, and a number that each is to be divided by."""


def neurons_of(learner: Learner) -> list[tuple[Floats, float]]:
    """The weights and the bias of each, in the order in which they are written."""
    if isinstance(learner, Dual):
        return list(zip(learner.alphas, learner.biases.tolist(), strict=True))
    hidden = learner.hidden.lines if isinstance(learner, Network) else []
    return [(line.weights, line.bias) for line in (*hidden, *learner.lines)]
