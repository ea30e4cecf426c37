"""One run repeated over seeds, and over the values of one option."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any, NamedTuple

from perceptron_tui.data.options import DataOptions
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.kernel import CONVERGED
from perceptron_tui.learning.options import options_of, spell
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.steps import require_both_classes, walk
from perceptron_tui.notation import number, percent, plain, quoted
from perceptron_tui.presets import partition

MAX_RUNS = 1_000_000
NOT_RANDOM = "Nothing here depends on the seed, so every run is the same. Try order shuffle or init uniform."


class Trial(NamedTuple):
    seed: int
    converged: bool
    updates: int
    test_accuracy: float | None


@dataclass
class Batch:
    """The runs for one value of the option."""

    changes: Mapping[str, Any]
    is_random: bool
    trials: list[Trial] = field(default_factory=list)

    @property
    def value(self) -> Any:
        return next(iter(self.changes.values()), None)

    def summary(self) -> dict[str, Any]:
        updates = [trial.updates for trial in self.trials]
        accuracies = [trial.test_accuracy for trial in self.trials if trial.test_accuracy is not None]
        return {
            "value": spell(self.value) if isinstance(self.value, tuple) else self.value,
            "runs": len(self.trials),
            "converged": sum(trial.converged for trial in self.trials),
            "mean_updates": fmean(updates),
            "median_updates": median(updates),
            "mean_test_accuracy": fmean(accuracies) if accuracies else None,
        }

    def landmarks(self) -> dict[str, Trial]:
        """Runs worth reopening."""
        ranked = sorted(self.trials, key=lambda trial: trial.updates)
        return {"fewest": ranked[0], "middle": ranked[len(ranked) // 2], "most": ranked[-1]}


class Sweep:
    """Run i uses the experiment's seed plus i, so any of them can be opened again."""

    def __init__(self, base: Experiment, runs: int, vary: str | None = None) -> None:
        if not 1 <= runs <= MAX_RUNS:
            raise InputError(f"--runs takes a whole number from 1 to {MAX_RUNS:,}, not {runs}.")
        self.base, self.runs = base, runs
        self.option, variants = _read_variants(vary)
        self.batches = [Batch(changes, base.changed(changes).is_random) for changes in variants]

    def work(self) -> Generator[float, None, None]:
        """Do the runs, yielding the share that is done every few milliseconds."""
        total = self.runs * len(self.batches)
        for done, batch in enumerate(self.batches):
            varied = self.base.changed(batch.changes)
            for index in range(self.runs):
                seed = (self.base.settings.seed + index) % 2**32
                if index and not batch.is_random:
                    batch.trials.append(batch.trials[0]._replace(seed=seed))
                    continue
                run = varied.changed({"seed": seed}).run
                require_both_classes(run.dataset)
                end, share = run.start, (done * self.runs + index) / total
                for end in walk(run, run.start):
                    yield share + end.step / run.last_step / total
                batch.trials.append(Trial(seed, end.outcome == CONVERGED, end.updates, run.result(end).test.accuracy))
                yield share + 1 / total

    def table(self) -> list[list[str]]:
        """A heading, then a row for each value."""
        rows = [[self.option or "", "runs", "converged", "mean updates", "median", "test accuracy"]]
        for batch in self.batches:
            summary = batch.summary()
            accuracy = summary["mean_test_accuracy"]
            counts = [number(summary[key], 4) for key in ("runs", "converged", "mean_updates", "median_updates")]
            value = "" if batch.value is None else plain(spell(batch.value))
            rows.append([value, *counts, "-" if accuracy is None else percent(accuracy)])
        return [row[not self.option :] for row in rows]


def _read_variants(vary: str | None) -> tuple[str | None, list[dict[str, Any]]]:
    if vary is None:
        return None, [{}]
    name, _, values = vary.partition("=")
    name = name.strip().lstrip("-").replace("-", "_")
    if not values.strip():
        raise InputError(f"--vary takes OPTION=A,B,C, such as rate=0.1,1, not {quoted(vary)}.")
    if name == "seed":
        raise InputError("A sweep already varies the seed. Set the first with --seed and their number with --runs.")
    partition({name: None})
    definition = (options_of(Settings) | options_of(DataOptions))[name]
    return name, [{name: definition.parse(name, value)} for value in values.split(",")]
