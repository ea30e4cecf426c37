"""Works out the verdict and the ending in the background, always for the latest experiment."""

from __future__ import annotations

from typing import TYPE_CHECKING

from perceptron_tui.analysis.endings import explain_ending, needs_analysis
from perceptron_tui.analysis.separability import Verdict, fixed_bias, judge
from perceptron_tui.analysis.trials import Ending
from perceptron_tui.learning.run import Run

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session


class Study:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._verdict: tuple[object, Verdict] | None = None
        self._ending: tuple[Run, Ending] | None = None
        self._is_busy = False

    def _question(self) -> object:
        """All that the verdict depends on."""
        run = self._session.experiment.run
        return run.dataset, run.settings.lift, run.settings.scale, fixed_bias(run)

    @property
    def verdict(self) -> Verdict | None:
        return self._verdict[1] if self._verdict and self._verdict[0] == self._question() else None

    @property
    def ending(self) -> Ending | None:
        """At the end of a run, once it is known."""
        experiment = self._session.experiment
        if not experiment.outcome:
            return None
        if not needs_analysis(experiment.run, experiment.state):
            return explain_ending(experiment.run, experiment.state, Verdict())
        return self._ending[1] if self._ending and self._ending[0] is experiment.run else None

    def keep_up(self) -> None:
        """Start the next piece of work, if there is one and none is under way."""
        experiment = self._session.experiment
        if self._is_busy or not experiment.run.rows:
            return
        run, end, question, verdict = experiment.run, experiment.state, self._question(), self.verdict

        def keep_verdict(found: Verdict) -> None:
            self._verdict, self._is_busy = (question, found), False

        def keep_ending(found: Ending) -> None:
            self._ending, self._is_busy = (run, found), False

        if verdict is None:
            self._is_busy = True
            self._session.host.in_background(lambda: judge(run), keep_verdict)
        elif experiment.outcome and self.ending is None:
            self._is_busy = True
            self._session.host.in_background(lambda: explain_ending(run, end, verdict), keep_ending)
