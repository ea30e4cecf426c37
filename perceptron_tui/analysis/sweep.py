"""One run repeated over seeds, and over a grid of options' values."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from statistics import fmean, median
from typing import Any, NamedTuple

from perceptron_tui.data.options import DataOptions
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.options import flag, options_of, spell
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import CONVERGED
from perceptron_tui.learning.steps import require_rows, walk
from perceptron_tui.notation import number, percent, plain, quoted
from perceptron_tui.presets import partition

MAX_RUNS = 1_000_000
MAX_GRID = 1_000
NOT_RANDOM = "Nothing here depends on the seed, so every run is the same. Try order shuffle or init uniform."


class Trial(NamedTuple):
    seed: int
    converged: bool
    updates: int
    test_accuracy: float | None


@dataclass
class Batch:
    """The runs for one point of the grid."""

    changes: Mapping[str, Any]
    is_random: bool
    update_noun: str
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
        }

    def landmarks(self) -> dict[str, Trial]:
        """Runs worth reopening."""
        ranked = sorted(self.trials, key=lambda trial: trial.updates)
        return {"fewest": ranked[0], "middle": ranked[len(ranked) // 2], "most": ranked[-1]}


class Sweep:
    """Run i uses the experiment's seed plus i, so any of them can be opened again."""

    def __init__(self, base: Experiment, runs: int, vary: Sequence[str] = ()) -> None:
        if not 1 <= runs <= MAX_RUNS:
            raise InputError(f"--runs takes a whole number from 1 to {MAX_RUNS:,}, not {runs}.")
        self.base, self.runs = base, runs
        grid = _read_grid(vary)
        self.options = list(grid)
        variants = (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))
        self.batches = [self._batch(changes) for changes in variants]

    def _batch(self, changes: Mapping[str, Any]) -> Batch:
        varied = self.base.changed(changes)
        return Batch(changes, varied.is_random, varied.run.rule.update_noun)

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
                require_rows(run.dataset)
                end, share = run.start, (done * self.runs + index) / total
                for end in walk(run, run.start):
                    yield share + end.step / run.last_step / total
                batch.trials.append(Trial(seed, end.outcome == CONVERGED, end.updates, run.result(end).test.accuracy))
                yield share + 1 / total

    def table(self) -> list[list[str]]:
        """A heading, then a row for each point of the grid."""
        rows = [[*self.options, "runs", "converged", "mean updates", "median", "test accuracy"]]
        for batch in self.batches:
            summary = batch.summary()
            accuracy = summary["mean_test_accuracy"]
            counts = [number(summary[key], 4) for key in ("runs", "converged", "mean_updates", "median_updates")]
            values = ["none" if value is None else plain(spell(value)) for value in batch.changes.values()]
            rows.append([*values, *counts, "-" if accuracy is None else percent(accuracy)])
        return rows


def _read_grid(vary: Sequence[str]) -> dict[str, list[Any]]:
    grid: dict[str, list[Any]] = {}
    for name, values in map(_read_values, vary):
        if name in grid:
            raise InputError(f"{flag(name)} is varied twice. List all its values in one --vary.")
        grid[name] = values
    if (size := prod(map(len, grid.values()))) > MAX_GRID:
        raise InputError(f"--vary makes {size:,} combinations; the limit is {MAX_GRID:,}.")
    return grid


def _read_values(vary: str) -> tuple[str, list[Any]]:
    name, _, values = vary.partition("=")
    name = name.strip().lstrip("-").replace("-", "_")
    if not values.strip():
        raise InputError(f"--vary takes OPTION=A,B,C, such as rate=0.1,1, not {quoted(vary)}.")
    if name == "seed":
        raise InputError("A sweep already varies the seed. Set the first with --seed and their number with --runs.")
    partition({name: None})
    definition = (options_of(Settings) | options_of(DataOptions))[name]
    return name, [definition.parse(name, value) for value in values.split(",")]
