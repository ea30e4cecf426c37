"""Works out the verdict and the ending in the background, always for the latest experiment."""

from perceptron_tui.analysis.endings import explain_ending, needs_analysis
from perceptron_tui.analysis.separability import judge
from perceptron_tui.analysis.trials import Ending
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.run import Run
from perceptron_tui.tui.state.background import Background

_MOST_VALUES_UNASKED = 2_000_000


class Study:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._verdict: tuple[object, Verdict] | None = None
        self._ending: tuple[Run, Ending] | None = None
        self._is_busy = False

    def verdict(self, run: Run) -> Verdict | None:
        return self._verdict[1] if self._verdict and self._verdict[0] == _question(run) else None

    def ending(self, experiment: Experiment) -> Ending | None:
        """At the end of a run, once it is known."""
        if not experiment.outcome:
            return None
        if not needs_analysis(experiment.run, experiment.state):
            return explain_ending(experiment.run, experiment.state, Verdict())
        return self._ending[1] if self._ending and self._ending[0] is experiment.run else None

    def keep_up(self, experiment: Experiment, is_verdict_on_show: bool) -> None:
        """Start the next piece of work, if there is one and none is under way. A costly verdict waits to be wanted."""
        if self._is_busy or not experiment.run.rows:
            return
        run, end, verdict = experiment.run, experiment.state, self.verdict(experiment.run)

        def keep_verdict(found: Verdict) -> None:
            self._verdict, self._is_busy = (_question(run), found), False

        def keep_ending(found: Ending) -> None:
            self._ending, self._is_busy = (run, found), False

        if verdict is None:
            is_cheap = run.inputs.counts.size * run.neurons**2 <= _MOST_VALUES_UNASKED
            if not (is_cheap or is_verdict_on_show or (experiment.outcome and needs_analysis(run, end))):
                return
            self._is_busy = True
            self._background.start(lambda: judge(run), keep_verdict)
        elif experiment.outcome and self.ending(experiment) is None:
            self._is_busy = True
            self._background.start(lambda: explain_ending(run, end, verdict), keep_ending)


def _question(run: Run) -> object:
    """All that the verdict depends on."""
    biases = None if run.settings.learns_bias else run.units.start_biases
    settings = run.settings
    model = (settings.kernel, settings.degree, settings.coef0, settings.backpropagates)
    units = (run.starts[: settings.hidden], settings.tie) if settings.hidden else None
    return run.dataset, settings.lift, settings.scale, biases, run.neurons, run.competes, model, units
