"""Why a run ended, in one sentence, and the change of settings that would help."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any

import numpy as np

from perceptron_tui.analysis.cycles import Cycle, find_cycle
from perceptron_tui.analysis.least_squares import least_error
from perceptron_tui.analysis.separability import Verdict, decide, fixed_bias
from perceptron_tui.learning import kernel
from perceptron_tui.learning.kernel import State
from perceptron_tui.learning.options import LARGEST, SMALLEST
from perceptron_tui.learning.run import Run, safe_rate
from perceptron_tui.learning.steps import arrive
from perceptron_tui.notation import counted, listing, number

_MOST_EPOCHS = 10**9
_SECONDS_FOR_REMEDY = 2.0
_MOST_FEATURES_TO_LIFT = 8


@dataclass(frozen=True)
class Ending:
    sentence: str
    remedy: Mapping[str, Any] = field(default_factory=dict)
    offer: str = ""
    """What the remedy does, worded to follow "press f to"."""


def needs_verdict(run: Run, end: State) -> bool:
    """Whether the ending takes analysis, as opposed to following from the last state."""
    return end.outcome == kernel.LIMIT or (run.settings.is_delta and end.outcome == kernel.CONVERGED)


def explain_ending(run: Run, end: State, verdict: Verdict) -> Ending:
    if end.outcome == kernel.DIVERGED:
        return _slower(run, f"Diverged: at rate {number(run.rate, 3)} the steps overshoot, and the error explodes.")
    wrong = run.result(end).wrong_count
    if run.settings.is_delta and not (
        end.outcome == kernel.CONVERGED and run.settings.order == "mistake" and not wrong
    ):
        return _delta_ending(run, end, verdict)
    if end.outcome == kernel.CONVERGED:
        if not end.step:
            return Ending("Converged at once: the starting weights already get every training row right.")
        updates = counted(end.updates, "update")
        return Ending(f"Converged in epoch {run.epoch(end.step):,} after {updates}: every training row is right.")
    if not wrong:
        if run.settings.rule == "averaged":
            return Ending("The averaged rule always runs to its limit, and its mean gets every training row right.")
        return _longer(run, "Every training row is right at the limit, but converging takes an epoch with no update.")
    if verdict.separable is None:
        return _longer(run, f"At the limit with {counted(wrong, 'row')} wrong; whether a line exists is undecided.")
    return _slow_ending(run) if verdict.separable else _inseparable_ending(run, end, verdict)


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


def _slow_ending(run: Run) -> Ending:
    sentence = f"A separating {boundary_words(run)} exists, but the limit came first: more epochs"
    if _is_badly_scaled(run):
        return Ending(f"{sentence} would find it, and scaling sooner.", {"scale": "standard"}, "scale the features")
    return _longer(run, f"{sentence} will find it.")


def _inseparable_ending(run: Run, end: State, verdict: Verdict) -> Ending:
    reason = obstacle(run, verdict)
    if not run.settings.learns_bias and _is_separable(run, run.settings.lift, None):
        return Ending(f"A bias is needed: {reason}, but one that may move does.", {"bias": "learned"}, "learn a bias")
    cycle = _cycle(run, end)
    if cycle and cycle.again > run.settings.epochs:
        period = counted(cycle.again - cycle.first, "epoch").removeprefix("1 ")
        sentence = f"With more epochs the weights would repeat every {period}, for ever: {reason}."
    elif cycle:
        earlier = f"epoch {cycle.first:,}" if cycle.first else "the start"
        sentence = f"Epoch {cycle.again:,} ends on the weights of {earlier}, so the run cycles for ever: {reason}."
    else:
        sentence = f"Not separable, so updates never stop: {reason}."
    if lifted := _lifted(run, sentence):
        return lifted
    if run.settings.rule != "pocket":
        return Ending(sentence, {"rule": "pocket"}, "keep the best line with the pocket rule")
    sentence = f"The pocket's best gets {counted(end.fewest_wrong, 'row')} wrong: {reason}."
    if run.settings.has_fixed_order:
        return Ending(sentence, {"order": "shuffle"}, "shuffle, which tries more lines")
    return _longer(run, sentence)


def _delta_ending(run: Run, end: State, verdict: Verdict) -> Ending:
    line, least = run.line(end), least_error(run)
    error, first_error = line.squared_error, run.line(run.start).squared_error
    if end.outcome == kernel.CONVERGED or error - least <= 1e-3 * least:
        place = "at" if error - least <= 1e-3 * least + 1e-12 else "short of"
        sentence = f"Settled {place} the least-squares line (E = {number(error, 4)})"
        if not line.wrong_count:
            return Ending(f"{sentence}, with every training row right.")
        sentence += f", which need not separate: {counted(line.wrong_count, 'row')} wrong."
        if verdict.separable:
            return Ending(sentence, {"rule": "perceptron", "rate": None}, "use the perceptron, which can separate them")
        return _lifted(run, sentence) or Ending(sentence, {"rule": "pocket"}, "aim at fewer mistakes with the pocket")
    if error > first_error and run.rate > safe_rate(run.inputs.values, run.settings):
        return _slower(run, f"E has grown to {number(error, 4)}: at rate {number(run.rate, 3)} the steps overshoot.")
    later = arrive(*_extended(run, end), end.step + run.rows * max(1, min(run.settings.epochs, 20_000 // run.rows)))
    gap = f"E is {number(error, 4)}, and the least possible is {number(least, 4)}."
    if later.outcome == kernel.DIVERGED or run.line(later).squared_error >= error:
        rate = float(f"{min(max(run.rate / 5, SMALLEST), LARGEST):.1g}")
        return Ending(f"No longer descending, as the steps are too coarse: {gap}", {"rate": rate}, f"use rate {rate:g}")
    if _is_badly_scaled(run):
        return Ending(f"Still descending: {gap}", {"scale": "standard", "rate": None}, "scale, which rounds the bowl")
    return _longer(run, f"Still descending: {gap}")


def _longer(run: Run, sentence: str) -> Ending:
    epochs = min(10 * run.settings.epochs, _MOST_EPOCHS)
    return Ending(sentence, {"epochs": epochs}, f"allow {epochs:,} epochs")


def _slower(run: Run, sentence: str) -> Ending:
    rate = float(f"{safe_rate(run.inputs.values, run.settings):.2g}")
    return Ending(sentence, {"rate": rate if SMALLEST <= rate <= LARGEST else None}, f"use rate {number(rate)}")


def _lifted(run: Run, sentence: str) -> Ending | None:
    """The smallest lift that makes the rows separable, as a remedy."""
    train = run.dataset.train
    if train.X.shape[1] > _MOST_FEATURES_TO_LIFT or train.X.size > 2_000_000:
        return None
    lifts = {"none": ("product", "squares", "quadratic"), "quadratic": ()}.get(run.settings.lift, ("quadratic",))
    for lift in lifts:
        if _is_separable(run, lift, fixed_bias(run)):
            return Ending(sentence, {"lift": lift}, f"add the {lift} lift, which separates them")
    return None


def _is_separable(run: Run, lift: str, bias: float | None) -> bool:
    return bool(decide(run.dataset.train, lift, bias, monotonic() + _SECONDS_FOR_REMEDY).separable)


def _is_badly_scaled(run: Run) -> bool:
    """Far from the origin, or in units unlike each other's or the bias input's."""
    if run.settings.scale != "none":
        return False
    inputs, has_bias = run.inputs.values, run.settings.learns_bias
    spread = inputs.std(axis=0)
    varies = spread > 0
    sizes = np.append(spread[varies], [1.0] * has_bias)
    is_off_centre = has_bias and bool((np.abs(inputs.mean(axis=0)) > 3 * spread)[varies].any())
    return bool(varies.any()) and (is_off_centre or bool(sizes.max() > 10 * sizes.min()))


def _extended(run: Run, end: State) -> tuple[Run, State]:
    """The run without its limit, and without a pocket to keep up."""
    rule = run.settings.rule if run.settings.is_delta or run.settings.is_batch else "perceptron"
    longer = Run(run.dataset, replace(run.settings, epochs=_MOST_EPOCHS, rule=rule))
    return longer, end._replace(outcome=kernel.RUNNING)


def _cycle(run: Run, end: State) -> Cycle | None:
    """Within the run's first epochs, or failing that, one that it is on when it ends."""
    longer, resumed = _extended(run, end)
    return find_cycle(longer, longer.start, run.settings.epochs) or find_cycle(longer, resumed, _MOST_EPOCHS)
