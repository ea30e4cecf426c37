"""What a learning rule consists of.

Its functions are compiled as they stand, so they may use only arithmetic, `elementary.py` and one another.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.elementary import Numbers

Factor = Callable[[float, float, float, bool, float], float]
"""A step adds `factor·x` to w. It is given the sum, the target as ±1, the rate, whether it is a mistake, and ‖x‖²."""


class Wording(NamedTuple):
    """How a course writes the update."""

    formula: str
    numbers: str
    """The factor of x, with places for {rate}, {target}, {sum}, {y}, {o} and {length}."""
    where: str = ""
    """What the formula's own symbols stand for."""
    target: str = "d"
    """The target's symbol."""
    negative: int = -1
    """The target of the negative class."""
    stride: int = 1
    """How many times the rule's own factor this comes to."""

    def for_two_vectors(self) -> Wording:
        """Where classes compete two vectors move, so a rule is given twice ‖x‖²."""
        formula, where = (text.replace("‖x‖²", "(2‖x‖²)") for text in (self.formula, self.where))
        return self._replace(formula=formula, where=where, numbers=self.numbers.replace("{length}", "(2·{length})"))


class Error(NamedTuple):
    """What a rule descends."""

    of_sample: Callable[[Numbers, Numbers], Numbers]
    """From the sum, and the target as ±1."""
    is_quadratic: bool = False
    """Whether it is a bowl, whose bottom can be solved for."""


class Joint(NamedTuple):
    """What a rule becomes where classes compete, if it looks at all their scores and not just at the lead."""

    fill_factors: Callable[[Numbers, int, float, Numbers], float]
    """From the scores, the true class and the rate, it writes each class's factor, and returns the sample's error."""
    outputs: Callable[[Floats], Floats]
    """From rows of scores."""
    errors: Callable[[Floats, Floats], Floats]
    """From rows of scores, and the true class's score in each."""
    wording: Wording


@dataclass(frozen=True, eq=False)
class Rule:
    summary: str
    """One line, for --help and the settings pane."""
    factor: Factor
    wording: Wording
    conventions: Mapping[str, Wording] = field(default_factory=dict)
    """Other wordings, by the value of --formula."""
    lead_wording: Wording | None = None
    """A plainer one for where classes compete, and the true one's lead takes the place of the sum."""
    joint: Joint | None = None
    usual_scheme: str = "argmax"
    """For three classes or more."""

    waits_for_mistakes: bool = True
    """Whether it leaves alone a sample that is right, by its margin if it has one."""
    margin: float = 0.0
    """One of its own: a sample with d·sum below it counts as a mistake."""
    takes_margin: bool = False
    """Whether --update-margin applies."""
    is_whole: bool = False
    """Whether the factor is always the rate times a whole number, whatever the sum. Such a rule can count exactly."""
    uses_length: bool = False
    """Whether the factor needs ‖x‖². Otherwise it is given 0."""
    error: Error | None = None
    """It makes the rule a descent, which converges when the weights settle."""
    output: Callable[[Numbers], Numbers] | None = None
    """A smooth output o between 0 and 1, from the sum."""

    default_rate: float = 0.1
    safe_rate: Callable[[Floats, bool], float] | None = None
    """For a rule that can diverge, its default rate instead: from the inputs, and whether the bias learns."""

    is_batch: bool = False
    """Whether the updates are saved up, and applied when the epoch ends."""
    keeper: str = "last"
    """What the run hands over, from the table in `keepers/`."""
    stops: bool = True
    """Whether an epoch that changes nothing ends the run."""

    bias_stride: float = 1.0
    loser_stride: float = 1.0
    sums_bias: bool = True
    uses_slope: bool = True
    moves_outputs_first: bool = False
    """These five differ from their defaults only in a rule that plays out a learner's slip."""

    @property
    def can_stop_when_right(self) -> bool:
        return self.waits_for_mistakes and self.stops

    @property
    def must_converge(self) -> bool:
        """Whether, on rows that a line separates, the convergence theorem says that it ends with all of them right."""
        return self.is_whole and self.can_stop_when_right

    @property
    def has_mistake_bound(self) -> bool:
        return self.is_whole and self.waits_for_mistakes and not self.is_batch

    @property
    def has_dual_form(self) -> bool:
        """Whether its weights are a count of updates for each row."""
        return self.is_whole and self.takes_margin and not self.is_batch

    @property
    def update_noun(self) -> str:
        """What `updates` counts."""
        return "summed term" if self.is_batch else "update"
