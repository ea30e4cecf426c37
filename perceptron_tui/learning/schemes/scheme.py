"""What a way to learn several classes consists of. Its judge is compiled as it stands, as a rule's functions are."""

from collections.abc import Callable
from typing import NamedTuple

from perceptron_tui.learning.parts import Judge, Parts


class Scheme(NamedTuple):
    name: str
    summary: str
    bind: Callable[[Parts], Judge]
    losers: str = ""
    """Who loses what the true class gains. Without any, each neuron learns on its own."""
    has_mistake_bound: bool = False

    @property
    def competes(self) -> bool:
        """Whether what counts is the true class's lead, and not the sign of each sum."""
        return bool(self.losers)
