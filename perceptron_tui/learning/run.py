"""A data set and settings, made ready for the kernel. A run holds no position: states do."""

from __future__ import annotations

import math
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning import kernel
from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.bias_column import reconciled
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.engine import Engine
from perceptron_tui.learning.inputs import Inputs, in_fractions, prepare
from perceptron_tui.learning.kernel import State, Task
from perceptron_tui.learning.lifts import input_names
from perceptron_tui.learning.line import Line
from perceptron_tui.learning.options import LARGEST, SMALLEST
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.units import Counting, Units, choose_units
from perceptron_tui.notation import counted

NEVER = 2**62
DEFAULT_RATE = 0.1
_DIVERGED_GROWTH = 1e12
_STEPS_IN_BLOCK = 16_384
_TIE_CODES = {"positive": 1.0, "negative": -1.0, "mistake": 0.0}
OUTCOMES = {kernel.CONVERGED: "converged", kernel.LIMIT: "limit", kernel.DIVERGED: "diverged"}

# Most changes of settings leave the inputs as they were.
_latest_inputs: WeakKeyDictionary[Dataset, tuple[object, Inputs]] = WeakKeyDictionary()


class Run:
    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        dataset, settings = reconciled(dataset, settings)
        self.dataset, self.settings = dataset, settings
        self.rows = len(dataset.train)
        self.last_step = self.rows * settings.epochs
        inputs = _inputs_for(dataset, settings)
        self.width: int = inputs.counts.shape[1]
        self.rate = settings.rate or (safe_rate(inputs.values, settings) if settings.is_delta else DEFAULT_RATE)
        weights, bias = _starting_weights(settings, self.width)
        self.starts_at_zero = not bias and not any(weights)
        self.inputs, self.units = self._count(inputs, weights, bias)
        units = self.units
        self.zero, ceiling = self._delta_limits() if settings.is_delta else (0.0, math.inf)
        self.tie = _TIE_CODES[settings.tie]
        samples = _read_only(self.inputs.samples)
        moves = samples if units.column_gains is None else _read_only(samples * units.column_gains)
        rule = getattr(kernel, settings.rule.upper().replace("-", "_"))
        task = Task(
            samples, moves, dataset.train.targets, rule, self.tie,
            settings.order == "mistake", units.scale, units.gain, units.bias_gain, self.zero, ceiling,
            self.last_step,
        )  # fmt: skip
        self.engine = Engine(task)
        self.slice_rows = 1 + 32_768 // (self.width + 10)
        """How many rows one call of the kernel may scan. `walk` tunes it to the clock."""
        self._visits: tuple[int, Ints] | None = None
        self.start = self._first_state()

    def _count(self, inputs: Inputs, weights: tuple[float, ...], bias: float) -> tuple[Inputs, Units]:
        """Whole numbers where they serve; fractions where typed ones have too large a common denominator."""
        settings = self.settings
        start = self.rate, settings.stride, weights, bias, settings.learns_bias
        if settings.is_delta:
            return inputs, choose_units(inputs.measures, *start, Counting.FLOATS)
        units = choose_units(inputs.measures, *start, Counting.WHOLE)
        if settings.scale != "none" or not (inputs.has_fractions or units.has_fractions):
            return inputs, units
        if inputs.is_whole and units.stay_exact(inputs.reach):
            return inputs, units
        if (exact := in_fractions(self.dataset.X, settings.lift)) is None:
            return inputs, units
        return exact, choose_units(exact.measures, *start, Counting.FRACTIONS)

    def _delta_limits(self) -> tuple[float, float]:
        """The size of rounding noise in a sum, and the error at which the run has diverged."""
        counts, units = self.inputs.counts, self.units
        first_move = self.rate * (float(np.vdot(counts[:1], counts[:1])) + self.settings.learns_bias)
        error = self.rows / 2
        if not self.starts_at_zero:
            residuals = self.dataset.train.targets - counts @ units.start_weights - units.start_bias
            error = max(float(residuals @ residuals) / 2, 0.5)
        return 1e-14 * min(1.0, first_move), _DIVERGED_GROWTH * error

    def _first_state(self) -> State:
        weights, bias = self.units.start_weights, self.units.start_bias
        if self.settings.rule in ("delta", "pocket"):
            state = State(weights, weights, bias, bias)
        else:
            state = State(weights, np.zeros(self.width, weights.dtype), bias, type(bias)(0))
        if self.settings.rule == "pocket":
            state = state._replace(fewest_wrong=self.line(state).wrong_count)
        if self.settings.order == "mistake" and self.rows:
            sums = self.line(state).train_sums
            mistakes = np.flatnonzero(np.where(sums != 0, sums, self.tie) * self.dataset.train.targets <= 0)
            if len(mistakes):
                return state._replace(next_mistake=int(stream(self.settings.seed, Purpose.ORDER).choice(mistakes)))
            if self.settings.rule == "averaged":
                return state._replace(next_mistake=0)
            return state._replace(outcome=kernel.CONVERGED)
        return state

    def visits(self, step: int) -> tuple[Ints, int]:
        """The block of visits that follows `step`, and the step at which it runs out.

        A block depends only on the seed and its own number, so a state needs no generator to resume.
        """
        order, rows = self.settings.order, self.rows
        if self.settings.has_fixed_order:
            if self._visits is None:
                self._visits = 0, np.arange(rows) if order == "given" else np.arange(rows - 1, -1, -1)
            return self._visits[1], NEVER
        epochs = max(1, _STEPS_IN_BLOCK // rows)
        block = step // (epochs * rows) + 1
        if self._visits is None or self._visits[0] != block:
            random = stream(self.settings.seed, Purpose.ORDER, block)
            if order == "shuffle":
                self._visits = block, random.permuted(np.tile(np.arange(rows), (epochs, 1)), axis=1).ravel()
            else:
                self._visits = block, random.integers(1, 2**31 - 1, epochs * rows)
        return self._visits[1], block * epochs * rows

    def epoch(self, step: int) -> int:
        return -(-step // self.rows) if self.rows else 0

    def line(self, state: State) -> Line:
        """The weights that are learning."""
        return Line(self, state.weights, state.bias)

    def result(self, state: State) -> Line:
        """The weights that the rule would hand over if it stopped here."""
        if self.settings.rule == "pocket":
            return Line(self, state.memory, state.memory_bias)
        if self.settings.rule == "averaged" and (steps := state.step):
            return Line(self, steps * state.weights - state.memory, steps * state.bias - state.memory_bias, steps)
        return self.line(state)

    @cached_property
    def input_names(self) -> list[str]:
        return input_names(self.dataset.inputs, self.settings.lift)


def safe_rate(inputs: Floats, settings: Settings) -> float:
    """0.1/max‖x‖² for the delta rule and 1/λmax(XᵀX) for its batch form, with the bias input in x."""
    if not len(inputs):
        return DEFAULT_RATE
    if settings.is_batch:
        design = np.column_stack([inputs, np.ones(len(inputs))]) if settings.learns_bias else inputs
        size = float(np.linalg.eigvalsh(design.T @ design)[-1])
    else:
        size = 10 * (float(np.einsum("ij,ij->i", inputs, inputs).max()) + settings.learns_bias)
    return 1 / size if size > SMALLEST / LARGEST else DEFAULT_RATE


def _inputs_for(dataset: Dataset, settings: Settings) -> Inputs:
    is_scaled = settings.scale == "standard"
    recipe = settings.lift, is_scaled, is_scaled and settings.learns_bias
    latest = _latest_inputs.get(dataset)
    if latest is None or latest[0] != recipe:
        latest = _latest_inputs[dataset] = recipe, prepare(dataset.X, *recipe)
    return latest[1].as_floats if settings.is_delta else latest[1]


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


def _read_only(matrix: Floats) -> Floats:
    """Numba compiles once for each kind of array, and the user's own may be read-only."""
    view = matrix.view()
    view.flags.writeable = False
    return view
