"""A perceptron whose every step can be inspected, with the arithmetic of paper."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from perceptron_tui.data.catalog import load
    from perceptron_tui.errors import InputError
    from perceptron_tui.learning.class_record import ClassStep
    from perceptron_tui.learning.dataset import Dataset
    from perceptron_tui.learning.model import Model, fit
    from perceptron_tui.learning.record import Step
    from perceptron_tui.learning.settings import Settings
    from perceptron_tui.learning.steps import steps

__version__ = "0.1.0"
__all__ = ["ClassStep", "Dataset", "InputError", "Model", "Settings", "Step", "fit", "load", "steps"]
_HOMES = {
    "ClassStep": "learning.class_record",
    "Dataset": "learning.dataset",
    "InputError": "errors",
    "Model": "learning.model",
    "Settings": "learning.settings",
    "Step": "learning.record",
    "fit": "learning.model",
    "load": "data.catalog",
    "steps": "learning.steps",
}


def __getattr__(name: str) -> Any:
    """Names are imported on first use, so that the command can take charge of ctrl+c before numpy loads."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
