"""What is bound into a loop, and the one neuron's decision that every model is built from."""

from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron_tui.learning.activations import Activation
from perceptron_tui.learning.rules.rule import Factor
from perceptron_tui.learning.state import Buffers, Task, Vector
from perceptron_tui.learning.ties import is_mistake, is_within_margin
from perceptron_tui.learning.vectors import Tools

Respond = Callable[[Task, float, float, float, float, float], tuple[bool, bool, float, float]]

Judgement = tuple[bool, bool, float]
"""Whether a sample is a mistake; whether it is that or within the margin; and its error."""
Judge = Callable[[Task, Vector, int, float, float, Vector], Judgement]
"""It gets the task, a sample's scores, its true class, the rate and ‖x‖², and writes the factors that are not 0."""

RowTest = Callable[[Task, Buffers, Vector, float, int], bool]
"""Asks something about a row, under given weights and their bias."""

CountWrong = Callable[[Task, Buffers, Vector, float, int], tuple[int, int]]
"""How many rows given weights and their bias get wrong, and how many it looked at. It may stop at the number given."""

Keep = Callable[[Task, Buffers, Vector, float, int, Vector, float, int], tuple[float, int, int]]
"""The loop calls it just before the weights are replaced.

It gets the task and the buffers; its own vector, bias and count; and the weights, their bias, and after how many steps
they were the weights. It returns its new bias and count, and how many rows it looked at.
"""
BindKeeper = Callable[[Tools, CountWrong], Keep]

Kernel = Callable[[Task, Any, Any], Any]
"""K(x, z) from x·z and ‖x‖² + ‖z‖², for one pair or for arrays."""
Layout = Any
"""A body's own views of a vector and of the spare buffer."""


class Body(NamedTuple):
    """How a model gets from a sample to its scores, and from their factors to its new weights."""

    lay_out: Callable[[Task, Buffers, Vector], Layout]
    score: Callable[[Task, Layout, int, Vector], None]
    move: Callable[[Task, Layout, int, Vector], int]
    """It follows `score` on the same sample, and returns how many rows it looked at."""


class Parts(NamedTuple):
    """Runs with equal parts share a loop."""

    factor: Factor
    error: Callable[[float, float], float] | None
    uses_length: bool
    is_whole: bool
    is_batch: bool
    keeper: BindKeeper | None
    scheme: Callable[[Parts], Judge] | None = None
    joint: Callable[[Vector, int, float, Vector], float] | None = None
    body: Callable[[Parts, Tools], Body] | None = None
    """None for a single neuron, which the loop holds itself."""
    kernel: Kernel | None = None
    activation: Activation | None = None
    sample_type: str = "float64"
    """What a compiled loop holds the samples as."""


def nothing(*_arguments: Any) -> Any:
    """Stands in for a part that a run lacks."""
    return 0.0


def bind_respond(parts: Parts) -> Respond:
    factor_of, error_of, descends = parts.factor, parts.error or nothing, parts.error is not None

    def respond(
        task: Task, total: float, target: float, tie: float, rate: float, length: float
    ) -> tuple[bool, bool, float, float]:
        """Whether the sum is wrong; whether it is that or within the margin; its error; and the factor of x."""
        is_wrong = is_mistake(total, target, tie, task.zero)
        if descends:
            return is_wrong, is_wrong, error_of(total, target), factor_of(total, target, rate, is_wrong, length)
        # `or` would be a branch that the processor cannot foresee.
        is_due = is_wrong | is_within_margin(total * target, task.margin_edge, task.includes_edge)
        return is_wrong, is_due, 0.0, factor_of(total, target, rate, is_due, length)

    return respond
