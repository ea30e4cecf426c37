"""Results in words, for the app and the command line alike."""

from collections.abc import Sequence

from perceptron_tui.analysis.obstacles import boundary_words, line_words, obstacle
from perceptron_tui.analysis.separability import MOST_WEIGHTS_FOR_A_JOINT_MARGIN, has_fixed_bias
from perceptron_tui.analysis.verdict import Verdict, why_no_bound
from perceptron_tui.learning.about import About
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.models.confusion import Confusion
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import counted, listing, number, percent, plain, quoted


def describe_data(dataset: Dataset) -> list[str]:
    """What was chosen, then what was left out or skipped."""
    about, test = dataset.about, len(dataset.test)
    rows = counted(len(dataset.train), "training row") + f" and {counted(test, 'test row')}" * bool(test)
    return [
        f"{plain(about.name)}: {rows}.",
        f"Features: {listing(about.features, most=8)}.",
        f"Label: {plain(about.label)}, {_meaning_of_labels(about)}.",
        *map(plain, about.notes),
    ]


def _meaning_of_labels(about: About) -> str:
    if len(about.classes) > 2:
        return f"with the {len(about.classes)} classes {listing([quoted(name) for name in about.class_names])}"
    return f"where {_classes(about.positive)} positive and {_classes(about.negative)} negative"


def _classes(names: Sequence[str]) -> str:
    listed = listing([quoted(name) for name in names], most=6)
    return f"class {listed} is" if len(names) == 1 else f"classes {listed} are"


def describe_accuracy(confusion: Confusion) -> str:
    right = confusion.rows - confusion.wrong
    return f"{percent(right / confusion.rows)} ({right:,} of {confusion.rows:,})"


def share_or_dash(share: float | None) -> str:
    return "-" if share is None else percent(share)


def confusion_table(confusion: Confusion, headings: Sequence[str], titles: Sequence[str]) -> list[list[str]]:
    """A row for each true class with its recall, under the predicted classes; and a last row of precisions."""
    # Of two classes, the positive comes first.
    order = [1, 0] if len(titles) == 2 else range(len(titles))
    counts, recalls, precisions = confusion.counts, confusion.recalls, confusion.precisions
    return [
        ["", *(headings[each] for each in order), "recall"],
        *([titles[own], *(f"{counts[own][each]:,}" for each in order), share_or_dash(recalls[own])] for own in order),
        ["precision", *(share_or_dash(precisions[each]) for each in order), ""],
    ]


def describe_verdict(run: Run, verdict: Verdict) -> str:
    if verdict.is_too_large:
        return "Undecided: with so many rows, inputs and classes, the solver is not asked."
    if verdict.separable is None and run.settings.backpropagates:
        return "Undecided: no solver can tell what a hidden layer that learns could separate."
    if verdict.separable is None:
        return "Undecided: the solver gave no answer that could be confirmed on the data."
    by = f" by {run.scheme.name}" if run.scheme else ""
    if verdict.separable and run.scheme and not run.competes:
        return f"Separable{by}: for each class, some {line_words(run)} separates it from the rest."
    if verdict.separable:
        return f"Separable{by}: some {boundary_words(run)} gets every training row right."
    return f"Not separable{by}: {obstacle(run, verdict)}."


def describe_bound(run: Run, verdict: Verdict) -> str:
    """For a separable verdict."""
    if run.settings.is_curved:
        return "No margin: it is not measured under a kernel or behind a hidden layer."
    if run.scheme and verdict.radius is None and not has_fixed_bias(run):
        return f"No margin: it is found for argmax and rivals, with up to {MOST_WEIGHTS_FOR_A_JOINT_MARGIN} weights."
    if verdict.margin is None:
        reason = "a fixed bias has none" if verdict.radius is None else "it could not be confirmed; try scaling"
        return f"No margin: {reason}."
    if (bound := verdict.mistake_bound(run)) is None:
        return f"No mistake bound: {why_no_bound(run)}."
    return f"At most (R/γ)² = {number(bound, 4)} {'update' if bound == 1 else 'updates'}."
