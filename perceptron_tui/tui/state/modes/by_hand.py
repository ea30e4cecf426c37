"""Setting the starting weights by turning and shifting the line, or by typing them."""

import math

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.names import weight_names
from perceptron_tui.learning.options import spell
from perceptron_tui.tui.state.modes.mode import Mode, Sheet
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.session import Session

_TURN = math.radians(10)
_SHIFT = 0.1
_FURTHEST = 1.4


class ByHand(Mode):
    """The line is held as an angle and an offset on the plot, so rounding the weights never makes it stick."""

    takes_arrows = True

    def __init__(self, session: Session) -> None:
        self.session = session
        self._held: tuple[object, float, float] | None = None

    def begin(self) -> None:
        if self.session.experiment.settings.kernel != "none":
            self.session.enter(None)
            raise InputError("With a kernel every α starts at 0, so there are no starting weights to set.")
        self.session.playback.seek(0)

    def hint(self) -> str:
        if self.session.experiment.settings.hidden:
            return "Press t to type the starting weights: each hidden unit's, and then the output's."
        if self.session.experiment.run.scheme:
            return "Press t to type the starting weights, class after class."
        if len(self.session.experiment.dataset.inputs) > 2:
            return "Press t to type the starting weights. Turning the line needs one or two features."
        shift = "" if self.session.experiment.settings.bias == "none" else ", ↑ ↓ shift it"
        return f"← → turn the starting line{shift}, and t types its weights."

    def ask(self) -> None:
        experiment = self.session.experiment
        names = weight_names(experiment.run)
        label = ", ".join(names if len(names) < 6 else [*names[:2], "…", names[-1]])
        written = tuple(experiment.run.learner(experiment.run.start).written)
        self.session.ask(Prompt(f"{label} =", self._set, spell(written)))

    def _set(self, init: object) -> None:
        self.session.playback.seek(0)
        self.session.change({"init": init})

    def _frame(self, sheet: Sheet) -> tuple[Floats, Floats]:
        """The middle of the plot and its half-widths, as inputs."""
        run = self.session.experiment.run
        axes = [sheet.x, sheet.y][: len(run.dataset.inputs)]
        centres, factors = run.inputs.scaling[:, : len(axes)]
        middle = (np.array([axis.at(0.5) for axis in axes]) - centres) * factors
        return middle * (run.settings.bias != "none"), np.array([axis.span / 2 for axis in axes]) * factors

    def move(self, sheet: Sheet, across: int, up: int) -> None:
        run = self.session.experiment.run
        if len(run.dataset.inputs) > 2 or not run.is_one_line:
            raise InputError(self.hint())
        middle, half = self._frame(sheet)
        if self._held is None or self._held[0] != run.settings.init:
            start = run.line(run.start)
            weights = start.weights[: len(half)]
            on_plot = np.append(weights * half, 0)
            length = float(np.hypot(*on_plot[:2]))
            offset = -(start.bias + float(weights @ middle)) / length if length else 0.0
            self._held = None, math.atan2(on_plot[1], on_plot[0]), offset
        angle = self._held[1] - across * (_TURN if len(half) == 2 else math.pi)
        offset = min(max(self._held[2] + up * _SHIFT, -_FURTHEST), _FURTHEST)
        direction = np.array([math.cos(angle), math.sin(angle)])[: len(half)] / half
        size = np.abs(direction).max()
        weights = np.array([_rounded(w, 0.01 / (size * h)) for w, h in zip(direction / size, half, strict=True)])
        bias = _rounded(-offset / size - float(weights @ middle), 0.05 / size)
        init = tuple(run.settings.as_written([*weights.tolist(), *[0.0] * (run.width - len(half))], bias))
        self._held = init, angle, offset
        self._set(init)


def _rounded(value: float, precision: float) -> float:
    """To the fewest places that are still within `precision`, so that the arithmetic stays readable."""
    return round(float(value), -math.floor(math.log10(4 * precision))) + 0.0
