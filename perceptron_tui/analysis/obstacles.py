"""What stands in the way of a separating line, in words."""

from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import listing, plain


def witness_rows(run: Run, verdict: Verdict) -> list[int]:
    return sorted(run.dataset.train.numbers[list(verdict.witnesses)].tolist())


def line_words(run: Run) -> str:
    """The kind of boundary that one neuron can draw."""
    if run.settings.is_curved:
        return "line through the hidden units' outputs" if run.settings.hidden else "boundary of this kernel"
    shape = "line" if run.settings.lift == "none" else "lifted boundary"
    shape = "plane" if shape == "line" and run.width > 2 else shape
    return shape + {"none": " through the origin", "fixed": " with this bias"}.get(run.settings.bias, "")


def boundary_words(run: Run) -> str:
    """The same for the whole model."""
    if run.scheme is None:
        return line_words(run)
    return "set of weights" + {"none": " without a bias", "fixed": " with these biases"}.get(run.settings.bias, "")


def obstacle(run: Run, verdict: Verdict) -> str:
    rows, names = witness_rows(run, verdict), run.dataset.about.class_names
    if verdict.is_contradiction:
        return f"rows {rows[0]} and {rows[1]} are the same point in {'both' if len(names) == 2 else 'two'} classes"
    named = f"rows {listing(list(map(str, rows)))}" if len(rows) <= 6 else f"{len(rows)} of the rows"
    if run.scheme and not verdict.classes:
        whose = f"row {rows[0]}" if len(rows) == 1 else named
        return f"no {boundary_words(run)} gives the true class the top score in {whose}"
    if len(rows) == 1:
        return f"no {line_words(run)} has row {rows[0]} strictly on its side"
    if not verdict.classes:
        return f"no {line_words(run)} separates {named}"
    first, other = [*(plain(names[each]) for each in verdict.classes), "the rest"][:2]
    return f"no {line_words(run)} separates {first} from {other}, as {named} show"
