"""The saved experiment: one JSON file with the data, the settings, the position and the final model."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from fractions import Fraction
from itertools import chain
from operator import index
from pathlib import Path
from typing import Any

import numpy as np

from perceptron_tui.data.catalog import CANVAS, SUMMARIES, Source
from perceptron_tui.data.formats.foreign import JSON, conversion
from perceptron_tui.data.options import FILE_OPTIONS, DataOptions
from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import InputError, reason
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.migration import upgraded
from perceptron_tui.learning.about import About, BiasColumn
from perceptron_tui.learning.dataset import Dataset, Rows, feature_matrix
from perceptron_tui.learning.limits import MAX_CLASSES, MAX_ROWS
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.classifier import Classifier, ClassifierSet
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.options import changed
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import plain
from perceptron_tui.presets import PRESETS

FORMAT = "perceptron-tui experiment"
VERSION = 2
_MAX_BYTES = 2**32
_VALUES_AT_ONCE = 8_000
_NESTED = ("classes", "categories", "bias_column", "image")
_FRACTION = re.compile(r"-?\d+(/\d+)?")


@dataclass(frozen=True)
class Saved:
    experiment: Experiment
    position: int
    classifier: Classifier | ClassifierSet | None


def is_saved_name(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".json")


def saved_text(experiment: Experiment, position: int, model: Model | None) -> Iterator[str]:
    """The file in pieces, with the short parts first so that a person can read them."""
    source, dataset = experiment.source, experiment.dataset
    is_built_in = source is not None and source.name in SUMMARIES and not experiment.options.has_test_table
    head = {
        "format": FORMAT,
        "version": VERSION,
        "settings": asdict(experiment.settings),
        "preset": experiment.preset,
        "position": position,
        "model": model and _model_record(model),
        "source": {"name": source.name, "options": changed(experiment.options)} if source and is_built_in else None,
        "about": _about_record(dataset.about),
    }
    yield "{\n" + "".join(f' "{key}": {json.dumps(value, allow_nan=False)},\n' for key, value in head.items())
    for key, rows, end in (("train", dataset.train, ",\n"), ("test", dataset.test, "\n}\n")):
        for opening, values in (
            (f' "{key}": {{\n  "rows": [', rows.numbers),
            ('],\n  "classes": [', rows.classes),
            ('],\n  "x": [', rows.X),
        ):
            yield opening
            count = max(1, _VALUES_AT_ONCE * len(values) // max(values.size, 1))
            for start in range(0, len(values), count):
                yield (
                    "," * bool(start) + json.dumps(values[start : start + count].tolist(), separators=(",", ":"))[1:-1]
                )
        yield "]\n }" + end


def _about_record(about: About) -> dict[str, Any]:
    return asdict(about) | {"bias_column": about.bias_column and about.bias_column._asdict()}


def _model_record(model: Model) -> dict[str, Any]:
    classifiers = [line.classifier for line in model.learner.lines] if isinstance(model.learner, Line | Layer) else []
    return {
        "kind": model.result.kind,
        "outcome": model.outcome,
        "epochs": model.epochs,
        "steps": model.steps,
        "updates": model.updates,
        **model.as_numbers(),
        "fractions": [str(fraction) for each in classifiers for fraction in each.fractions()],
        "zero": model.run.zero,
    }


def open_saved(path: str | os.PathLike[str]) -> Saved:
    file, name = Path(os.path.expanduser(path)), plain(str(path))
    try:
        status = file.stat()
        content = b"" if status.st_size > _MAX_BYTES else file.read_bytes()
    except (OSError, ValueError) as why:
        raise InputError(f"Cannot read {name}: {reason(why)}.") from None
    if status.st_size > _MAX_BYTES:
        raise InputError(f"{name} is larger than 4 GB, which is the limit for a saved experiment.")
    try:
        record = json.loads(content)
    except ValueError, RecursionError:
        if FORMAT.encode() in content[:200] or not content.strip():
            raise InputError(f"{name} is cut short or damaged: it is not complete JSON.") from None
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        problem = f"{name} is not a saved perceptron-tui experiment, which s or --save makes."
        if record is None:
            raise InputError(problem)
        raise InputError(f"{problem} Tables in JSON are not read here. {conversion(JSON, os.fspath(path))}")
    if isinstance(version := record.get("version"), int) and version > VERSION:
        raise InputError(
            f"{name} is in format version {version}, from a newer perceptron-tui; this one reads up to "
            f"version {VERSION}. Upgrade to open it."
        )
    try:
        return _rebuild(
            upgraded(record), replace(Origin.of(name, str(file), status, content), is_saved_experiment=True)
        )
    except KeyError as missing:
        raise InputError(f"{name} is damaged: it lacks {plain(str(missing))}.") from None
    except (ValueError, TypeError, AttributeError, ArithmeticError) as why:
        raise InputError(f"{name} is damaged: {plain(str(why)).rstrip('.')}.") from None


def _rebuild(record: Mapping[str, Any], origin: Origin) -> Saved:
    position = record["position"]
    if record["version"] != VERSION or type(position) is not int or position < 0:
        raise ValueError("its version or position is not a whole number")
    settings, about = _settings(record["settings"]), _about(record["about"])
    dataset = Dataset.from_rows(about, _rows(record["train"], about), _rows(record["test"], about))
    source, options = _source(record["source"], dataset, settings)
    preset = record["preset"] if record["preset"] in PRESETS else None
    model = record["model"]
    experiment = Experiment(dataset, settings, source, options, preset, origins=[origin])
    # Any other kind of model is more than its weights, and is trained again from the file.
    is_just_weights = model is not None and model["kind"] in (Line.kind, Layer.kind)
    return Saved(experiment, position, _classifier(model, experiment.run) if is_just_weights else None)


def _settings(record: Mapping[str, Any]) -> Settings:
    """Zeros count as not chosen, so that a hidden layer which is added later starts at random."""
    settings = Settings(**record)
    return replace(settings, init=Settings.init) if settings.init == "zeros" and not settings.hidden else settings


def _source(
    record: Mapping[str, Any] | None, dataset: Dataset, settings: Settings
) -> tuple[Source, DataOptions] | tuple[None, None]:
    """The built-in data that the file names, if that still gives the saved rows. Otherwise they stand alone."""
    if not record or record["name"] not in SUMMARIES or record["name"] == CANVAS:
        return None, None
    # A file from someone else must not make us read another file.
    source, options = Source.open(record["name"]), DataOptions(**record["options"] | dict.fromkeys(FILE_OPTIONS))
    with suppress(InputError):
        if source.dataset(options, settings.seed).has_rows_of(dataset):
            return source, options
    return None, None


def _about(record: Mapping[str, Any]) -> About:
    blank = About("", ("",))
    values = {each.name: record[each.name] for each in fields(About) if each.name not in _NESTED}
    values = {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}
    for name, value in values.items():
        is_list_of_text = not isinstance(value, tuple) or all(isinstance(item, str) for item in value)
        if (
            type(value) is not type(getattr(blank, name))
            or not is_list_of_text
            or (getattr(blank, name) and value == ())
        ):
            raise ValueError(f"its {name} is of the wrong kind")
    about = About(**values, classes=_classes(record), image=tuple(map(index, record.get("image", ()))))
    return replace(about, categories=_categories(record, about), bias_column=_bias_column(record, about))


def _classes(record: Mapping[str, Any]) -> tuple[tuple[str, ...], ...]:
    classes = record["classes"]
    are_lists = all(members and isinstance(members, list) for members in classes)
    if not (are_lists and 2 <= len(classes) <= MAX_CLASSES and all(isinstance(name, str) for name in chain(*classes))):
        raise ValueError("its classes are of the wrong kind")
    return tuple(map(tuple, classes))


def _categories(record: Mapping[str, Any], about: About) -> tuple[tuple[str, ...], ...]:
    categories = tuple(map(tuple, record["categories"]))
    is_text = all(isinstance(word, str) for words in categories for word in words)
    if not is_text or len(categories) not in (0, len(about.features)):
        raise ValueError("its categories do not match its features")
    return categories


def _bias_column(record: Mapping[str, Any], about: About) -> BiasColumn | None:
    if record["bias_column"] is None:
        return None
    column = BiasColumn(**record["bias_column"])
    places = range(len(about.features) + (not column.is_feature))
    if list(map(type, column)) != [str, int, int, bool] or abs(column.value) != 1 or column.place not in places:
        raise ValueError("its bias column does not match its features")
    return column


def _rows(record: Mapping[str, Any], about: About) -> Rows:
    classes, numbers = np.array(record["classes"], dtype=np.float64), np.array(record["rows"], dtype=np.int64)
    X = feature_matrix(record["x"] or np.zeros((0, len(about.inputs))))
    is_aligned = classes.shape == numbers.shape == (len(X),) and X.shape[1] == len(about.inputs)
    if not is_aligned or len(X) > MAX_ROWS or not np.isin(classes, range(len(about.classes))).all():
        raise ValueError("its rows, classes and features do not match")
    return Rows(X, classes.astype(np.int8), numbers)


def _classifier(model: Mapping[str, Any], run: Run) -> Classifier | ClassifierSet:
    texts, size, settings = model["fractions"], run.width + 1, run.settings
    if len(texts) != run.neurons * size or not all(map(_FRACTION.fullmatch, texts)):
        raise ValueError("its model does not fit its features")

    def member(first: int) -> Classifier:
        fractions = list(map(Fraction, texts[first : first + size]))
        *weights, bias = map(float, fractions)
        return Classifier(np.array(weights), bias, lambda: fractions, settings.lift, settings.tie, float(model["zero"]))

    members = list(map(member, range(0, len(texts), size)))
    return ClassifierSet(members, settings.class_tie) if run.scheme else members[0]
