"""The names of a run's numbers, as tables have them. Those of a class or a hidden unit end in its name."""

from collections.abc import Iterable

from perceptron_tui.learning.limits import MOST_ALPHAS_LISTED
from perceptron_tui.learning.setup import Setup


def of_owner(symbol: str, owner: str) -> str:
    return f"{symbol}_{owner}" if owner else symbol


def symbol_of(name: str) -> str:
    return name.partition("_")[0]


def unit_names(setup: Setup) -> list[str]:
    return [f"h{unit + 1}" for unit in range(setup.settings.hidden or 0)]


def output_names(setup: Setup) -> list[str]:
    """A single output needs none."""
    return list(setup.dataset.about.class_names) if setup.scheme else [""]


def for_each_neuron(setup: Setup, symbols: Iterable[str]) -> list[str]:
    """Output after output."""
    listed = list(symbols)
    return [of_owner(symbol, owner) for owner in output_names(setup) for symbol in listed]


def weight_symbols(setup: Setup) -> list[tuple[str, list[str]]]:
    """Each neuron in the order of --init, with the symbols of its weights other than the bias."""

    def numbered(count: int) -> list[str]:
        return [f"w{i + 1}" for i in range(count)]

    own = numbered(setup.settings.hidden or setup.width)
    if setup.settings.kernel != "none":
        own = [f"alpha{row}" for row in setup.dataset.train.numbers] if setup.rows <= MOST_ALPHAS_LISTED else []
    return [(unit, numbered(setup.width)) for unit in unit_names(setup)] + [(name, own) for name in output_names(setup)]


def weight_names(setup: Setup, bias_symbol: str = "") -> list[str]:
    """Those of what a learner has `written`."""
    bias = [bias_symbol or setup.settings.bias_symbol] * (setup.settings.bias != "none")
    return [of_owner(symbol, owner) for owner, symbols in weight_symbols(setup) for symbol in (*bias, *symbols)]
