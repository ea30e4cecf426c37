"""A run kept for comparison."""

from dataclasses import dataclass

from perceptron_tui.data.options import DataOptions
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.history import Series
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.options import options_of, spell
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import number
from perceptron_tui.teaching.reports import share_or_dash


@dataclass(frozen=True)
class Pinned:
    model: Predictor
    series: Series
    choices: dict[str, str]
    results: dict[str, str]

    @classmethod
    def of(cls, experiment: Experiment) -> Pinned:
        series = experiment.timeline.history.series(experiment.position // max(experiment.run.rows, 1))
        return cls(experiment.result, series, _choices(experiment), _results(experiment, experiment.result))

    def differences(self, experiment: Experiment) -> list[tuple[str, str, str]]:
        """Each choice that differs: its name, the pinned value and the present one."""
        now = _choices(experiment)
        return [(name, old, now[name]) for name, old in self.choices.items() if old != now[name]]

    def side_by_side(self, experiment: Experiment, result: Predictor) -> list[tuple[str, str, str]]:
        now = _results(experiment, result)
        return [(name, old, now[name]) for name, old in self.results.items() if (old, now[name]) != ("-", "-")]


def _choices(experiment: Experiment) -> dict[str, str]:
    edited = f" ({len(experiment.dataset.train)} own rows)" * (experiment.source is None)
    choices = {"data": experiment.dataset.about.name + edited}
    for owner, values in ((Settings, experiment.settings), (DataOptions, experiment.options)):
        for name in options_of(owner):
            value = getattr(values, name)
            choices[name.replace("_", "-")] = "-" if value in (None, ()) else spell(value)
    about = experiment.dataset.about
    return choices | {"label": about.label, "features": spell(about.features), "rate": number(experiment.run.rate, 3)}


def _results(experiment: Experiment, result: Predictor) -> dict[str, str]:
    train, test = result.train.accuracy, result.test.accuracy
    return {
        "outcome": experiment.outcome or "unfinished",
        "epochs": f"{experiment.run.epoch(experiment.position):,}",
        "updates": f"{experiment.state.updates:,}{' terms' if experiment.run.steps_per_move > 1 else ''}",
        "training": share_or_dash(train),
        "test": share_or_dash(test),
    }
