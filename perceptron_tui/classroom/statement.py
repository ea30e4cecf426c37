"""The rule in words, as the course writes it. Formulas stand between backticks, and none of it is the user's text."""

from collections.abc import Iterator

from perceptron_tui.learning.lifts import input_names
from perceptron_tui.learning.run import Run
from perceptron_tui.teaching.arithmetic import rate_formula, update_timing

_CLASS_TIES = {
    "first": "Of equal sums, the class that is listed first wins.",
    "last": "Of equal sums, the class that is listed last wins.",
    "mistake": "The true class loses a tie; of the others, the one that is listed first wins.",
}


def rule_steps(run: Run) -> list[str]:
    """What to do with one sample."""
    return [" ".join(part(run)) for part in (_sum, _prediction, _update)]


def order_words(run: Run) -> str:
    if run.settings.picks_mistakes:
        return "At each step, take the first row that calls for an update, and write down its number. Then:"
    return "Take the rows in the order that the last table gives. At each step:"


def _sum(run: Run) -> Iterator[str]:
    features = len(run.dataset.inputs)
    added = input_names([f"x{place + 1}" for place in range(features)], run.settings.lift)[features:]
    if added:
        formulas = [f"`x{place} = {name}`" for place, name in enumerate(added, features + 1)]
        yield f"There are further inputs: {', '.join(formulas)}."
    products = " + ".join(f"w{place + 1}·x{place + 1}" for place in range(run.width))
    constant = {"none": "", "threshold": " - θ"}.get(run.settings.bias, " + b")
    yield f"Work out `sum = {products}{constant}`{' for each class, with its own weights' if run.scheme else ''}."


def _prediction(run: Run) -> Iterator[str]:
    if run.has_outputs:
        yield f"Work out `{run.wording.where}`."
    if run.scheme:
        yield f"The prediction `y` is the class with the top sum. {_CLASS_TIES[run.settings.class_tie]}"
    else:
        yield f"The prediction is {_by_sign(run)}"


def _by_sign(run: Run) -> str:
    negative = run.wording.negative
    tie = {
        "positive": "gives `y = 1`",
        "negative": f"gives `y = {negative}`",
        "mistake": "counts as a mistake: `y` is then the opposite of the target",
    }
    return f"`y = 1` if `sum > 0`, and `y = {negative}` if `sum < 0`. A sum of 0 {tie[run.settings.tie]}."


def _update(run: Run) -> Iterator[str]:
    wording = run.wording
    if run.competes and not run.joint:
        yield from _contest(run)
    else:
        yield from _own_update(run)
    if wording.where and not (run.has_outputs and run.rule.output):
        yield f"Here `{wording.where}`."
    yield from _bias(run)
    yield f"The rate is `η = {rate_formula(run)}`."
    if run.rule.is_batch:
        yield "Do not change the weights at once: add up these terms, and apply them at the last step of each epoch."


def _contest(run: Run) -> Iterator[str]:
    assert run.scheme is not None
    wording = run.wording
    if run.settings.margin or not run.rule.is_whole:
        yield "The lead is the true class's sum minus the top sum of the others."
    losers = (
        "every class that it does not lead by that much"
        if run.settings.margin and run.scheme.name == "rivals"
        else run.scheme.losers
    )
    if run.scheme.name == "argmax":
        yield "The best rival is the other class with the top sum, under the same tie rule."
    yield f"{_when(run)}, the weights of the true class gain `{wording.formula}`, and {losers} loses the same."
    if run.words_lead_as_sum:
        yield f"Take `{wording.target} = 1`, and the lead in the place of the sum."


def _own_update(run: Run) -> Iterator[str]:
    wording = run.wording
    if run.scheme:
        yes, no = f"`{wording.target} = 1`", f"`{wording.target} = {wording.negative}`"
        yield f"Each class learns with the target {yes} on its own rows, and {no} on the others."
    if run.scheme and run.rule.waits_for_mistakes:
        yield f"For this it has a `y` of its own, which is not written in the table: {_by_sign(run)}"
    target = "" if run.scheme else f", where `{wording.target}` is the target"
    yield f"{_when(run)}, update with `w ← w + {wording.formula}`{target}."


def _when(run: Run) -> str:
    if not run.rule.waits_for_mistakes:
        return "Right or wrong"
    if not run.settings.margin:
        return f"Only if {'its own ' if run.scheme and not run.competes else ''}`y` is wrong"
    condition = update_timing(run).removeprefix("when ").removeprefix("the ")
    return f"Only if `{condition}`"


def _bias(run: Run) -> Iterator[str]:
    settings = run.settings
    if settings.learns_bias:
        counts = ", and that input adds 1 to `‖x‖²`" if run.rule.uses_length else ""
        (constant,) = settings.as_written((), 1)
        yield f"`{settings.bias_symbol}` is updated like a weight whose input is always `{constant:g}`{counts}."
    elif settings.bias == "fixed":
        yield "`b` keeps its starting value."
