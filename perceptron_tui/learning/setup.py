"""A data set and settings, in the numbers that the loop works on."""

import math
from functools import cached_property

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.bias_column import reconciled
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.exact.inputs import Inputs, in_fractions
from perceptron_tui.learning.exact.units import Counting, Starts, Units, choose_units, float_units
from perceptron_tui.learning.lifts import input_names
from perceptron_tui.learning.rules import delta
from perceptron_tui.learning.rules.rule import Rule, Wording
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.starts import starting_weights
from perceptron_tui.learning.state import NEVER


class Setup:
    def __init__(self, dataset: Dataset, settings: Settings, rule: Rule | None = None, starts: Starts = ()) -> None:
        """`rule` and `starts` stand in for the rule and the starting weights that the settings name."""
        dataset, settings = reconciled(dataset, settings)
        self.dataset, self.settings = dataset, settings
        self.rule = rule or settings.definition
        self.scheme = settings.scheme_for(len(dataset.about.classes))
        self.neurons = len(dataset.about.classes) if self.scheme else 1
        self.competes = self.scheme is not None and self.scheme.competes
        self.joint = self.rule.joint if self.competes else None
        self.wording, self.counts_exactly = self._wording(), settings.counts_exactly
        self.rows = len(dataset.train)
        self.last_step = min(self.rows * settings.epochs, settings.steps or NEVER)
        is_scaled = settings.scale == "standard"
        self.inputs = dataset.prepared(settings.lift, is_scaled, is_scaled and settings.learns_bias)
        if not self.counts_exactly:
            self.inputs = self.inputs.as_floats
        self.width: int = self.inputs.counts.shape[1]
        self.rate = settings.rate or self.usual_rate()
        self.starts = starts = starts or starting_weights(dataset, settings, self.inputs)
        self.starts_at_zero = not any(bias or any(weights) for weights, bias in starts)
        self.inputs, self.units = self._count(starts[: settings.hidden])
        self.zero = 0.0 if self.counts_exactly else self._rounding_noise()
        """Sums up to this size are zero."""

    def _wording(self) -> Wording:
        if not self.competes:
            return self.settings.wording
        return self.joint.wording if self.joint else (self.rule.lead_wording or self.rule.wording).for_two_vectors()

    @property
    def words_lead_as_sum(self) -> bool:
        """Whether classes compete under a rule that has only one neuron's wording."""
        return self.competes and not (self.joint or self.rule.lead_wording)

    @property
    def is_one_line(self) -> bool:
        return self.scheme is None and not self.settings.is_curved

    @property
    def has_outputs(self) -> bool:
        """Whether each neuron has a smooth output o."""
        return self.joint is not None if self.competes else self.rule.output is not None

    @property
    def tie(self) -> str:
        """The tie rule that training follows."""
        return self.settings.class_tie if self.competes else self.settings.tie

    @property
    def lead_name(self) -> str:
        """What a margin is measured on."""
        return "the lead" if self.competes else "d·sum"

    @property
    def margin_includes_edge(self) -> bool:
        """A margin of the rule's own is where its step comes to nothing, so no tie rule applies there."""
        return self.tie == "mistake" and not self.settings.definition.margin

    @property
    def start_counts(self) -> tuple[Floats, float]:
        """The starting vector and bias, as a state holds them."""
        weights, biases = self.units.start_weights, self.units.start_biases
        return (np.append(weights, biases), 0 * biases[0]) if self.scheme else (weights[0], biases[0])

    def usual_rate(self) -> float:
        return self.safe_rate() if self.rule.safe_rate else self.rule.default_rate

    def safe_rate(self) -> float:
        """One at which a descent cannot overshoot."""
        if not self.rows:
            return self.rule.default_rate
        rate = (self.rule.safe_rate or delta.safe_rate)(self.inputs.values, self.settings.learns_bias)
        return rate / 2 if self.competes else rate  # two vectors move

    def _count(self, starts: Starts) -> tuple[Inputs, Units]:
        """Whole numbers where they serve; fractions where typed ones have too large a common denominator."""
        settings, inputs = self.settings, self.inputs
        if not self.counts_exactly:
            return inputs, float_units(inputs.measures, starts, settings.learns_bias)
        start = self.rate, self.wording.stride, starts, settings.learns_bias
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
        start = (np.abs(units.start_weights) @ reach + np.abs(units.start_biases)).max()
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
