"""Gathers what is drawn over the points."""

from dataclasses import replace

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.names import unit_names
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import shortened
from perceptron_tui.plotting.boundaries import Companion, drawable
from perceptron_tui.plotting.data_scene import Overlay
from perceptron_tui.plotting.equation import equations
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.projection import Boundary, Kind
from perceptron_tui.plotting.symbols import symbols_for
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.state.session import Session

FASTEST_REPLAYING_SPEED = 60
"""Above it, what lies a few steps back would only flicker, and finding it costs a replay."""
_MOST_UNITS_DRAWN, _MOST_UNITS_NAMED = 16, 4


def bare_overlay(session: Session, model: Predictor) -> Overlay:
    """The model and the current row, as far as they may be shown."""
    current = session.experiment.state.row if session.experiment.position else None
    return Overlay(
        model,
        current=current if session.upcoming is None else session.upcoming.index,
        shows_line=not session.hides(Hidden.LINE),
        shows_arrow=not session.hides(Hidden.SYMBOLS),
        shows_mistakes=not session.hides(Hidden.MISTAKES),
    )


def overlay_for(session: Session, line: Learner, kind: Kind) -> Overlay:
    """`line` is the one to draw, which may be gliding."""
    experiment, verdict, shown = session.experiment, session.verdict, session.counted.shown
    # The exact view places the points by one line, so no other model can be drawn on it.
    model = line if kind is Kind.EXACT or isinstance(shown, Learner) else shown
    bare, learner = bare_overlay(session, model), session.counted.learner
    is_proof_due = bool(experiment.outcome) or session.view.shows_widest or session.panes.side == "results"
    overlay = replace(
        bare,
        companions=_companions(session, line, model),
        ringed=verdict.witnesses if verdict and is_proof_due and bare.shows_line else (),
        counts=learner.counts if isinstance(learner, Dual) and not session.hides(Hidden.COUNTS) else None,
        equations=equations(shown) if isinstance(shown, Line) and bare.shows_line and bare.shows_arrow else (),
    )
    return session.mode.decorate(overlay) if session.mode else overlay


def _companions(session: Session, drawn: Learner, model: Predictor) -> list[Companion]:
    experiment, verdict, companions = session.experiment, session.verdict, []
    run = experiment.run
    has_own_lines = isinstance(model, Layer) and not run.competes
    is_slow = session.playback.is_at_most(FASTEST_REPLAYING_SPEED)
    if isinstance(drawn, Network):
        companions += _unit_lines(drawn)
    elif is_slow and not (experiment.outcome or has_own_lines) and (ghost := experiment.ghost):
        companions.append(Companion(drawable(ghost), "", Ink.GHOST, ".", 2))
    if session.view.shows_widest and verdict and verdict.widest is not None and run.is_one_line:
        companions += _margin_band(run, verdict.widest[:-1], float(verdict.widest[-1]))
    if session.pinned:
        companions.append(Companion(drawable(session.pinned.model), "pinned", Ink.PINNED, ":", 4))
    if has_own_lines and isinstance(drawn, Layer):
        companions += _own_lines(drawn, is_named=not session.look.colours)
    if run.settings.margin and isinstance(drawn, Line) and experiment.shown is experiment.learner:
        companions += _update_band(Boundary.of(drawn), run.settings.margin)
    if kept := run.keeper.name:
        if experiment.shown is not experiment.learner:
            companions.append(Companion(drawable(experiment.learner), "last", Ink.GHOST, ".", 0))
        companions.append(Companion(drawable(experiment.result), kept, Ink.CHANGED, "=", 0))
        if model is drawn and isinstance(drawn, Line) and not isinstance(experiment.shown, Line):
            companions.append(Companion(Boundary.of(drawn), "last", Ink.LINE, "*", 0, is_parallel=True))
    return companions


def _unit_lines(network: Network) -> list[Companion]:
    """Where each hidden unit's sum is 0."""
    lines = network.hidden.lines[:_MOST_UNITS_DRAWN]
    names = unit_names(network.setup) if len(lines) <= _MOST_UNITS_NAMED else [""] * len(lines)
    return [Companion(Boundary.of(line), name, Ink.MUTED, ":", 3) for line, name in zip(lines, names, strict=True)]


def _own_lines(layer: Layer, is_named: bool) -> list[Companion]:
    """Where each neuron turns from no to yes."""
    about = layer.setup.dataset.about
    named = zip(layer.lines, about.class_names, symbols_for(about.class_names), strict=True)
    return [
        Companion(Boundary.of(line), f"{shortened(name, 10)}:rest" if is_named else "", each.ink, ":", 3)
        for line, name, each in named
    ]


def _update_band(line: Boundary, margin: float) -> list[Companion]:
    edges = (line._replace(bias=line.bias + shift) for shift in (-margin, margin))
    return [Companion(edge, "margin", Ink.ACCENT, ":", 3, is_parallel=True) for edge in edges]


def _margin_band(run: Run, weights: Floats, bias: float) -> list[Companion]:
    edges = [Companion(Boundary(run, weights, bias + side), "", Ink.BEST, "'", 2) for side in (-1, 1)]
    return [*edges, Companion(Boundary(run, weights, bias), "widest", Ink.BEST, "~", 0)]
