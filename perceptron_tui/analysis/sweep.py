"""One run repeated over seeds, over folds, and over a grid of options' values."""

import statistics
from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import Any

from perceptron_tui.analysis.batches import Batch, Trial
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.split import folds
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.options import flag, options_of, spell
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import CONVERGED, DIVERGED, State
from perceptron_tui.learning.steps import require_rows, walk
from perceptron_tui.notation import number, percent, plain, quoted
from perceptron_tui.presets import partition

MAX_RUNS = 1_000_000
MAX_FOLDS = MAX_GRID = 1_000
USUAL_RUNS = 100
NOT_RANDOM = "Nothing here depends on the seed, so every run is the same. Try order shuffle or init uniform."


class Sweep:
    """Run i uses the experiment's seed plus i, so any of them can be opened again."""

    def __init__(
        self, base: Experiment, runs: int | None, vary: Sequence[str] = (), fold_count: int | None = None
    ) -> None:
        if runs is None:
            runs = USUAL_RUNS if fold_count is None else 1
        if not 1 <= runs <= MAX_RUNS:
            raise InputError(f"--runs takes a whole number from 1 to {MAX_RUNS:,}, not {runs}.")
        if fold_count is not None and not 2 <= fold_count <= MAX_FOLDS:
            raise InputError(f"--folds takes a whole number from 2 to {MAX_FOLDS:,}, not {fold_count}.")
        self.base, self.runs, self.fold_count = base, runs, fold_count
        grid = _read_grid(vary)
        self.options = list(grid)
        variants = (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))
        self.batches = [self._batch(changes) for changes in variants]

    def _batch(self, changes: Mapping[str, Any]) -> Batch:
        varied = self.base.changed(changes)
        if self.fold_count and not isinstance(varied.settings.order, str):
            raise InputError("A typed order names every training row, and --folds holds some back. Use a named order.")
        return Batch(changes, varied.is_random or self.fold_count is not None, varied.run.rule)

    def _experiments(self, varied: Experiment, seed: int) -> Iterator[Experiment]:
        """One, or one for each fold. Each fits its scaling and any automatic rate to its own training rows."""
        seeded = varied.changed({"seed": seed})
        require_rows(seeded.dataset)
        if self.fold_count is None:
            return iter([seeded])
        return map(seeded.with_rows, folds(seeded.dataset, self.fold_count, seed))

    def reopened(self, batch: Batch, trial: Trial) -> Experiment:
        return next(islice(self._experiments(self.base.changed(batch.changes), trial.seed), trial.fold, None))

    def work(self) -> Generator[float]:
        """Do the runs, yielding the share that is done every few milliseconds."""
        done, total = 0, self.runs * len(self.batches) * (self.fold_count or 1)
        for batch in self.batches:
            varied = self.base.changed(batch.changes)
            for index in range(self.runs):
                seed = (self.base.settings.seed + index) % 2**32
                if index and not batch.is_random:
                    batch.trials.append(batch.trials[0]._replace(seed=seed))
                    done += 1
                    continue
                for fold, experiment in enumerate(self._experiments(varied, seed)):
                    run, end = experiment.run, experiment.run.start
                    for end in walk(run, run.start):
                        yield (done + end.step / run.last_step) / total
                    batch.trials.append(_trial(run, end, fold if self.fold_count else None))
                    done += 1
                    yield done / total

    def table(self) -> list[list[str]]:
        """A heading, then a row for each point of the grid."""
        names = [name.replace("_", "-") for name in self.options]
        is_tested = any(trial.test_accuracy is not None for batch in self.batches for trial in batch.trials)
        rows = [[*names, "runs", "converged", "mean updates", "median", f"{'test' if is_tested else 'train'} accuracy"]]
        for batch in self.batches:
            summary = batch.summary()
            counts = [number(summary[key], 4) for key in ("runs", "converged", "mean_updates", "median_updates")]
            values = [plain(spell(value)) for value in batch.changes.values()]
            mean, spread = summary["mean_test_accuracy"], summary["std_test_accuracy"]
            if not is_tested:
                accuracies = [trial.train_accuracy for trial in batch.trials]
                mean, spread = statistics.fmean(accuracies), statistics.pstdev(accuracies)
            rows.append([*values, *counts, "-" if mean is None else f"{percent(mean)} ±{percent(spread)}"])
        return rows


def _trial(run: Run, end: State, fold: int | None) -> Trial:
    result = run.result(end)
    error = run.learner(end).error if run.rule.error and end.outcome != DIVERGED else None
    accuracies = result.train.accuracy or 0.0, result.test.accuracy
    return Trial(run.settings.seed, fold, end.outcome == CONVERGED, end.updates, *accuracies, error)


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
