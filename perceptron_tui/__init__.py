"""A perceptron whose every step can be inspected, with the arithmetic of paper."""

from perceptron_tui.data.catalog import load
from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.model import Model, fit
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.steps import Step, steps

__version__ = "0.1.0"
__all__ = ["Dataset", "InputError", "Model", "Settings", "Step", "fit", "load", "steps"]
