"""Finds a student's problem: small whole numbers on which the run takes the wanted number of updates.

It draws a line, and rows on either side of it. Then it draws one row anew at a time, and keeps any change that does
not take the run further from the wish. All the draws come from the seed and the student's name.
"""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from perceptron_tui.classroom.wishes import Wishes, last_step
from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.about import About
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.lifts import lifted
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import CONVERGED, DIVERGED, State
from perceptron_tui.learning.steps import arrive, steps_after
from perceptron_tui.notation import counted, name_key

_LARGEST_FEATURE, _LARGEST_STARTING_WEIGHT = 5, 3
# Where few problems fit a wish, larger numbers keep two students from getting the same.
_LARGEST_FEATURE_IF_RARE, _MOST_USUAL_UPDATES, _FEWEST_USUAL_VALUES = 9, 7, 8
_MOST_TRIES, _TRIES_FOR_A_LINE = 4_000, 40
_LEAST_EPOCHS_ALLOWED = 3
# Nearer to 0 than this, a student's rounding could decide a step.
_LEAST_SUM = 0.02
_CLASS_NAMES = "ABCDE"


class Problems:
    def __init__(self, settings: Settings, wishes: Wishes) -> None:
        self._settings, self._wishes = settings, wishes
        self._rows, self._updates = wishes.rows(settings), wishes.wanted_updates(settings)
        self._converges = settings.definition.waits_for_mistakes
        self._steps = self._steps_allowed() if self._converges else self._steps_taken()
        # What a rule keeps changes none of its steps, and a problem ends with its first clean epoch.
        self._rule = replace(settings.definition, keeper="last", stops=self._converges)
        is_long = self._converges and self._updates[0] > _MOST_USUAL_UPDATES
        is_rare = is_long or self._rows * wishes.inputs < _FEWEST_USUAL_VALUES
        self._largest = _LARGEST_FEATURE_IF_RARE if is_rare else _LARGEST_FEATURE
        features = tuple(f"x{place + 1}" for place in range(wishes.inputs))
        classes = tuple((name,) for name in self._class_names())
        self._about = About("exercise", features, classes=classes, columns=(*features, "label"), has_header=True)

    def _class_names(self) -> tuple[str, ...]:
        if self._wishes.classes:
            return tuple(self._wishes.classes)
        return tuple(_CLASS_NAMES[:2]) if self._settings.scheme_for(2) else (str(self._settings.wording.negative), "1")

    def _steps_allowed(self) -> int:
        """Enough if half the steps update, and then a clean epoch. So no student's table is much the longest."""
        epochs = max(1 + math.ceil(2 * self._updates[-1] / self._rows), _LEAST_EPOCHS_ALLOWED)
        return min(epochs * self._rows, last_step(self._settings, self._rows))

    def _steps_taken(self) -> int:
        """Under a rule that updates at every step: whole epochs, if the wish allows that."""
        settings, rows = self._settings, self._rows
        possible = [steps for steps in self._updates if steps <= last_step(settings, rows)]
        whole_epochs = [steps for steps in possible if steps % rows == 0]
        if not possible:
            raise InputError(f"--epochs and --steps end the run before it has made {self._updates[0]} updates.")
        if settings.definition.is_batch and not whole_epochs:
            raise InputError(
                f"Under {settings.rule} an epoch is {rows} summed terms, so --updates must allow a multiple of that."
            )
        return (whole_epochs or possible)[-1]

    def for_student(self, name: str) -> Experiment:
        digest = hashlib.sha256(name_key(name).encode()).digest()
        random = stream(self._settings.seed, Purpose.EXERCISE, int.from_bytes(digest))
        for _ in range(_MOST_TRIES // _TRIES_FOR_A_LINE):
            settings = replace(self._settings, init=self._starting_weights(random))
            if found := self._search(replace(settings, steps=self._steps), random):
                rows, end = found
                ends_itself = self._converges and settings.definition.stops
                dataset = Dataset.from_rows(replace(self._about, name=name), rows)
                return Experiment(dataset, settings if ends_itself else replace(settings, steps=end.step))
        raise InputError(self._refusal())

    def _starting_weights(self, random: np.random.Generator) -> str | tuple[float, ...]:
        """Random ones are whole numbers too."""
        settings, wishes = self._settings, self._wishes
        if not isinstance(settings.init, str):
            return tuple(settings.init)
        if settings.init == "zeros":
            return settings.init
        count = sum(width + (settings.bias != "none") for width in settings.widths(wishes.inputs, wishes.class_count))
        least = 0 if settings.init == "positive" else -_LARGEST_STARTING_WEIGHT
        return tuple(random.integers(least, _LARGEST_STARTING_WEIGHT, count, endpoint=True).tolist())

    def _search(self, settings: Settings, random: np.random.Generator) -> tuple[Rows, State] | None:
        draws = self._draws(random)
        best, least_miss = list(islice(draws, self._rows)), math.inf
        for draw in draws:
            tried = best.copy()
            tried[random.integers(self._rows)] = draw
            rows = Rows(np.array([x for x, _ in tried]), np.array([own for _, own in tried], np.int8))
            miss, end = self._miss(rows, settings)
            if end and not miss:
                return rows, end
            if miss <= least_miss:
                best, least_miss = tried, miss
        return None

    def _draws(self, random: np.random.Generator) -> Iterator[tuple[Floats, int]]:
        """Rows, each in the class that one set of random lines gives it."""
        shape = self._rows + _TRIES_FOR_A_LINE, self._wishes.inputs
        X = random.integers(-self._largest, self._largest, shape, endpoint=True).astype(np.float64)
        inputs = lifted(X, self._settings.lift)
        centred = inputs - inputs[: self._rows].mean(axis=0) if self._settings.learns_bias else inputs
        scores = centred @ random.normal(size=(inputs.shape[1], self._wishes.class_count))
        if self._settings.learns_bias:
            scores += random.normal(size=self._wishes.class_count)
        return zip(X, scores.argmax(axis=1).tolist(), strict=True)

    def _miss(self, rows: Rows, settings: Settings) -> tuple[float, State | None]:
        """How far the rows are from being the problem, and the end of their run."""
        lacking = self._wishes.class_count - len(set(rows.classes.tolist()))
        repeated = len(rows) - len(set(map(tuple, rows.X.tolist())))
        constant = int((rows.X[0] == rows.X).all(axis=0).sum())
        if flaws := lacking + repeated + constant:
            return _MOST_TRIES * flaws, None
        run = Run(Dataset.from_rows(self._about, rows), settings, self._rule)
        end = arrive(run, run.start)
        miss: float = max(self._updates[0] - end.updates, end.updates - self._updates[-1], 0)
        if not (end.outcome == CONVERGED if self._converges else _has_descended(run, end)):
            miss += 2
        if not miss and any(_is_close_call(run, step) for step in steps_after(run, run.start)):
            miss = 0.5
        return miss, end

    def _refusal(self) -> str:
        least, most = self._updates[0], self._updates[-1]
        updates = counted(least, "update") if least == most else f"{least} to {most} updates"
        aim = (
            f"converges after {updates}, within {counted(self._steps, 'step')}"
            if self._converges
            else f"makes {updates} and gains by them"
        )
        return (
            f"Found no problem of {self._rows} rows that {aim}, under these options. "
            "Try other --updates, another number of --samples, or another --rate or --init."
        )


def _has_descended(run: Run, end: State) -> bool:
    """A rule that has an error must lower it, or the exercise would show it failing."""
    if end.outcome == DIVERGED:
        return False
    return run.rule.error is None or run.learner(end).error < run.learner(run.start).error


def _is_close_call(run: Run, step: AnyStep) -> bool:
    """Weights that are all 0 give a tie on any row, so only that tie is left to the sheet's tie rule."""
    has_weights = np.atleast_2d(step.weights_before).any(axis=1) | (np.atleast_1d(step.bias_before) != 0)
    if not isinstance(step, ClassStep):
        return bool(abs(step.sum) < _LEAST_SUM and has_weights.any())
    if run.competes:
        return bool(abs(step.lead) < _LEAST_SUM and has_weights.any())
    return bool((np.abs(step.scores[has_weights]) < _LEAST_SUM).any())
