"""The runs of the models that go beyond one line, and the choice among all runs."""

from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.rules.rule import Rule
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.runs.network import BackpropagationRun, MachineRun
from perceptron_tui.learning.settings import Settings


def run_for(dataset: Dataset, settings: Settings, rule: Rule | None = None) -> Run:
    """`rule` stands in for the one that the settings name."""
    if settings.kernel != "none":
        return DualRun(dataset, settings, rule)
    if settings.hidden:
        return (BackpropagationRun if settings.backpropagates else MachineRun)(dataset, settings, rule)
    return Run(dataset, settings, rule)
