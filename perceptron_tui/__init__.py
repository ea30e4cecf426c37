"""A perceptron whose every step can be inspected, with the arithmetic of paper."""

# Lazily, so that the command can take charge of ctrl+c before numpy loads.
lazy from perceptron_tui.data.catalog import load
lazy from perceptron_tui.errors import InputError
lazy from perceptron_tui.learning.class_record import ClassStep
lazy from perceptron_tui.learning.dataset import Dataset
lazy from perceptron_tui.learning.model import Model, fit
lazy from perceptron_tui.learning.record import Step
lazy from perceptron_tui.learning.settings import Settings
lazy from perceptron_tui.learning.steps import steps

__version__ = "0.1.0"
__all__ = ["ClassStep", "Dataset", "InputError", "Model", "Settings", "Step", "fit", "load", "steps"]
