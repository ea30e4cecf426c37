"""Predict, then reveal: the learner works out the next step before it is shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from perceptron_tui.data.choosing.lookup import class_finder
from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.inner import KernelRecord
from perceptron_tui.learning.names import for_each_neuron, of_owner, symbol_of, unit_names
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import counted, is_rounded, listing, name_key, number, plain, quoted
from perceptron_tui.teaching.answers import (
    MOST_PLACES,
    USUAL_PLACES,
    Answer,
    half_unit,
    is_working,
    places_to_show,
    read_amount,
)
from perceptron_tui.teaching.arithmetic import telling_places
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


def asked_places(inputs: Floats) -> list[int]:
    return telling_places(inputs.tolist(), MOST_INPUTS_SHOWN if len(inputs) <= MOST_INPUTS_SHOWN else 3)


class Question:
    """One step, asked in parts: any hidden outputs, the sums, the output, any deltas, and the new weights."""

    def __init__(self, timeline: Timeline, step: AnyStep, score: Score) -> None:
        self.step, self.score = step, score
        self._truth, self._place = Replay(timeline), Place(step.number, step.number)
        self._run = run = timeline.run
        self._right = self._truth.values(self._place)
        terms = max(len(step.inputs), 0 if run.settings.kernel != "none" else run.width)
        self.is_whole = terms <= MOST_INPUTS_SHOWN and run.neurons <= _MOST_CLASSES_SHOWN
        """Whether every number fits on screen. If not, sums are given, and only a few weights are asked for."""
        sums = [part for part in (unit_names(run), for_each_neuron(run, ["sum"])) if part]
        self._parts = [*(sums if self.is_whole else []), *self._later_parts()]
        self.settled = {} if self.is_whole else {name: self._right[name] for name in chain(*sums)}
        shown = np.hstack([step.x, step.inputs, step.weights_before.ravel(), step.bias_before, step.rate])
        self._is_rounded = any(is_rounded(value, LEAST_DIGITS_SHOWN) for value in shown.tolist())
        self._is_first_try = True

    def _later_parts(self) -> list[list[str]]:
        step, run = self.step, self._run
        owners, parts = [""], [["y"]] if run.scheme or step.o is None else []
        if isinstance(step, ClassStep):
            # The true class and its rival are asked about even if they stay, so the question gives nothing away.
            asked = list(dict.fromkeys([step.target, step.rival, *step.updated_classes]))[:_MOST_VECTORS_ASKED]
            owners = [run.dataset.about.class_names[each] for each in asked]
        own = ["o"] * (step.o is not None) + ["delta"] * run.settings.backpropagates
        for owner in owners:
            parts += [[of_owner(symbol, owner)] for symbol in own]
            parts += [self._weights_of(owner)]
        if run.settings.backpropagates and run.neurons <= _MOST_CLASSES_SHOWN:
            units = unit_names(run)[:MOST_INPUTS_SHOWN]
            parts += [[of_owner("delta", unit) for unit in units], self._weights_of(units[0], step.x)]
        return parts

    def _weights_of(self, owner: str, inputs: Floats | None = None) -> list[str]:
        settings = self._run.settings
        symbols = [f"w{i + 1}" for i in asked_places(self.step.inputs if inputs is None else inputs)]
        if settings.kernel != "none":
            symbols = [f"alpha{self.step.row}"]
        names = [of_owner(symbol, owner) for symbol in (*settings.weight_names(0), *symbols)]
        return [name for name in names if name in self._right] or ["count"]

    @cached_property
    def known_before(self) -> dict[str, float]:
        """The weights by name, as the step finds them."""
        return self._truth.values(Place(self.step.number - 1, None))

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
        step, right = self.step, self._right[name]
        if symbol_of(name) == "o":
            limit, size = fair_tolerance(places, min(right, 1 - right)), right
        elif is_working(name):
            limit = fair_tolerance(places, right)
            weights = (
                step.weights_before[..., step.inner.rows]
                if isinstance(step.inner, KernelRecord)
                else step.weights_before
            )
            size = max(float(np.max(np.abs(weights) @ np.abs(step.inputs) + np.abs(step.bias_before))), abs(right))
            size = size if symbol_of(name) == "sum" else 2 * abs(right)
        else:
            before = self.known_before
            update = max(abs(self._right[each] - before[each]) for each in self.names)
            limit, size = fair_tolerance(places, right, update), abs(right)
        # The learner may have had to work from numbers that were rounded to fit the screen.
        return max(limit, _SCREEN_ROUNDING * size) if self._is_rounded else limit

    def reveal(self) -> str:
        """Settle the current part and go on to the next. Returns its answer."""
        self._count(is_right=False)
        answer = {name: self._right[name] for name in self._parts.pop(0)}
        self.settled |= answer
        self._is_first_try = True
        if self._run.scheme and "y" in answer:
            return plain(self._run.dataset.about.class_names[int(answer["y"])])
        return ", ".join(map(number, answer.values()))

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
