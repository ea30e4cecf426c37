"""Predict, then reveal: the learner works out the next step before it is shown."""

import re
from dataclasses import dataclass

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.steps import Step
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import counted, is_rounded, quoted
from perceptron_tui.teaching.diagnosis import Place, Replay, likely_causes, plain_slip
from perceptron_tui.teaching.worksheet import Answer, read_amount, tolerance

MOST_INPUTS_SHOWN = 4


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
        self._parts = [*[["sum"]] * self.is_whole, ["y"], run.settings.weight_names(self.inputs_shown)]
        self.settled: dict[str, float] = {} if self.is_whole else {"sum": step.sum}
        shown = [*step.x.tolist(), *step.weights_before.tolist(), step.bias_before, run.rate]
        self._is_rounded = any(is_rounded(value, 3) for value in shown)
        self._is_first_try = True

    @property
    def names(self) -> list[str]:
        """What is being asked for now; nothing once the step is done."""
        return self._parts[0] if self._parts else []

    def answer(self, text: str) -> str | None:
        """None if the answer is right, else its likely cause."""
        amounts = read_amounts(text, len(self.names))
        written = Answer(dict(zip(self.names, (value for value, _ in amounts), strict=True)))
        right = self._truth.values(self._place)
        limit = fair_tolerance(max(places for _, places in amounts), [right[name] for name in self.names])
        if self.names == ["y"] and written.values["y"] not in (-1, 0, 1):
            raise InputError("y is the class, not the sum: give one of the two outputs named above.")
        if self._is_rounded and self.names != ["y"]:
            # The learner may have had to work from numbers that were rounded to fit the screen.
            terms = np.append(self.step.x * self.step.weights_before, self.step.bias_before)
            size = float(np.abs(terms).sum()) if self.names == ["sum"] else max(abs(right[name]) for name in self.names)
            limit = max(limit, size * 0.002)
        wrong = self._truth.wrong(written, self._place, limit)
        self._count(is_right=not wrong)
        if not wrong:
            self.reveal()
            return None
        so_far = Answer(self.settled | dict(written.values))
        causes = likely_causes(self._truth, self.step.number - 1, [(so_far, self._place)], limit)
        # The options that `check` names in brackets mean nothing inside the app.
        return re.sub(r" \(--[^)]*\)", "", causes[0]) if causes else plain_slip(wrong)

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


def fair_tolerance(places: int, right: list[float]) -> float:
    """As in `check`, except that 0 never passes for a small number, nor one small number for another."""
    return min([tolerance(places), *(abs(value) / 10 for value in right if value)])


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
