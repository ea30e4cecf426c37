"""What `train` prints about a finished run, as text or as JSON."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from perceptron_tui.analysis.endings import explain_ending, needs_analysis
from perceptron_tui.analysis.separability import judge
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.models.confusion import Confusion
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import State
from perceptron_tui.notation import aligned, counted, number, plain
from perceptron_tui.teaching.arithmetic import sum_formula, update_rule, update_symbols, update_timing
from perceptron_tui.teaching.class_arithmetic import short_names
from perceptron_tui.teaching.reports import confusion_table, describe_accuracy, describe_data

_SECONDS_FOR_VERDICT = 5.0


def as_json_record(model: Model) -> dict[str, Any]:
    dataset, result = model.run.dataset, model.result
    about = dataset.about
    return {
        "outcome": model.outcome,
        "epochs": model.epochs,
        "steps": model.steps,
        "updates": model.updates,
        "rate": model.rate,
        "weights": model.weights.tolist(),
        "bias": np.array(model.bias).tolist(),
        "inputs": model.run.input_names,
        "features": about.features,
        "label": about.label,
        **_classes(model.run),
        "rows": len(dataset.train) + len(dataset.test),
        "train_rows": len(dataset.train),
        "test_rows": len(dataset.test),
        "skipped_rows": about.skipped_rows,
        "notes": about.notes,
        "train_accuracy": model.train_accuracy,
        "test_accuracy": model.test_accuracy,
        **_evaluation(model.run, "train", result.train),
        **_evaluation(model.run, "test", result.test),
    }


def _classes(run: Run) -> dict[str, Any]:
    about = run.dataset.about
    if run.scheme is None:
        return {"positive": about.positive, "negative": about.negative}
    return {"classes": about.class_names, "multiclass": run.scheme.name}


def _evaluation(run: Run, part: str, confusion: Confusion) -> dict[str, Any]:
    counts = confusion.counts
    if run.scheme:
        known = {"confusion": counts, "precision": confusion.precisions, "recall": confusion.recalls}
    else:
        (true_negative, false_positive), (false_negative, true_positive) = counts
        known = {
            "confusion": {
                "true_positive": true_positive,
                "false_negative": false_negative,
                "false_positive": false_positive,
                "true_negative": true_negative,
            }
        }
    return {f"{part}_{name}": value if confusion.rows else None for name, value in known.items()}


def summary(model: Model, end: State) -> Iterator[str]:
    run, settings = model.run, model.run.settings
    yield from describe_data(run.dataset)
    timing = f" {update_timing(run)}" if settings.margin else ""
    scheme = f" by {run.scheme.name}" if run.scheme else ""
    ties = [] if run.competes else [f"tie {settings.tie}"]
    if run.scheme:
        ties.append(f"class tie {settings.class_tie}")
    yield (
        f"Rule: {settings.rule}{scheme}, {update_rule(run)}{timing} with {update_symbols(run)}; "
        f"sum = {sum_formula(settings)}; {', '.join(ties)}."
    )
    yield ""
    counts = ", ".join(
        map(counted, (model.epochs, model.steps, model.updates), ("epoch", "step", run.rule.update_noun))
    )
    yield f"Outcome: {model.outcome} ({counts})"
    ending = explain_ending(run, end, judge(run, _SECONDS_FOR_VERDICT) if needs_analysis(run, end) else Verdict())
    yield ending.sentence
    if ending.remedy:
        yield f"Try {as_arguments(ending.remedy)} to {ending.offer}."
    yield ""
    kept = f" of the {run.keeper.name}" if run.keeper.has_own_weights else " at the end" if run.keeper.name else ""
    yield f"Weights{kept}{', in the units of the data' * (settings.scale != 'none')}:"
    yield from (f"  {line}" for line in _weights(model))
    whose = f" of the {run.keeper.name}" if run.keeper.name and not run.keeper.has_own_weights else ""
    for title, confusion in (("Training", model.result.train), ("Test", model.result.test)):
        if confusion.rows:
            yield ""
            yield f"{title} accuracy{whose}: {describe_accuracy(confusion)}"
            yield from (f"  {line}" for line in _matrix(confusion, run))


def _weights(model: Model) -> list[str]:
    """A row for each weight, and a column for each neuron."""
    run, settings = model.run, model.run.settings
    meanings = [{"b": "bias", "θ": "threshold"}[settings.bias_symbol]] if settings.bias_symbol else []
    columns = [settings.as_written(line.user_weights.tolist(), line.user_bias) for line in model.learner.lines]
    names = zip(settings.weight_names(run.width), meanings + run.input_names, zip(*columns, strict=True), strict=True)
    rows = [[name, plain(meaning), *map(number, values)] for name, meaning, values in names]
    return aligned([["", "", *short_names(run)], *rows] if run.scheme else rows, left=2)


def _matrix(confusion: Confusion, run: Run) -> list[str]:
    names = list(map(plain, run.dataset.about.class_names))
    headings = short_names(run) if len(names) > 2 else [f"predicted {name}" for name in names]
    table = confusion_table(confusion, headings, [f"is {name}" for name in names])
    if len(names) > 2:
        table[0][0] = "predicted:"
    return aligned(table, left=1)
