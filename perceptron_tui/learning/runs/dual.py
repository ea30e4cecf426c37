"""A run in the dual form."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.bodies.dual import BLOCKS, LENGTHS, SPARE, bind_dual
from perceptron_tui.learning.exact.inputs import ONE, Column, Inputs, Measures
from perceptron_tui.learning.exact.units import Counting, Starts, Units, choose_units, float_units
from perceptron_tui.learning.inner import KernelRecord
from perceptron_tui.learning.kernel_space import KernelSpace
from perceptron_tui.learning.limits import MAX_DUAL_WEIGHTS
from perceptron_tui.learning.models.ballots import Ballots, ballots_of_duals
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.parts import Parts
from perceptron_tui.learning.run import Run, read_only
from perceptron_tui.learning.state import State, Task

_MOST_KERNEL_VALUES_KEPT = 4_000_000


class DualRun(Run):
    def _count(self, starts: Starts) -> tuple[Inputs, Units]:
        """To the units, a kernel value is like the square of a single input."""
        if self.rows * self.neurons > MAX_DUAL_WEIGHTS:
            each = f" with {self.neurons} classes" if self.scheme else ""
            raise InputError(
                f"--kernel takes up to {MAX_DUAL_WEIGHTS // self.neurons:,} training rows{each}, and there are "
                f"{self.rows:,}. Use a sample of them, or --hidden or --lift."
            )
        self.space = space = KernelSpace(self.dataset, self.settings, self.inputs)
        measures, zeros = Measures((Column(ONE, Fraction(0), space.unit),)), (((0.0,), 0.0),) * self.neurons
        if not self.counts_exactly:
            return self.inputs, float_units(measures, zeros, self.settings.learns_bias)
        units = choose_units(measures, self.rate, self.wording.stride, zeros, self.settings.learns_bias, Counting.WHOLE)
        if space.samples.dtype.hasobject:
            held: Any = Fraction
            units = replace(units, scale=held(units.scale), bias_gain=held(units.bias_gain))
        return self.inputs, units

    def _rounding_noise(self) -> float:
        return 0.0 if self.space.gamma else 1e-13 * self.rate * (self.space.largest + self.settings.learns_bias)

    @property
    def start_counts(self) -> tuple[Floats, float]:
        nothing = 0 * self.units.scale
        return np.full((self.neurons * len(BLOCKS) + 1) * self.rows + self.neurons, nothing), nothing

    def _parts(self) -> Parts:
        return super()._parts()._replace(body=bind_dual, kernel=self.space.function)

    def _task(self) -> Task:
        space = self.space
        task = super()._task()._replace(samples=read_only(space.samples), moves=read_only(space.moves))
        return task._replace(degree=space.degree, coef0=space.loop_coef0, gamma=space.loop_gamma)

    def _spare(self) -> Floats:
        kept_rows = min(self.rows, _MOST_KERNEL_VALUES_KEPT // max(self.rows, 1))
        spare = np.zeros((len(SPARE) + kept_rows, self.rows), self.space.samples.dtype)
        spare[LENGTHS] = (self.space.samples * self.space.moves).sum(axis=1)
        return spare

    def _ballots(self) -> Ballots:
        return ballots_of_duals(self, self.space)

    def make_learner(self, counts: Floats, bias_count: float, divisor: int = 1) -> Dual:
        return Dual(self, self.space, counts, divisor)

    def inner_record(self, before: State, after: State) -> KernelRecord:
        rows = self.make_learner(before.weights, 0).support
        values = self.space.values(self.inputs.values[after.row, None], rows)[0]
        return KernelRecord(rows, values, int(self.make_learner(after.weights, 0).counts[after.row]))
