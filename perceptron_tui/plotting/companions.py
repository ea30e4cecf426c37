"""Which model a plot of the data shows, and the boundaries that are drawn beside its own."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron_tui.experiment import Experiment, Standing
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.names import unit_names
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import shortened
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.projection import Boundary, Kind, Projection
from perceptron_tui.plotting.symbols import symbols_for

_MOST_UNITS_DRAWN, _MOST_UNITS_NAMED = 16, 4


class Companion(NamedTuple):
    """A boundary that is drawn beside the learner's. A model other than a line is drawn from its scores."""

    boundary: Boundary | Predictor
    name: str
    """Written on it, where there is room."""
    meaning: str
    """For a legend."""
    ink: Ink
    stand_in: str
    dashes: int
    is_parallel: bool = False
    """Whether it has the learner's own weights, and so is true in any view that the learner's is."""

    def is_true_in(self, projection: Projection) -> bool:
        return self.is_parallel or projection.can_show(self.boundary.setup)


def drawable(model: Predictor) -> Boundary | Predictor:
    return Boundary.of(model) if isinstance(model, Line) else model


def model_to_draw(standing: Standing, weights: Learner, kind: Kind) -> Predictor:
    """The exact view places the points by one line, so no other model can be drawn on it."""
    return weights if kind is Kind.EXACT or isinstance(standing.shown, Learner) else standing.shown


def companions_of(
    experiment: Experiment,
    weights: Learner,
    model: Predictor,
    others: Sequence[Companion] = (),
    *,
    has_ghost: bool = True,
    has_colours: bool = True,
) -> list[Companion]:
    """From the lowest to the uppermost. `weights` are those on show, and `others` are not the run's own."""
    run, companions = experiment.run, []
    has_own_lines = isinstance(model, Layer) and not run.competes
    if isinstance(weights, Network):
        companions += _unit_lines(weights)
    elif has_ghost and not (experiment.outcome or has_own_lines) and (ghost := experiment.ghost):
        companions.append(Companion(drawable(ghost), "", "before the update", Ink.GHOST, ".", 2))
    companions += others
    if has_own_lines and isinstance(weights, Layer):
        companions += _own_lines(weights, is_named=not has_colours)
    if run.settings.margin and isinstance(weights, Line) and experiment.shown is experiment.learner:
        companions += _update_band(Boundary.of(weights), run.settings.margin)
    if kept := run.keeper.name:
        if experiment.shown is not experiment.learner:
            companions.append(Companion(drawable(experiment.learner), "last", "last weights", Ink.GHOST, ".", 0))
        companions.append(Companion(drawable(experiment.result), kept, kept, Ink.CHANGED, "=", 0))
        if model is weights and isinstance(weights, Line) and not isinstance(experiment.shown, Line):
            companions.append(Companion(Boundary.of(weights), "last", "", Ink.LINE, "*", 0, is_parallel=True))
    return companions


def pinned_line(model: Predictor) -> Companion:
    return Companion(drawable(model), "pinned", "pinned run", Ink.PINNED, ":", 4)


def widest_band(run: Run, widest: Floats) -> list[Companion]:
    """`widest` has the weights and then the bias."""
    weights, bias = widest[:-1], float(widest[-1])
    edges = [Companion(Boundary(run, weights, bias + side), "", "its margin", Ink.BEST, "'", 2) for side in (-1, 1)]
    return [*edges, Companion(Boundary(run, weights, bias), "widest", "widest line", Ink.BEST, "~", 0)]


def _unit_lines(network: Network) -> list[Companion]:
    """Where each hidden unit's sum is 0."""
    lines, count = network.hidden.lines[:_MOST_UNITS_DRAWN], len(network.hidden.lines)
    names = unit_names(network.setup) if count <= _MOST_UNITS_NAMED else [""] * len(lines)
    meaning = "hidden units" if count == len(lines) else f"{len(lines)} of {count} hidden units"
    named = zip(lines, names, strict=True)
    return [Companion(Boundary.of(line), name, meaning, Ink.MUTED, ":", 3) for line, name in named]


def _own_lines(layer: Layer, is_named: bool) -> list[Companion]:
    """Where each neuron turns from no to yes."""
    names = layer.setup.dataset.about.class_names
    companions = []
    for line, name, symbol in zip(layer.lines, names, symbols_for(names), strict=True):
        label = f"{shortened(name, 10)}:rest" if is_named else ""
        companions.append(Companion(Boundary.of(line), label, "a class's own line", symbol.ink, ":", 3))
    return companions


def _update_band(line: Boundary, margin: float) -> list[Companion]:
    edges = (line._replace(bias=line.bias + shift) for shift in (-margin, margin))
    return [Companion(edge, "margin", "margin", Ink.ACCENT, ":", 3, is_parallel=True) for edge in edges]
