"""A data set and settings, in the numbers that the loop works on."""

import math
from functools import cached_property

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.bias_column import reconciled
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.exact.inputs import Inputs, in_fractions
from perceptron_tui.learning.exact.units import Counting, Units, choose_units
from perceptron_tui.learning.lifts import input_names
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.learning.rules import delta
from perceptron_tui.learning.rules.rule import Rule
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import NEVER
from perceptron_tui.notation import counted


class Setup:
    def __init__(self, dataset: Dataset, settings: Settings, rule: Rule | None = None) -> None:
        """`rule` stands in for the one that the settings name."""
        dataset, settings = reconciled(dataset, settings)
        self.dataset, self.settings = dataset, settings
        self.rule = rule or settings.definition
        self.wording, self.counts_exactly = settings.wording, settings.counts_exactly
        self.rows = len(dataset.train)
        self.last_step = min(self.rows * settings.epochs, settings.steps or NEVER)
        is_scaled = settings.scale == "standard"
        self.inputs = dataset.prepared(settings.lift, is_scaled, is_scaled and settings.learns_bias)
        if not self.counts_exactly:
            self.inputs = self.inputs.as_floats
        self.width: int = self.inputs.counts.shape[1]
        self.rate = settings.rate or (self.safe_rate() if self.rule.safe_rate else self.rule.default_rate)
        weights, bias = _starting_weights(settings, self.width)
        self.starts_at_zero = not bias and not any(weights)
        self.inputs, self.units = self._count(weights, bias)
        self.zero = 0.0 if self.counts_exactly else self._rounding_noise()
        """Sums up to this size are zero."""

    def safe_rate(self) -> float:
        """One at which a descent cannot overshoot."""
        if not self.rows:
            return self.rule.default_rate
        return (self.rule.safe_rate or delta.safe_rate)(self.inputs.values, self.settings.learns_bias)

    def _count(self, weights: tuple[float, ...], bias: float) -> tuple[Inputs, Units]:
        """Whole numbers where they serve; fractions where typed ones have too large a common denominator."""
        settings, inputs = self.settings, self.inputs
        if not self.counts_exactly:
            return inputs, choose_units(inputs.measures, 1, 1, weights, bias, settings.learns_bias, Counting.FLOATS)
        start = self.rate, self.wording.stride, weights, bias, settings.learns_bias
        units = choose_units(inputs.measures, *start, Counting.WHOLE)
        if settings.scale != "none" or not (inputs.has_fractions or units.has_fractions):
            return inputs, units
        if inputs.is_whole and units.stay_exact(inputs.reach):
            return inputs, units
        if (exact := in_fractions(self.dataset.X, settings.lift)) is None:
            return inputs, units
        return exact, choose_units(exact.measures, *start, Counting.FRACTIONS)

    def _rounding_noise(self) -> float:
        """Far above what floats lose in a sum, and far below what one update adds to it."""
        counts, units, bias_length = self.inputs.counts, self.units, float(self.settings.learns_bias)
        if self.rule.error:
            first_move = self.rate * (float(np.vdot(counts[:1], counts[:1])) + bias_length)
            return 1e-14 * min(1.0, first_move)
        reach = self.inputs.reach
        moves = self.rate * np.append(reach**2, bias_length)
        # A rule that divides by ‖x‖² brings a sum to about 1, and no further.
        largest = min(moves.sum(), 1.0) if self.rule.uses_length else moves.sum()
        start = np.abs(units.start_weights) @ reach + abs(units.start_bias)
        return float(min(1e-13 * (largest + start), 1e-4 * moves[moves > 0].min(initial=math.inf)))

    def epoch(self, step: int) -> int:
        return -(-step // self.rows) if self.rows else 0

    @property
    def steps_per_move(self) -> int:
        """The weights can change only once in so many steps."""
        return self.rows if self.rule.is_batch else 1

    @cached_property
    def input_names(self) -> list[str]:
        return input_names(self.dataset.inputs, self.settings.lift)


def _starting_weights(settings: Settings, width: int) -> tuple[tuple[float, ...], float]:
    if settings.init == "zeros":
        return (0.0,) * width, 0.0
    if isinstance(settings.init, str):
        least = -1 if settings.init == "uniform" else 0
        # Two places, so that the weights on screen are the weights in use.
        drawn = stream(settings.seed, Purpose.WEIGHTS).uniform(least, 1, width + 1).round(2).tolist()
        return settings.from_written(drawn[settings.bias == "none" :])
    names = settings.weight_names(width)
    if len(settings.init) != len(names):
        order = ",".join(names if len(names) < 6 else [*names[:3], "…", names[-1]])
        raise InputError(f"--init needs {counted(len(names), 'number')} here ({order}), not {len(settings.init)}.")
    return settings.from_written(settings.init)
