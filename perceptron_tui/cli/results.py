"""What `train` prints about a finished run, as text or as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from perceptron_tui.analysis.endings import explain_ending, needs_analysis
from perceptron_tui.analysis.separability import judge
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.models.confusion import Confusion
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.names import unit_names
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.state import State
from perceptron_tui.notation import aligned, counted, number, plain, vector
from perceptron_tui.teaching.arithmetic import sum_formula, update_rule, update_symbols, update_timing
from perceptron_tui.teaching.class_arithmetic import short_names
from perceptron_tui.teaching.reports import confusion_table, describe_accuracy, describe_data

_SECONDS_FOR_VERDICT = 5.0
_MOST_COUNTS_LISTED = 30


def as_json_record(model: Model) -> dict[str, Any]:
    dataset, result = model.run.dataset, model.result
    about = dataset.about
    return {
        "outcome": model.outcome,
        "epochs": model.epochs,
        "steps": model.steps,
        "updates": model.updates,
        "rate": model.rate,
        **({"gamma": model.run.space.gamma} if isinstance(model.run, DualRun) and model.run.space.gamma else {}),
        **model.as_numbers(),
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
        map(counted, (model.epochs, model.steps, model.updates), ("epoch", "step", run.rule.update_noun), strict=True)
    )
    yield f"Outcome: {model.outcome} ({counts})"
    ending = explain_ending(run, end, judge(run, _SECONDS_FOR_VERDICT) if needs_analysis(run, end) else Verdict())
    yield ending.sentence
    if ending.remedy:
        yield f"Try {as_arguments(ending.remedy)} to {ending.offer}."
    for name, changes in ending.others.items():
        yield f"For {name}, add {as_arguments(changes)}."
    yield ""
    kept = f" of the {run.keeper.name}" if run.keeper.has_own_weights else " at the end" if run.keeper.name else ""
    yield f"Weights{kept}{', in the units of the data' * (settings.scale != 'none' and settings.kernel == 'none')}:"
    yield from (f"  {line}" for line in _weights(model))
    whose = f" of the {run.keeper.name}" if run.keeper.name and not run.keeper.has_own_weights else ""
    for title, confusion in (("Training", model.result.train), ("Test", model.result.test)):
        if confusion.rows:
            yield ""
            yield f"{title} accuracy{whose}: {describe_accuracy(confusion)}"
            yield from (f"  {line}" for line in _matrix(confusion, run))


def _weights(model: Model) -> list[str]:
    run, learner = model.run, model.learner
    outputs = short_names(run) if run.scheme else []
    if isinstance(learner, Dual):
        return _counts(model, learner)
    if not isinstance(learner, Network):
        return _table(run, learner.lines, outputs, run.input_names)
    hidden = _table(run, learner.hidden.lines, unit_names(run), run.input_names)
    return [*hidden, "", *_table(run, learner.lines, outputs or ["output"], unit_names(run))]


def _table(run: Run, lines: Sequence[Line], headings: Sequence[str], inputs: Sequence[str]) -> list[str]:
    """A row for each weight, and a column for each neuron."""
    settings = run.settings
    meanings = [{"b": "bias", "θ": "threshold"}[settings.bias_symbol]] if settings.bias_symbol else []
    columns = [settings.as_written(line.user_weights.tolist(), line.user_bias) for line in lines]
    names = zip(settings.weight_names(len(inputs)), [*meanings, *inputs], zip(*columns, strict=True), strict=True)
    rows = [[name, plain(meaning), *map(number, values)] for name, meaning, values in names]
    return aligned([["", "", *headings], *rows] if headings else rows, left=2)


def _counts(model: Model, dual: Dual) -> list[str]:
    """The rows that have been updated on, with each one's weight."""
    run, settings = model.run, model.run.settings
    assert model.counts is not None
    places = np.flatnonzero(model.counts)
    rows = [
        ["", "last count" if run.keeper.has_own_weights else "count", *(short_names(run) if run.scheme else ["α·d"])]
    ]
    if settings.bias_symbol:
        rows.append([settings.bias_symbol, "", *(number(settings.as_written((), b)[0]) for b in dual.biases.tolist())])
    for place in places[:_MOST_COUNTS_LISTED]:
        row = f"row {run.dataset.train.numbers[place]}"
        rows.append([row, f"{model.counts[place]:,}", *map(number, dual.weights[:, place])])
    lines = aligned(rows, left=1)
    if len(places) > _MOST_COUNTS_LISTED:
        lines.append(f"and {len(places) - _MOST_COUNTS_LISTED:,} more rows, whose counts --json gives")
    if model.weights is not None:
        lines += [f"w = Σα·d·x = {vector(own, most=run.width)}" for own in np.atleast_2d(model.weights)]
    return lines


def _matrix(confusion: Confusion, run: Run) -> list[str]:
    names = list(map(plain, run.dataset.about.class_names))
    headings = short_names(run) if len(names) > 2 else [f"predicted {name}" for name in names]
    table = confusion_table(confusion, headings, [f"is {name}" for name in names])
    if len(names) > 2:
        table[0][0] = "predicted:"
    return aligned(table, left=1)
