"""Predict, then reveal: the learner works out the next step before it is shown."""

import re
from dataclasses import dataclass

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.record import Step
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import counted, is_rounded, quoted
from perceptron_tui.teaching.answers import (
    MOST_PLACES,
    USUAL_PLACES,
    WORKING,
    Answer,
    half_unit,
    places_to_show,
    read_amount,
)
from perceptron_tui.teaching.diagnosis import Place, Replay, likely_causes, plain_slip

MOST_INPUTS_SHOWN = 4
LEAST_DIGITS_SHOWN = 4
# The most that a product of two numbers of that many digits can be out by, as a share of it.
_SCREEN_ROUNDING = 10.0 ** (1 - LEAST_DIGITS_SHOWN)


@dataclass
class Score:
    right: int = 0
    """At the first try."""
    asked: int = 0


class Question:
    """One step, asked in three parts."""

    def __init__(self, timeline: Timeline, step: Step, score: Score) -> None:
        self.step, self.score = step, score
        self._truth, self._place = Replay(timeline), Place(step.number, step.number)
        run = timeline.run
        self.is_whole = run.width <= MOST_INPUTS_SHOWN
        """Whether every number fits on screen. If not, the sum is given, and only the first weights are asked for."""
        self.inputs_shown = run.width if self.is_whole else 3
        self._parts = [["sum"]] if self.is_whole else []
        self._parts += [["y" if step.o is None else "o"], run.settings.weight_names(self.inputs_shown)]
        self.settled: dict[str, float] = {} if self.is_whole else {"sum": step.sum}
        shown = [*step.x.tolist(), *step.weights_before.tolist(), step.bias_before, step.rate]
        self._is_rounded = any(is_rounded(value, LEAST_DIGITS_SHOWN) for value in shown)
        self._is_first_try = True

    @property
    def names(self) -> list[str]:
        """What is being asked for now; nothing once the step is done."""
        return self._parts[0] if self._parts else []

    def answer(self, text: str) -> str | None:
        """None if the answer is right, else its likely cause."""
        amounts = dict(zip(self.names, read_amounts(text, len(self.names)), strict=True))
        written = Answer({name: value for name, (value, _) in amounts.items()})
        if self.names == ["y"] and written.values["y"] not in (-1, 0, 1):
            raise InputError("y is the class, not the sum: give one of the two outputs named above.")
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
        return re.sub(r" \(--[^)]*\)", "", causes[0]) if causes else plain_slip(wrong)

    def _limit(self, name: str, places: int) -> float:
        step, right = self.step, self._truth.values(self._place)[name]
        if name == "o":
            limit, terms = fair_tolerance(places, min(right, 1 - right)), np.array([right])
        elif name in WORKING:
            limit = fair_tolerance(places, right)
            terms = np.append(step.x * step.weights_before, step.bias_before)
        else:
            moves = np.append(step.weights - step.weights_before, step.bias - step.bias_before)
            limit = fair_tolerance(places, right, update=float(np.abs(moves).max()))
            terms = np.array([right])
        # The learner may have had to work from numbers that were rounded to fit the screen.
        return max(limit, _SCREEN_ROUNDING * float(np.abs(terms).sum())) if self._is_rounded else limit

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
