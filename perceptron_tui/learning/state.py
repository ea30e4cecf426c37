"""What the loop is given, and where it stands. Targets are ±1, and numbers are in the units of `exact/units.py`."""

from typing import Any, NamedTuple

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


class Task(NamedTuple):
    """All that stays the same throughout a run."""

    samples: Matrix
    moves: Matrix
    """The samples again, in the units of the weights."""
    targets: Vector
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
    zero: float
    """Sums up to this size are zero: 0 in whole numbers, and rounding noise in floats."""
    margin_edge: float
    includes_edge: bool
    safe_lead: float
    """A sample with d·sum beyond this is never updated on, so the rule need not be asked."""
    error_ceiling: float
    stops: bool
    last_step: int


class State(NamedTuple):
    vectors: Matrix
    """The weights; a batch rule's pending change; the weights at the start of the epoch; and the keeper's own."""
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

    @property
    def weights(self) -> Vector:
        return self.vectors[WEIGHTS]

    @property
    def kept(self) -> Vector:
        return self.vectors[KEPT]

    @property
    def has_pending_move(self) -> bool:
        return self.updated_at > self.moved_at
