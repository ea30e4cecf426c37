"""Predict, then reveal: the learner works out the next step before it is shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_tui.data.choosing.lookup import class_finder
from perceptron_tui.errors import InputError
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.names import for_each_neuron, of_class, symbol_of
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import counted, is_rounded, listing, name_key, quoted
from perceptron_tui.teaching.answers import (
    MOST_PLACES,
    USUAL_PLACES,
    Answer,
    half_unit,
    is_working,
    places_to_show,
    read_amount,
)
from perceptron_tui.teaching.diagnosis import Place, Replay, likely_causes, plain_slip

MOST_INPUTS_SHOWN = 4
LEAST_DIGITS_SHOWN = 4
_MOST_CLASSES_SHOWN = 4
_MOST_VECTORS_ASKED = 3
# The most that a product of two numbers of that many digits can be out by, as a share of it.
_SCREEN_ROUNDING = 10.0 ** (1 - LEAST_DIGITS_SHOWN)


@dataclass
class Score:
    right: int = 0
    """At the first try."""
    asked: int = 0


class Question:
    """One step, asked in parts: the sums, the output, and the new weights."""

    def __init__(self, timeline: Timeline, step: AnyStep, score: Score) -> None:
        self.step, self.score = step, score
        self._truth, self._place = Replay(timeline), Place(step.number, step.number)
        self._run = run = timeline.run
        self.is_whole = run.width <= MOST_INPUTS_SHOWN and run.neurons <= _MOST_CLASSES_SHOWN
        """Whether every number fits on screen. If not, sums are given, and only the first weights are asked for."""
        self.inputs_shown = run.width if run.width <= MOST_INPUTS_SHOWN else 3
        sums, right = for_each_neuron(run, ["sum"]), self._truth.values(self._place)
        self._parts = [sums] if self.is_whole else []
        self._parts += self._later_parts()
        self.settled: dict[str, float] = {} if self.is_whole else {name: right[name] for name in sums}
        shown = np.hstack([step.x, step.weights_before.ravel(), step.bias_before, step.rate])
        self._is_rounded = any(is_rounded(value, LEAST_DIGITS_SHOWN) for value in shown.tolist())
        self._is_first_try = True

    def _later_parts(self) -> list[list[str]]:
        step, symbols = self.step, self._run.settings.weight_names(self.inputs_shown)
        if not isinstance(step, ClassStep):
            return [["y" if step.o is None else "o"], symbols]
        # The true class and its rival are asked about even if they stay, so the question gives nothing away.
        asked = list(dict.fromkeys([step.target, step.rival, *step.updated_classes]))[:_MOST_VECTORS_ASKED]
        names = [self._run.dataset.about.class_names[each] for each in asked]
        parts = [["y"]]
        for name in names:
            if step.o is not None:
                parts.append([of_class("o", name)])
            parts.append([of_class(symbol, name) for symbol in symbols])
        return parts

    @property
    def classes_shown(self) -> list[int]:
        """Those whose weights it takes to answer."""
        names = self._run.dataset.about.class_names
        asked = [name.partition("_")[2] for name in self.names]
        return [each for each, name in enumerate(names) if self.is_whole or name in asked]

    @property
    def names(self) -> list[str]:
        """What is being asked for now; nothing once the step is done."""
        return self._parts[0] if self._parts else []

    def answer(self, text: str) -> str | None:
        """None if the answer is right, else its likely cause."""
        amounts = dict(zip(self.names, self._read(text), strict=True))
        written = Answer({name: value for name, (value, _) in amounts.items()})
        limits = {name: self._limit(name, places) for name, (_, places) in amounts.items()}

        def tolerance(_answer: Answer, name: str) -> float:
            return limits.get(name, 0.0)

        wrong = self._truth.wrong(written, self._place, tolerance)
        self._count(is_right=not wrong)
        if not wrong:
            self.reveal()
            return None
        so_far = Answer(self.settled | dict(written.values))
        causes = likely_causes(self._truth, self.step.number - 1, [(so_far, self._place)], tolerance)
        # The options that `check` names in brackets mean nothing inside the app.
        return re.sub(r" \(--[^)]*\)", "", causes[0]) if causes else plain_slip(self._run, wrong)

    def _read(self, text: str) -> list[tuple[float, int]]:
        if self.names == ["y"] and self._run.scheme:
            classes = self._run.dataset.about.class_names
            return [(classes.index(read_class(text, classes)), 0)]
        amounts = read_amounts(text, len(self.names))
        if self.names == ["y"] and amounts[0][0] not in (-1, 0, 1):
            raise InputError("y is the class, not the sum: give one of the two outputs named above.")
        return amounts

    def _limit(self, name: str, places: int) -> float:
        step, right = self.step, self._truth.values(self._place)[name]
        if symbol_of(name) == "o":
            limit, size = fair_tolerance(places, min(right, 1 - right)), right
        elif is_working(name):
            limit = fair_tolerance(places, right)
            size = float(np.max(np.abs(step.weights_before) @ np.abs(step.x) + np.abs(step.bias_before)))
        else:
            moves = np.append(step.weights - step.weights_before, step.bias - step.bias_before)
            limit, size = fair_tolerance(places, right, update=float(np.abs(moves).max())), abs(right)
        # The learner may have had to work from numbers that were rounded to fit the screen.
        return max(limit, _SCREEN_ROUNDING * size) if self._is_rounded else limit

    def reveal(self) -> None:
        """Settle the current part and go on to the next."""
        self._count(is_right=False)
        right = self._truth.values(self._place)
        self.settled |= {name: right[name] for name in self._parts.pop(0)}
        self._is_first_try = True

    def _count(self, is_right: bool) -> None:
        if self._is_first_try:
            self.score.asked += 1
            self.score.right += is_right
        self._is_first_try = False


def fair_tolerance(places: int, right: float, update: float = 0.0) -> float:
    """Half a unit of the last place; but 0 never passes for a small number, nor an old weight for the new one."""
    places = min(max(places, USUAL_PLACES), MOST_PLACES)
    if update:
        places = max(places, places_to_show(update))
    return min(half_unit(places), abs(right) / 10) if right else half_unit(places)


def read_class(text: str, classes: Sequence[str]) -> str:
    """A class by its name, or by a start that no other name has."""
    if (found := class_finder(classes)(text.strip())) is not None:
        return found
    begun = [name for name in classes if text.strip()[:1].isalpha() and name_key(name).startswith(name_key(text))]
    if len(begun) != 1:
        raise InputError(f"{quoted(text.strip())} is not a class here. Use {listing(classes, 'or')}.")
    return begun[0]


def read_amounts(text: str, count: int) -> list[tuple[float, int]]:
    """Numbers with commas or spaces between them, or with decimal commas and spaces."""
    text = re.sub(r"\s*/\s*", "/", re.sub(r"[()\[\];]", " ", text))
    parts = text.replace(",", " ").split()
    if len(parts) != count:
        parts = [part.rstrip(",") for part in text.split()]
    if len(parts) != count:
        raise InputError(f"Give {counted(count, 'number')}{', with spaces or commas between' * (count > 1)}.")
    amounts = []
    for part in parts:
        try:
            amounts.append(read_amount(part))
        except ValueError:
            raise InputError(
                f"{quoted(part)} is not a number. Decimals and fractions such as -1/4 both work."
            ) from None
    return amounts
