"""What is known about whether the training rows can be separated."""

from dataclasses import dataclass

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.run import Run


@dataclass(frozen=True, eq=False)
class Verdict:
    separable: bool | None = None
    """None is undecided: the solver ran out of time, or its answer did not survive the check."""
    witnesses: tuple[int, ...] = ()
    """Places among the training rows of a few that no line can separate."""
    is_contradiction: bool = False
    """Whether the witnesses are one point in two classes."""
    classes: tuple[int, ...] = ()
    """Of several classes: one that no line parts from the rest, or two that none parts from each other."""
    is_too_large: bool = False
    """Whether that is why it is undecided."""
    radius: float | None = None
    margin: float | None = None
    widest: Floats | None = None
    """The weights of the line with the widest margin and then its bias, scaled so that the margin is sum = ±1."""

    def mistake_bound(self, run: Run) -> float | None:
        """(R/γ)², where Novikoff's theorem holds for the run."""
        if self.margin is None or self.radius is None or why_no_bound(run):
            return None
        return float(f"{(self.radius / self.margin) ** 2:.10g}")


def why_no_bound(run: Run) -> str | None:
    if not run.rule.has_mistake_bound:
        return "it holds for single perceptron updates only"
    if run.scheme and not run.scheme.has_mistake_bound:
        return "it holds for one neuron and for argmax only"
    if run.settings.margin or run.settings.decay != "none":
        return "it does not hold under an update margin or a decay"
    return None if run.starts_at_zero else "it holds from zero weights only"
