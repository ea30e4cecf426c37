"""The names of a run's numbers, as tables have them. With a neuron for each class, they end in the class's name."""

from collections.abc import Iterable

from perceptron_tui.learning.setup import Setup


def of_class(symbol: str, class_name: str) -> str:
    return f"{symbol}_{class_name}"


def symbol_of(name: str) -> str:
    return name.partition("_")[0]


def for_each_neuron(setup: Setup, symbols: Iterable[str]) -> list[str]:
    """Class after class."""
    listed = list(symbols)
    if setup.scheme is None:
        return listed
    return [of_class(symbol, name) for name in setup.dataset.about.class_names for symbol in listed]


def weight_names(setup: Setup) -> list[str]:
    """In the order of --init."""
    return for_each_neuron(setup, setup.settings.weight_names(setup.width))
