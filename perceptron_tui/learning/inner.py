"""What a step of a kernel or of a network works out on the way to its output's sum."""

from typing import NamedTuple

from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.learning.models.network import HiddenLayer


class KernelRecord(NamedTuple):
    rows: Ints
    """The places of the training rows that had a weight."""
    outputs: Floats
    """The kernel's value for each of them."""
    updates: int
    """This row's count, after the step."""


class HiddenRecord(NamedTuple):
    """Each array has an entry a hidden unit."""

    sums: Floats
    outputs: Floats
    deltas: Floats | None
    """None for step units, which do not learn."""
    before: HiddenLayer
    after: HiddenLayer


InnerRecord = KernelRecord | HiddenRecord
