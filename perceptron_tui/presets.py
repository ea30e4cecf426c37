"""Named starting points, and how options are laid over them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from perceptron_tui.data.options import DataOptions
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import listing, quoted


@dataclass(frozen=True)
class Preset:
    summary: str
    data: str
    settings: Settings
    options: DataOptions = field(default_factory=DataOptions)


PRESETS = {
    "origin": Preset(
        "A line through the origin, from random weights, with a test set.",
        "quadrants",
        Settings(formula="bipolar", bias="none", init="uniform", rate=0.1),
        DataOptions(samples=60, test_size=40),
    ),
    "gate": Preset(
        "AND from zero weights, last row first; a sum of 0 gives 0.",
        "and",
        Settings(tie="negative", order="reversed", rate=0.01),
    ),
    "threshold": Preset(
        "Draw your own points; the bias is written as a threshold θ.",
        "canvas",
        Settings(formula="signed", bias="threshold", init="positive", rate=0.1),
    ),
    "iris": Preset(
        "Setosa against virginica on four features, a quarter held out.",
        "iris",
        Settings(rate=0.5, epochs=10),
        DataOptions(features=("all",), positive=("virginica",), negative=("setosa",), test_size=0.25),
    ),
    "species": Preset(
        "All three iris species, shuffled and scaled, at a rate that falls.",
        "iris",
        Settings(order="shuffle", scale="standard", decay="inverse"),
        DataOptions(classes=("all",)),
    ),
    "sklearn": Preset(
        "scikit-learn's Perceptron(shuffle=False, tol=None).",
        "iris",
        Settings(formula="signed", tie="mistake", rate=1),
    ),
}

# Chosen so that the line starts in view, moves often, and settles in under half a minute.
OPENING = Preset("", "blobs", Settings(init=(0, -0.6, 0.8), seed=12), DataOptions(samples=20, margin=0.05, test_size=8))

_CONVENTIONS = ("formula", "tie", "class_tie", "bias")
OPTION_GROUPS = {
    "Learning": tuple(name for name in options_of(Settings) if name not in _CONVENTIONS),
    "Your course's conventions": ("preset", *_CONVENTIONS),
    "Data": tuple(options_of(DataOptions)),
}
"""As the app and --help list them."""


@dataclass(frozen=True)
class Recipe:
    """What was asked for, before any data is read."""

    data: str | None
    options: DataOptions
    settings: Settings
    preset: str | None = None


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"--preset takes {listing(list(PRESETS), 'or')}, not {quoted(name)}.")
    return PRESETS[name]


def partition(values: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data options among `values`, and the settings."""
    data, settings = options_of(DataOptions), options_of(Settings)
    if unknown := [name for name in values if name not in data and name not in settings]:
        known = listing([name.replace("_", "-") for name in (*settings, *data)], most=99)
        raise InputError(f"There is no option {quoted(unknown[0])}. The options are {known}.")
    return {k: v for k, v in values.items() if k in data}, {k: v for k, v in values.items() if k in settings}


def override(settings: Settings, changes: Mapping[str, Any], preset: str | None) -> Settings:
    """A preset's rate holds only for its own rule."""
    result = replace(settings, **settings.lapsed_by(changes), **changes)
    if preset is not None and "rate" not in changes and result.rule != settings.rule:
        own = PRESETS[preset].settings
        if (settings.rule, settings.rate) == (own.rule, own.rate):
            return replace(result, rate=None)
        if (result.rule, result.rate) == (own.rule, None):
            return replace(result, rate=own.rate)
    return result


def resolve(data: str | None, preset: str | None, given: Mapping[str, Any], fallback: Preset | None = None) -> Recipe:
    """Lay the given options over a preset, or over `fallback` if neither data nor a preset is named."""
    data_changes, changes = partition(given)
    has_data = data is not None or "points" in given
    base = find_preset(preset) if preset is not None else None if has_data else fallback
    settings, options = Settings() if base is None else base.settings, DataOptions()
    if base is not None and not has_data:
        data, options = base.data, base.options
        if "test" in given or "test_sheet" in given:
            options = replace(options, test_size=0)
    if not isinstance(settings.init, str) and {"hidden", "kernel"} & set(given):
        settings = replace(settings, init=Settings.init)
    if not isinstance(settings.init, str) and {"bias", "lift", "multiclass", "classes"} & set(given):
        settings = replace(settings, init="uniform")
    return Recipe(data, options.changed_by(data_changes), override(settings, changes, preset), preset)
