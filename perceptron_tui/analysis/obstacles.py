"""What stands in the way of a separating line, in words."""

from perceptron_tui.analysis.separability import Verdict
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import listing


def witness_rows(run: Run, verdict: Verdict) -> list[int]:
    return sorted(run.dataset.train.numbers[list(verdict.witnesses)].tolist())


def boundary_words(run: Run) -> str:
    """The kind of boundary that the run can draw."""
    shape = "line" if run.settings.lift == "none" else "lifted boundary"
    shape = "plane" if shape == "line" and run.width > 2 else shape
    return shape + {"none": " through the origin", "fixed": " with this bias"}.get(run.settings.bias, "")


def obstacle(run: Run, verdict: Verdict) -> str:
    rows = witness_rows(run, verdict)
    if verdict.is_contradiction:
        return f"rows {rows[0]} and {rows[1]} are the same point in both classes"
    if len(rows) == 1:
        return f"no {boundary_words(run)} has row {rows[0]} strictly on its side"
    named = f"rows {listing(list(map(str, rows)))}" if len(rows) <= 6 else f"{len(rows)} of the rows"
    return f"no {boundary_words(run)} separates {named}"
