"""Why a kernel or a network did not get every row right, and offering them where no line exists."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from perceptron_tui.analysis.obstacles import obstacle
from perceptron_tui.analysis.remedies import describe, fewest_possible, is_badly_scaled
from perceptron_tui.analysis.trials import Changes, Ending, attempt, complete, more_epochs, short_rate
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.errors import InputError
from perceptron_tui.learning.limits import MAX_DUAL_WEIGHTS
from perceptron_tui.learning.models.network import HiddenLayer, Network
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.options import Unmade
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.settings import MOST_HIDDEN
from perceptron_tui.learning.state import DIVERGED, State
from perceptron_tui.notation import counted, percent

_WORRYING_GAP = 0.15
_FLAT_SLOPE = 0.01
_MOST_WEIGHTS_TYPED = 40
_WORK_OF_A_TRIAL = 300_000
# A kernel that takes longer, or has fewer rows to go by, is only learning them by heart.
_EPOCHS_OF_A_NATURAL_FIT = 10
_ROWS_FOR_A_KERNEL_TRIAL = range(20, 2_001)

Candidates = Iterator[tuple[str, Changes]]
"""Each change comes with what its success would show."""


def _has_a_gap(model: Predictor) -> bool:
    train, test = model.train.accuracy or 0, model.test.accuracy
    return test is not None and train - test >= _WORRYING_GAP


def with_the_gap(run: Run, end: State, ending: Ending) -> Ending:
    if not _has_a_gap(result := run.result(end)):
        return ending
    train, test = result.train.accuracy or 0, result.test.accuracy or 0
    gap = f"But test accuracy is only {percent(test)}, against {percent(train)}: it has fitted these rows by heart."
    return replace(ending, sentence=f"{ending.sentence} {gap}")


def curved_ending(run: Run, end: State, verdict: Verdict) -> Ending:
    """For a run that ends with some rows wrong."""
    wrong = run.result(end).wrong_count
    stands = f"{counted(wrong, 'row')} wrong"
    if verdict.is_contradiction and wrong <= fewest_possible(run):
        return Ending(f"At the end with {stands}: {obstacle(run, verdict)}. Nothing more would help.")
    learner = run.learner(end)
    fault = _fault_of(learner.hidden) if isinstance(learner, Network) else ""
    if verdict.separable is False and not fault:
        fault = obstacle(run, verdict).capitalize() + ", so it cannot settle" * verdict.is_contradiction
    best: Ending | None = None
    candidates = _for_a_kernel(run, verdict) if isinstance(run, DualRun) else _for_a_network(run, verdict, bool(fault))
    for cause, changes in candidates:
        if (tried := _tried(run, end, changes)) is not None and tried[1] < wrong:
            remedy, wrong = tried
            best = _offering(run, f"{fault or cause}: {stands}.", changes, remedy, wrong)
            if not wrong:
                break
    return best or Ending(f"{fault or 'At the limit'}: {stands}. Nothing more that was tried would help.")


def _offering(run: Run, sentence: str, wanted: Changes, tried: Changes, wrong: int) -> Ending:
    """A trial that was cut short is no reason to allow fewer epochs."""
    remedy, result = dict(tried), f"which leaves {wrong:,} wrong"
    if remedy.get("epochs", run.settings.epochs) < run.settings.epochs:
        result += f" after {counted(remedy.pop('epochs'), 'epoch')}"
    named = {name: value for name, value in remedy.items() if name in wanted or name == "epochs"}
    return Ending(sentence, remedy, f"{describe(named)}, {result}")


def _tried(run: Run, end: State, changes: Changes) -> tuple[Changes, int] | None:
    """The changes as they were tried, and how many rows they left wrong."""
    size = run.rows // 10 if isinstance(run, DualRun) else changes.get("hidden", run.settings.hidden)
    try:
        trial = attempt(run, end, changes, most_steps=_WORK_OF_A_TRIAL // (size + 6))
    except InputError:  # past a limit
        return None
    return (trial.as_tried(), trial.result.wrong_count) if trial.changes and trial.end.outcome != DIVERGED else None


def _fault_of(hidden: HiddenLayer) -> str:
    """One that can be seen in the units themselves, as the start of a sentence."""
    outputs, units = hidden.train_outputs, len(hidden.biases)
    if units > 1 and np.ptp(hidden.weights, axis=0).max() <= 1e-9 and np.ptp(hidden.biases) <= 1e-9:
        return "The hidden units started with equal weights, so they are identical and act as one"
    is_idle = np.ptp(outputs, axis=0) == 0
    state = "dead, with one output for every row"
    if hidden.activation is not None and hidden.activation.bounds is not None:
        is_idle, state = hidden.activation.slope(outputs).max(axis=0) < _FLAT_SLOPE, "saturated, too flat to learn"
    idle = int(np.count_nonzero(is_idle))
    return f"{idle} of the {units} hidden units {'is' if idle == 1 else 'are'} {state}" if 2 * idle >= units else ""


def _for_a_kernel(run: DualRun, verdict: Verdict) -> Candidates:
    unfinished = "The limit came first"
    if verdict.separable is not False:
        yield unfinished, {"epochs": more_epochs(run)}
        if is_badly_scaled(run):
            yield "The features' sizes do not suit the kernel", {"scale": "standard"}
    elif run.settings.kernel == "polynomial" and run.settings.degree < 5:
        yield unfinished, {"degree": run.settings.degree + 1}
    if run.settings.gamma:
        fitted = DualRun(run.dataset, replace(run.settings, gamma=None)).space.gamma
        yield "γ does not suit the spread of the rows", {"gamma": fitted}
    if run.space.gamma:
        yield "The kernel is too wide for the rows that lie close", {"gamma": short_rate(10 * run.space.gamma)}
    else:
        yield unfinished, {"kernel": "rbf"}
    if verdict.separable is False and not run.keeper.name:
        yield unfinished, {"rule": "pocket"}


def _for_a_network(run: Run, verdict: Verdict, has_a_fault: bool) -> Candidates:
    settings, units = run.settings, run.settings.hidden or 0
    if has_a_fault and settings.init != "spread":
        yield "", {"init": "spread"}
    if is_badly_scaled(run):
        yield "The features' sizes keep the units from learning", {"scale": "standard"}
    if settings.backpropagates and not 1 / 3 < run.rate / run.safe_rate() < 3:
        yield f"The rate is too {'large' if run.rate > run.safe_rate() else 'small'}", {"rate": run.safe_rate()}
    if verdict.separable is not False:
        yield "The limit came first", {"epochs": more_epochs(run)}
    if settings.backpropagates:
        yield from (("It is stuck in a local minimum", {"init": init}) for init in _other_starts(run))
        if has_a_fault:
            yield "", {"activation": "tanh"}
        yield "The limit came first", {"epochs": more_epochs(run, 100)}
    for more in sorted({min(units * factor, MOST_HIDDEN) for factor in (2, 4, 16)} - {units}):
        yield f"{counted(units, 'hidden unit')} may be too few", {"hidden": more}


def _other_starts(run: Run) -> Iterator[tuple[float, ...]]:
    """As numbers, since another seed would also draw other data."""
    for shift in (1, 2):
        seed = (run.settings.seed + shift) % 2**32
        other = run_for(run.dataset, replace(run.settings, init="spread", seed=seed))
        if len(written := other.learner(other.start).written) <= _MOST_WEIGHTS_TYPED:
            yield tuple(written)


def other_models(run: Run) -> dict[str, Changes]:
    """For a run that no line can finish: those that its rows are not too many for."""
    models = {"a kernel": _to_a_kernel(run), "a hidden layer": _to_a_hidden_layer(run)}
    return {name: changes for name, changes in models.items() if changes is not None}


def _to_a_kernel(run: Run) -> Changes | None:
    if run.rows * run.neurons > MAX_DUAL_WEIGHTS:
        return None
    rule = {} if run.rule.must_converge and run.rule.has_dual_form else {"rule": "perceptron"}
    return complete(run, {"kernel": "rbf", **rule})


def _to_a_hidden_layer(run: Run) -> Changes | None:
    changes = complete(run, {"hidden": 4 if run.rows <= 8 else 8, "rule": "logistic", "init": "spread"})
    if isinstance(run.settings.init, Unmade):
        del changes["init"]
    if "rate" in changes or run.settings.rate is not None:
        unrated: Changes = {**changes, "rate": None}
        try:
            changes["rate"] = run_for(run.dataset, replace(run.settings, **unrated)).rate
        except InputError:  # too many rows
            return None
    return changes


def with_a_kernel(run: Run, end: State, sentence: str) -> Ending | None:
    if run.rows not in _ROWS_FOR_A_KERNEL_TRIAL or (changes := _to_a_kernel(run)) is None:
        return None
    trial = attempt(run, end, changes, most_steps=_EPOCHS_OF_A_NATURAL_FIT * run.rows)
    if not trial.has_converged or _has_a_gap(trial.result):
        return None
    named = {name: changes[name] for name in ("rule", "kernel") if name in changes}
    return Ending(sentence, changes, f"{describe(named)}, which converges in epoch {trial.epochs}")
