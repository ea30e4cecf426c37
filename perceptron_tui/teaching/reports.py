"""Results in words, for the app and the command line alike."""

from collections.abc import Sequence

from perceptron_tui.analysis.obstacles import boundary_words, obstacle
from perceptron_tui.analysis.separability import Verdict, why_no_bound
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.models.predictor import Confusion
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import counted, listing, number, percent, plain, quoted


def describe_data(dataset: Dataset) -> list[str]:
    """What was chosen, then what was left out or skipped."""
    about, test = dataset.about, len(dataset.test)
    rows = counted(len(dataset.train), "training row") + f" and {counted(test, 'test row')}" * bool(test)
    return [
        f"{plain(about.name)}: {rows}.",
        f"Features: {listing(about.features, most=8)}.",
        f"Label: {plain(about.label)}, where {_classes(about.positive)} positive and "
        f"{_classes(about.negative)} negative.",
        *map(plain, about.notes),
    ]


def _classes(names: Sequence[str]) -> str:
    listed = listing([quoted(name) for name in names], most=6)
    return f"class {listed} is" if len(names) == 1 else f"classes {listed} are"


def describe_accuracy(confusion: Confusion) -> str:
    right = confusion.rows - confusion.wrong
    return f"{percent(right / confusion.rows)} ({right:,} of {confusion.rows:,})"


def describe_verdict(run: Run, verdict: Verdict) -> str:
    if verdict.separable is None:
        return "Undecided: the solver gave no answer that could be confirmed on the data."
    if verdict.separable:
        return f"Separable: some {boundary_words(run)} gets every training row right."
    return f"Not separable: {obstacle(run, verdict)}."


def describe_bound(run: Run, verdict: Verdict) -> str:
    """For a separable verdict."""
    if verdict.margin is None:
        reason = "a fixed bias has none" if verdict.radius is None else "it could not be confirmed; try scaling"
        return f"No margin: {reason}."
    if (bound := verdict.mistake_bound(run)) is None:
        return f"No mistake bound: {why_no_bound(run)}."
    return f"At most (R/γ)² = {number(bound, 4)} {'update' if bound == 1 else 'updates'}."
