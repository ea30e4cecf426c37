"""An input as it is typed while editing: a value for each feature, and perhaps a label."""

from perceptron_tui.data.choosing.lookup import class_finder
from perceptron_tui.errors import InputError
from perceptron_tui.learning.about import About
from perceptron_tui.learning.dataset import feature_matrix
from perceptron_tui.learning.features import Feature
from perceptron_tui.notation import counted, listing, quoted
from perceptron_tui.teaching.quiz import read_amounts, read_class

_SIGNS = {"+": 1, "1": 1, "+1": 1, "-": 0, "0": 0, "-1": 0}


def wanted_values(about: About) -> str:
    if not about.categories:
        return counted(len(about.features), "number")
    return listing(about.features, most=6)


def read_point(text: str, about: About, takes_label: bool) -> tuple[list[float], int | None]:
    """The inputs, and the class if a label follows them."""
    bare, count = text.strip("() "), len(about.features)
    # A category may have spaces in it, so commas part the values where there are any.
    parts = bare.split(",") if about.categories and "," in bare else bare.replace(",", " ").split()
    values, label = (parts[:count], " ".join(parts[count:]).strip()) if takes_label else (parts, "")
    if not about.categories:
        inputs = [value for value, _ in read_amounts(" ".join(values), count)]
    elif len(values) == count:
        inputs = [
            each for feature, value in zip(about.described, values, strict=True) for each in _inputs(feature, value)
        ]
    else:
        raise InputError(f"Type {counted(count, 'value')}, with commas between: {wanted_values(about)}.")
    feature_matrix([inputs])
    return inputs, _class_of(label, about) if label else None


def _inputs(feature: Feature, typed: str) -> list[float]:
    if not feature.categories:
        return [value for value, _ in read_amounts(typed, 1)]
    if (category := class_finder(feature.categories)(typed)) is None:
        raise InputError(f"{quoted(feature.name)} is {listing(feature.categories, 'or')}, not {quoted(typed.strip())}.")
    return [float(category == each) for each in feature.flagged]


def _class_of(label: str, about: About) -> int:
    if len(about.classes) > 2 or class_finder(about.labels)(label):
        name = read_class(label, about.labels)
        return next(place for place, members in enumerate(about.classes) if name in members)
    if label not in _SIGNS:
        raise InputError(f"{quoted(label)} is not a class here. Use {about.positive[0]}, {about.negative[0]}, + or -.")
    return _SIGNS[label]
