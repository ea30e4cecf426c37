"""What a figure is to show. Saying so does not load matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from perceptron_tui.errors import InputError
from perceptron_tui.learning.run import Run
from perceptron_tui.plotting.companions import Companion
from perceptron_tui.plotting.geometry import Window
from perceptron_tui.plotting.pictures import is_of_pictures

ANIMATION = ".gif"
SUFFIXES = (".png", ".svg", ".pdf", ANIMATION)
VIEWS = {
    "data": "The rows and the boundary.",
    "weights": "Weight space; for images, the weights as pictures.",
    "errors": "The mistakes in each epoch, and E.",
    "hidden": "The rows at the hidden units' outputs.",
}
PICTURES = "images"
"""What `weights` comes to for rows that are pictures."""


@dataclass(frozen=True)
class Subject:
    view: str
    features: tuple[int | None, int | None] = None, None
    weights: tuple[int, int] = 0, 1
    """These two choose the axes, as for a `Projection` and a `WeightMap`."""
    window: Window = field(default_factory=Window)
    others: Sequence[Companion] = ()

    @classmethod
    def named(cls, view: str | None, run: Run) -> Subject:
        """Unless told otherwise: the weights of pictures, and the data of anything else."""
        if view == "hidden" and not run.settings.hidden:
            raise InputError("--view hidden needs a hidden layer, such as --hidden 2.")
        has_pictures = is_of_pictures(run.dataset) and run.settings.lift == run.settings.kernel == "none"
        if has_pictures and view in (None, "weights"):
            return cls(PICTURES)
        return cls(view or "data")
