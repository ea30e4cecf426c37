"""Changes that get more training rows right. Each is offered only after a trial, or on a proof."""

from collections.abc import Iterator
from time import monotonic
from typing import Any

import numpy as np

from perceptron_tui.analysis.separability import decide_for, has_fixed_bias
from perceptron_tui.analysis.trials import Changes, Ending, Trial, attempt, complete, more_epochs, short_rate
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import spell
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import MOST_EPOCHS
from perceptron_tui.learning.state import DIVERGED, State
from perceptron_tui.notation import counted, listing, number

_SECONDS_FOR_A_VERDICT = 2.0
_MOST_FEATURES_TO_LIFT = 8
_MOST_VALUES_TO_LIFT = 2_000_000
_LARGER_LIFTS = {"none": ("product", "squares", "quadratic"), "product": ("quadratic",), "squares": ("quadratic",)}
_DEEDS = {
    "rule": "use the {} rule",
    "multiclass": "learn by {}",
    "kernel": "use the {} kernel",
    "degree": "use degree {}",
    "gamma": "use γ = {}",
    "hidden": "use {} hidden units",
    "activation": "use {} units",
    "bias": "learn a bias",
    "lift": "add the {} lift",
    "scale": "scale the features",
    "order": "shuffle",
    "init": "start from zeros",
    "decay": "keep the rate steady",
}


def describe(changes: Changes) -> str:
    """What was asked for, worded to follow "to"."""
    deeds = [_DEEDS[name].format(spell(value)) for name, value in changes.items() if name in _DEEDS]
    if changes.get("init", "zeros") != "zeros":
        deeds[deeds.index(_DEEDS["init"])] = "start from other random weights"
    if "rate" in changes:
        deeds.append(f"use rate {number(changes['rate'])}")
    if "epochs" in changes:
        deeds.append(f"allow {counted(changes['epochs'], 'epoch')}")
    return listing(deeds)


def to_convergence(run: Run, end: State, sentence: str) -> Ending | None:
    """The least change with which a trial converges."""
    for changes in _ways_to_converge(run):
        trial = attempt(run, end, {**changes, "epochs": MOST_EPOCHS})
        if trial.has_converged:
            return _converging(run, sentence, changes, trial)
    return None


def with_more_epochs(run: Run, end: State, sentence: str) -> Ending | None:
    """If a trial converges with nothing changed but the limit."""
    trial = attempt(run, end, {"epochs": MOST_EPOCHS})
    return _converging(run, sentence, {}, trial) if trial.has_converged else None


def _converging(run: Run, sentence: str, changes: Changes, trial: Trial) -> Ending:
    if trial.epochs > run.settings.epochs:
        changes = {**changes, "epochs": min(10 ** len(str(trial.epochs - 1)), MOST_EPOCHS)}
    return Ending(sentence, complete(run, changes), f"{describe(changes)}, which converges in epoch {trial.epochs:,}")


def _ways_to_converge(run: Run) -> Iterator[Changes]:
    rule = _converging_rule(run)
    if rule and run.rule.can_stop_when_right:
        yield {}
    scaled = {**rule, "scale": "standard"}
    if is_badly_scaled(run):
        yield from (scaled, rule)
    else:
        yield rule
        if run.settings.scale == "none":
            yield scaled
    if has_fixed_bias(run):
        # Weights that must match a fixed bias can be overshot, or be far away.
        yield from ({**rule, "rate": short_rate(run.rate * factor)} for factor in (0.1, 0.01, 10))
    elif not run.starts_at_zero:
        yield {**rule, "init": "zeros"}


def _converging_rule(run: Run) -> Changes:
    """What it takes for the convergence theorem to hold."""
    changes = {} if run.rule.must_converge else {"rule": "perceptron"}
    if run.scheme and run.competes and not (run.scheme.has_mistake_bound or run.settings.learns_bias):
        changes["multiclass"] = "argmax"
    return changes if run.settings.decay == "none" else changes | {"decay": "none"}


def under_the_same_rule(run: Run, end: State, sentence: str, most_wrong: int) -> Ending | None:
    """Whoever studies a rule would rather keep it: a change with which its trial leaves no more than so many wrong."""
    for changes in _small_changes(run):
        try:
            trial = attempt(run, end, changes)
        except InputError:  # more steps than a vote can keep
            continue
        if trial.changes and trial.end.outcome != DIVERGED and (left := trial.result.wrong_count) <= most_wrong:
            remedy = trial.as_tried()
            named = {name: value for name, value in remedy.items() if name in changes or name == "epochs"}
            return Ending(sentence, remedy, f"{describe(named)}, which leaves {left:,} wrong")
    return None


def _small_changes(run: Run) -> Iterator[Changes]:
    if is_badly_scaled(run):
        yield {"scale": "standard"}
    yield {"epochs": more_epochs(run)}
    yield from ({"rate": short_rate(rate)} for rate in (run.rule.default_rate, 10 * run.rate, run.rate / 10))
    yield from ({"decay": "none"}, {"init": "zeros"})


def by_the_theorem(run: Run, sentence: str) -> Ending:
    """For separable rows that no trial has finished: a step towards a run that must converge."""
    if has_fixed_bias(run):
        return _offer(run, sentence, {"bias": "learned"}, "without which convergence is not certain")
    changes = dict(_converging_rule(run))
    if is_badly_scaled(run):
        changes["scale"] = "standard"
    if not changes and run.settings.epochs == MOST_EPOCHS:
        return Ending(f"{sentence} Nothing more that was tried would help.")
    return _offer(run, sentence, changes or {"epochs": more_epochs(run)}, "though converging may take far longer")


