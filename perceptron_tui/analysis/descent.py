"""How far down its bowl a descent came, and what would take it further."""

from collections.abc import Iterator

from perceptron_tui.analysis.least_squares import least_error
from perceptron_tui.analysis.remedies import describe, is_badly_scaled
from perceptron_tui.analysis.trials import Changes, Ending, attempt, more_epochs, rate_for, short_rate
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import CONVERGED, DIVERGED, State
from perceptron_tui.notation import number

# A remedy must close this share of the gap to the least error, so that following advice comes to an end.
_WORTHWHILE_SHARE = 0.5


class Descent:
    def __init__(self, run: Run, end: State) -> None:
        self._run, self._end = run, end
        self._error, self._least = run.learner(end).error, least_error(run)
        self._is_at_bottom = self._error - self._least <= 1e-3 * self._least + 1e-9

    def summary(self) -> str:
        """Where it stands, as the start of a sentence."""
        error = number(self._error, 4)
        goal = "the least-squares weights" if self._run.scheme else "the least-squares line"
        if self._is_at_bottom:
            return f"Settled at {goal} (E = {error})"
        verb = "Settled" if self._end.outcome == CONVERGED else "Stopped"
        return f"{verb} short of {goal} (E = {error}, against {number(self._least, 4)})"

    def further(self) -> Ending | None:
        """A change with which a trial comes well closer to the least error."""
        if self._is_at_bottom or self._end.outcome == CONVERGED:
            return None
        goal = self._error - _WORTHWHILE_SHARE * (self._error - self._least)
        gap = f"E is {number(self._error, 4)}, and the least possible is {number(self._least, 4)}."
        for cause, changes in self._candidates():
            trial = attempt(self._run, self._end, changes)
            if trial.end.outcome != DIVERGED and (error := trial.run.learner(trial.end).error) <= goal:
                remedy = trial.as_tried()
                named = {name: value for name, value in remedy.items() if name != "init"}
                return Ending(f"{cause}: {gap}", remedy, f"{describe(named)}, which brings E to {number(error, 4)}")
        return None

    def _candidates(self) -> Iterator[tuple[str, Changes]]:
        """Each with what its success would show."""
        run, safe = self._run, rate_for(self._run)
        longer, finer = {"epochs": more_epochs(run)}, {"rate": short_rate(run.rate / 5)}
        at_rate = f"At rate {number(run.rate, 3)} the steps"
        if run.rate > safe and self._error > run.learner(run.start).error:
            yield f"{at_rate} overshoot, and E has grown", {"rate": safe}
        # Gradient descent at a safe rate lowers E in every epoch. Single updates can raise it by chance.
        is_steady = run.steps_per_move == run.rows and not run.settings.picks_mistakes and run.rate < 1.5 * safe
        unfinished = "Still descending" if is_steady else "The limit came first"
        if is_badly_scaled(run):
            yield unfinished, {"scale": "standard"}
        yield unfinished, longer
        if run.settings.decay != "none":
            yield "The rate decayed before the descent was over", {"decay": "none"}
        if run.rate < safe / 2:
            yield f"{at_rate} are too small", {"rate": safe}
        yield f"{at_rate} are too coarse", finer
        yield f"{at_rate} are too coarse", finer | longer


def after_diverging(run: Run, end: State) -> Ending:
    sentence = f"Diverged: at rate {number(run.rate, 3)} the steps overshoot, and the error explodes."
    safe = rate_for(run)
    rates = [rate for rate in map(short_rate, (safe, safe / 10, safe / run.rows / 10)) if rate < run.rate]
    candidates: list[Changes] = [*({"rate": rate} for rate in rates), {"scale": "standard"}]
    for changes in candidates:
        trial = attempt(run, end, changes)
        if trial.changes and trial.end.outcome != DIVERGED:
            return Ending(sentence, trial.changes, describe(trial.changes))
    return Ending(f"{sentence} Nothing more that was tried would help.")
