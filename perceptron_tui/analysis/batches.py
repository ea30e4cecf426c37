"""The runs of a sweep that share their options, and what tells them apart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import fmean, median, pstdev
from typing import Any, NamedTuple

from perceptron_tui.learning.options import spell
from perceptron_tui.learning.rules.rule import Rule
from perceptron_tui.notation import counted, number, percent


class Trial(NamedTuple):
    seed: int
    fold: int | None
    converged: bool
    updates: int
    train_accuracy: float
    test_accuracy: float | None
    error: float | None

    @property
    def name(self) -> str:
        return f"seed {self.seed}" if self.fold is None else f"seed {self.seed}, fold {self.fold + 1}"


class Measure(NamedTuple):
    """Something that runs can be charted and ranked by."""

    title: str
    of: Callable[[Trial], float | None]
    worded: Callable[[float], str]
    is_count: bool = False


def _accuracy(part: str, of: Callable[[Trial], float | None]) -> Measure:
    def in_percent(trial: Trial) -> float | None:
        return None if (share := of(trial)) is None else 100 * share

    return Measure(f"{part} accuracy in %", in_percent, lambda value: f"{part} accuracy {percent(value / 100)}")


_TEST_ACCURACY = _accuracy("test", lambda trial: trial.test_accuracy)
_TRAIN_ACCURACY = _accuracy("training", lambda trial: trial.train_accuracy)
_ERROR = Measure("E at the end", lambda trial: trial.error, lambda value: f"E = {number(value, 4)}")


@dataclass
class Batch:
    """The runs for one point of the grid."""

    changes: Mapping[str, Any]
    is_random: bool
    rule: Rule
    trials: list[Trial] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        updates = [trial.updates for trial in self.trials]
        accuracies = [trial.test_accuracy for trial in self.trials if trial.test_accuracy is not None]
        values = {name: spell(value) if isinstance(value, tuple) else value for name, value in self.changes.items()}
        return {
            "value": next(iter(values.values())) if len(values) == 1 else None,
            "values": values,
            "runs": len(self.trials),
            "converged": sum(trial.converged for trial in self.trials),
            "mean_updates": fmean(updates),
            "median_updates": median(updates),
            "mean_test_accuracy": fmean(accuracies) if accuracies else None,
            "std_test_accuracy": pstdev(accuracies) if accuracies else None,
        }

    def measure(self) -> Measure:
        """The first in which the runs differ. A rule that updates at every step tells little by its count."""
        noun = self.rule.update_noun
        updates = Measure(f"number of {noun}s", lambda trial: trial.updates, lambda n: counted(int(n), noun), True)
        outcomes = [_TEST_ACCURACY, _ERROR, _TRAIN_ACCURACY]
        is_count_telling = self.rule.waits_for_mistakes and self.trials[0].fold is None
        measures = [updates, *outcomes] if is_count_telling else [*outcomes, updates]
        known = [each for each in measures if all(each.of(trial) is not None for trial in self.trials)]
        return next((each for each in known if self.differs_in(each)), known[0])

    def values(self, measure: Measure) -> list[float]:
        return [measure.of(trial) or 0 for trial in self.trials]

    def differs_in(self, measure: Measure) -> bool:
        """By more than rounding."""
        values = self.values(measure)
        return max(values) - min(values) > 1e-9 * max(values)

    def landmarks(self) -> list[tuple[str, str, Trial]]:
        """Runs worth reopening, each with its rank and its value in words."""
        measure = self.measure()
        ranked = sorted(zip(self.values(measure), self.trials, strict=True), key=lambda pair: pair[0])
        ranks = ("fewest", "middle", "most") if measure.is_count else ("lowest", "middle", "highest")
        chosen = ranked[0], ranked[len(ranked) // 2], ranked[-1]
        return [(rank, measure.worded(value), trial) for rank, (value, trial) in zip(ranks, chosen, strict=True)]
