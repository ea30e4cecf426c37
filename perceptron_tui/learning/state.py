"""What the loop is given, and where it stands. Numbers are in the units of `exact/units.py`."""

from typing import Any, NamedTuple

import numpy as np

# Lists or arrays, whichever `speed/engine.py` finds faster.
Vector = Any
Matrix = Any

NEVER = 2**62
RUNNING, CONVERGED, LIMIT, DIVERGED = range(4)
OUTCOMES = {CONVERGED: "converged", LIMIT: "limit", DIVERGED: "diverged"}
IN_TURN, AT_RANDOM, FIRST_FOUND = range(3)
"""How the next sample is chosen. The last two look among the mistakes."""
VECTORS = WEIGHTS, PENDING, EPOCH_START, KEPT = range(4)
"""The rows of a state's vectors."""

WORKING = SCORES, FACTORS, SPARE_SCORES, SPARE_FACTORS = range(4)
"""The rows of a state's working, each with an entry an output. The spare ones are for looking at other samples."""
NO_WORKING = np.zeros((len(WORKING), 0))


class Task(NamedTuple):
    """All that stays the same throughout a run."""

    samples: Matrix
    moves: Matrix
    """The samples again, in the units of the weights."""
    targets: Vector
    """±1 for one neuron, and otherwise the index of each sample's class."""
    picking: int
    scale: float
    gain: float
    bias_gain: float
    bias_length: float
    """What the bias input adds to ‖x‖²."""
    sums_bias: bool
    rate: float
    decay: int
    decay_steps: int
    tie: float
    class_tie: float
    loser_stride: float
    zero: float
    """Sums up to this size are zero: 0 in whole numbers, and rounding noise in floats."""
    margin_edge: float
    includes_edge: bool
    safe_lead: float
    """A sample with d·sum beyond this is never updated on, so the rule need not be asked."""
    error_ceiling: float
    stops: bool
    last_step: int
    degree: int = 1
    coef0: float = 0.0
    gamma: float = 0.0
    """These three are a kernel's."""
    uses_slope: bool = True
    moves_outputs_first: bool = False
    """These two differ from their defaults only where a learner's slip is played out."""


class Buffers(NamedTuple):
    visits: Vector
    """The row for each step of some whole epochs, or random numbers for picking mistakes."""
    every_row: Vector
    """0, 1, 2…, where rows are picked."""
    epoch_log: Vector
    archive: Matrix
    working: Matrix
    spare: Matrix
    """Room for a hidden layer's values, for a kernel's, or for counting mistakes."""
    samples: Matrix
    targets: Vector
    """The task's again, for work on many rows at once. These are always arrays."""


class State(NamedTuple):
    vectors: Matrix
    """The weights; a batch rule's pending change; the weights at the start of the epoch; and the keeper's own.

    For any model but a single neuron, a vector holds the biases too, and the four fields below stay 0. Its file in
    `bodies/` says how.
    """
    bias: float
    pending_bias: float
    epoch_start_bias: float
    kept_bias: float
    kept_count: int = 0
    step: int = 0
    updates: int = 0
    updated_at: int = 0
    moved_at: int = 0
    """Under a batch rule the weights move later than the update that moves them."""
    mistakes: int = 0
    """In this epoch so far, like `error`."""
    error: float = 0.0
    row: int = -1
    total: float = 0.0
    factor: float = 0.0
    """Of the latest update."""
    next_row: int = -1
    outcome: int = RUNNING
    working: Matrix = NO_WORKING
    """For any model but a single neuron. `total` and `factor` are then those of its first output."""

    @property
    def weights(self) -> Vector:
        return self.vectors[WEIGHTS]

    @property
    def kept(self) -> Vector:
        return self.vectors[KEPT]

    @property
    def has_pending_move(self) -> bool:
        return self.updated_at > self.moved_at
