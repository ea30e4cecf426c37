"""The named numbers and words of a run that a walkthrough may quote, ask for, or wait for."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np

from perceptron_tui.analysis.cycles import find_cycle
from perceptron_tui.analysis.least_squares import least_error
from perceptron_tui.analysis.separability import judge
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.models import neurons_of
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.names import unit_names
from perceptron_tui.learning.options import options_of, spell
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import OUTCOMES, State
from perceptron_tui.learning.working import working_names, working_values
from perceptron_tui.notation import number, percent, plain, quoted, vector

Value = float | int | str | bool | tuple[float, ...] | None
MOMENTS = ("start", "previous", "next", "end")
_SECONDS_FOR_VERDICT = 2.0


class Facts:
    """Looks facts up by name: `w1` at the position, or `end.w1`, `next.sum` and so on at another moment."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.run = experiment, experiment.run
        self._position = experiment.position

    def __getitem__(self, name: str) -> Value:
        moment, _, short = name.rpartition(".")
        if not moment and short in _OF_RUN:
            return _OF_RUN[short](self)
        if not moment and short in options_of(Settings):
            value = getattr(self.run.settings, short)
            return value if isinstance(value, int) else spell(value)
        steps = {"": self._position, "start": 0, "previous": self._position - 1, "next": self._position + 1}
        *_, state = self.experiment.travel(max(steps[moment], 0)) if moment in steps else self.experiment.travel()
        return self._at(state).get(short)

    def text(self, name: str) -> str:
        if (value := self[name]) is None:
            raise InputError(f"the run has no {name} here")
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            return vector(value, 4)
        if isinstance(value, str):
            return plain(value)
        return percent(value) if name.endswith("accuracy") else number(value, 4)

    def _at(self, state: State) -> dict[str, Value]:
        run, result, step = self.run, self.run.result(state), self.experiment.timeline.step(state.step)
        learner = run.result_weights(state)
        known: dict[str, Value] = {
            "step": state.step,
            "epoch": run.epoch(state.step),
            "updates": state.updates,
            "outcome": OUTCOMES.get(state.outcome),
            "wrong": result.wrong_count,
            "test_wrong": result.test.wrong,
            "accuracy": result.train.accuracy,
            "test_accuracy": result.test.accuracy,
            "error": learner.error if run.rule.error else None,
        }
        outputs = [f"_{place + 1}" for place in range(run.neurons)] if run.scheme else [""]
        endings = [*(f"_{unit}" for unit in unit_names(run)), *outputs]
        if isinstance(learner, Dual):
            known |= {"counts": tuple(learner.counts.tolist()), "counted_rows": int(np.count_nonzero(learner.counts))}
        for ending, (values, bias) in zip(endings, neurons_of(learner), strict=True):
            weights = values.tolist()
            own: dict[str, Value] = {"w": tuple(weights), "b": bias, "theta": 0.0 - bias}
            own |= {f"w{i + 1}": weight for i, weight in enumerate(weights)}
            known |= {name + ending: value for name, value in own.items()}
        return known if step is None else known | self._of_step(step)

    def _of_step(self, step: AnyStep) -> dict[str, Value]:
        x, names = step.x.tolist(), self.run.dataset.about.class_names
        known: dict[str, Value] = {"row": step.row, "x": tuple(x), "mistake": step.is_mistake}
        known |= {f"x{i + 1}": value for i, value in enumerate(x)}
        if step.inner is not None:
            working = zip(working_names(self.run), working_values(step), strict=True)
            known |= {name: value for name, value in working if _OF_MOMENT.fullmatch(name)}
        if not isinstance(step, ClassStep):
            return known | {"target": step.target, "sum": step.sum, "y": step.y, "o": step.o}
        known |= {f"sum_{place}": score for place, score in enumerate(step.scores.tolist(), 1)}
        return known | {"target": names[step.target], "y": names[step.y], "rival": names[step.rival], "lead": step.lead}

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.run, _SECONDS_FOR_VERDICT) if self.run.rows else Verdict()

    def needs_bias(self) -> bool:
        if self.run.settings.learns_bias or self.verdict.separable is not False:
            return False
        return bool(Facts(self.experiment.changed({"bias": "learned"})).verdict.separable)

    def cycle_epoch(self, end: int) -> int | None:
        cycle = find_cycle(self.run, self.run.start, self.run.settings.epochs) if self.run.rows else None
        return cycle and cycle[end]


_OF_RUN: dict[str, Callable[[Facts], Value]] = {
    "rate": lambda facts: facts.run.rate,
    "gamma": lambda facts: facts.run.space.gamma if isinstance(facts.run, DualRun) else None,
    "rows": lambda facts: facts.run.rows,
    "test_rows": lambda facts: len(facts.run.dataset.test),
    "features": lambda facts: len(facts.run.dataset.features),
    "classes": lambda facts: len(facts.run.dataset.about.classes),
    "positive": lambda facts: facts.run.dataset.about.class_names[1],
    "negative": lambda facts: facts.run.dataset.about.class_names[0],
    "separable": lambda facts: facts.verdict.separable,
    "needs_bias": Facts.needs_bias,
    "margin": lambda facts: facts.verdict.margin,
    "radius": lambda facts: facts.verdict.radius,
    "bound": lambda facts: facts.verdict.mistake_bound(facts.run),
    "least_error": lambda facts: least_error(facts.run) if facts.run.rows else None,
    "cycle_start": lambda facts: facts.cycle_epoch(0),
    "cycle_end": lambda facts: facts.cycle_epoch(1),
}
_OF_MOMENT = re.compile(
    rf"(({'|'.join(MOMENTS)})\.)?"
    r"(step|epoch|updates|outcome|(test_)?(wrong|accuracy)|error|b|theta|row|target|sum|y|mistake|[wx]([1-9]\d*)?"
    r"|rival|lead|(b|theta|sum|w([1-9]\d*)?)_h?[1-9]\d?"
    r"|o|count|counts|counted_rows|h[1-9]\d?|delta(_h[1-9]\d?)?)"
)


def require_fact(name: str) -> None:
    if name not in _OF_RUN and name not in options_of(Settings) and not _OF_MOMENT.fullmatch(name):
        raise InputError(f"{quoted(name)} is not a fact; docs/walkthroughs.md lists them")