def with_a_bias(run: Run, sentence: str) -> Ending | None:
    if run.settings.learns_bias or run.settings.is_curved or not _is_separable(run, frees_bias=True):
        return None
    return Ending(sentence, complete(run, {"bias": "learned"}), "learn a bias")


def with_competing_classes(run: Run, end: State, sentence: str) -> Ending | None:
    """The top score can pick out a class that no line parts from all the rest."""
    if run.scheme is None or run.competes or run.settings.is_curved or not _is_separable(run, competes=True):
        return None
    changes = {**_converging_rule(run), "multiclass": "argmax"}
    trial = attempt(run, end, {**changes, "epochs": MOST_EPOCHS})
    if trial.has_converged:
        return _converging(run, sentence, changes, trial)
    return _offer(run, sentence, changes, "under which the rows are separable")


def with_a_lift(run: Run, sentence: str) -> Ending | None:
    """The smallest lift that makes the rows separable, with a bias if that takes one."""
    if not _can_lift(run):
        return None
    biases: list[Changes] = [{}] if run.settings.learns_bias else [{}, {"bias": "learned"}]
    for bias in biases:
        for lift in _LARGER_LIFTS.get(run.settings.lift, ()):
            if _is_separable(run, lift=lift, frees_bias=bool(bias)):
                return _offer(run, sentence, {"lift": lift, **bias}, "which makes the rows separable")
    return None


def with_fewer_mistakes(run: Run, end: State, sentence: str) -> Ending:
    """Where no line gets every row right: the pocket, if it finds a better one, and otherwise the last word."""
    wrong = run.result(end).wrong_count
    if wrong <= fewest_possible(run):
        return Ending(f"{sentence} Nothing more would help a line or a lift: {wrong:,} wrong is the fewest possible.")
    for wanted in _pockets(run):
        changes = {name: value for name, value in wanted.items() if value != getattr(run.settings, name)}
        if not changes:
            continue
        trial = attempt(run, end, changes)
        if trial.result.wrong_count < wrong:
            most = "" if trial.end.outcome else "at most "
            return _offer(run, sentence, changes, f"which leaves {most}{trial.result.wrong_count:,} wrong")
        only_adds_the_pocket = list(changes) == ["rule"] and trial.run.takes_the_steps_of(run) and not run.keeper.name
        if not trial.end.outcome and only_adds_the_pocket:
            return _offer(
                run, sentence, changes, f"which keeps the best of this run's {'weights' if run.scheme else 'lines'}"
            )
    return Ending(f"{sentence} Nothing more would help a line, as far as short trials of the pocket rule show.")


def _pockets(run: Run) -> Iterator[Changes]:
    pocket = {"rule": "pocket"}
    shuffled = {**pocket, "order": "shuffle"}
    if is_sorted_by_class(run):
        yield {**shuffled, "scale": "standard"} if is_badly_scaled(run) else shuffled
    yield pocket
    yield shuffled
    yield {**shuffled, "epochs": max(run.settings.epochs, 1000)}
    if run.settings.scale == "none" or not run.settings.learns_bias:
        bias = {} if run.settings.learns_bias else {"bias": "learned"}
        yield {**shuffled, "scale": "standard", **bias}


def fewest_possible(run: Run) -> int:
    """A floor under the wrong rows, whatever the settings."""
    train = run.dataset.train
    if not _can_lift(run):
        return 0
    _, points = np.unique(train.X + 0.0, axis=0, return_inverse=True)
    commonest = np.zeros(points.max() + 1)
    for own in np.unique(train.classes):
        commonest = np.maximum(commonest, np.bincount(points.ravel(), train.classes == own))
    if clashes := len(train) - int(commonest.sum()):
        return clashes
    return int(_is_separable(run, lift="quadratic", frees_bias=True, competes=True) is False)


def _offer(run: Run, sentence: str, changes: Changes, effect: str) -> Ending:
    return Ending(sentence, complete(run, changes), f"{describe(changes)}, {effect}")


def _can_lift(run: Run) -> bool:
    X = run.dataset.X
    return X.shape[1] <= _MOST_FEATURES_TO_LIFT and X.size <= _MOST_VALUES_TO_LIFT


def _is_separable(run: Run, **changes: Any) -> bool | None:
    return decide_for(run, monotonic() + _SECONDS_FOR_A_VERDICT, **changes).separable


def is_sorted_by_class(run: Run) -> bool:
    """Of three classes or more. The weights then serve whichever came last, at the cost of the others."""
    if run.neurons < 3:
        return False
    changes = int(np.count_nonzero(np.diff(run.dataset.train.classes)))
    present = int(np.count_nonzero(run.dataset.class_sizes))
    is_in_turn = run.settings.order in ("given", "reversed") and not run.rule.is_batch
    return is_in_turn and present > 2 and run.rows >= 5 * present and changes < present


def against_sorted_rows(run: Run) -> Ending | None:
    """Advice for before the run, since regions seldom settle on such rows."""
    if not is_sorted_by_class(run):
        return None
    sentence = "The rows are sorted by class, so each class will undo the one before."
    changes = complete(run, {"order": "shuffle", "scale": "standard", "decay": "inverse"})
    return Ending(sentence, changes, "shuffle, scale and let the rate fall")


def is_badly_scaled(run: Run) -> bool:
    """Far from the origin, or in units unlike each other's or the bias input's."""
    if run.settings.scale != "none":
        return False
    inputs, has_bias = run.inputs.values, run.settings.learns_bias
    spread = inputs.std(axis=0)
    varies = spread > 0
    sizes = np.append(spread[varies], [1.0] * has_bias)
    is_off_centre = has_bias and bool((np.abs(inputs.mean(axis=0)) > 3 * spread)[varies].any())
    return bool(varies.any()) and (is_off_centre or bool(sizes.max() > 10 * sizes.min()))
