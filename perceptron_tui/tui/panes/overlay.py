"""Gathers what is drawn over the points."""

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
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


def overlay_for(session: Session, line: Learner, kind: Kind) -> Overlay:
    """`line` is the one to draw, which may be gliding."""
    experiment, verdict, shown = session.experiment, session.verdict, session.counted.shown
    # The exact view places the points by one line, so no other model can be drawn on it.
    model = line if kind is Kind.EXACT or isinstance(shown, Learner) else shown
    shows_line, shows_symbols = not session.hides(Hidden.LINE), not session.hides(Hidden.SYMBOLS)
    is_proof_due = bool(experiment.outcome) or session.view.shows_widest or session.panes.side == "results"
    current = experiment.state.row if experiment.position else None
    overlay = Overlay(
        model,
        _companions(session, line, model),
        current if session.upcoming is None else session.upcoming.index,
        verdict.witnesses if verdict and is_proof_due and shows_line else (),
        equations=equations(shown) if isinstance(shown, Line) and shows_line and shows_symbols else (),
        shows_line=shows_line,
        shows_arrow=shows_symbols,
        shows_mistakes=not session.hides(Hidden.MISTAKES),
    )
    return session.mode.decorate(overlay) if session.mode else overlay


def _companions(session: Session, drawn: Learner, model: Predictor) -> list[Companion]:
    experiment, verdict, companions = session.experiment, session.verdict, []
    run = experiment.run
    has_own_lines = isinstance(model, Layer) and not run.competes
    is_slow = session.playback.is_at_most(FASTEST_REPLAYING_SPEED)
    if is_slow and not (experiment.outcome or has_own_lines) and (ghost := experiment.ghost):
        companions.append(Companion(drawable(ghost), "", Ink.GHOST, ".", 2))
    if session.view.shows_widest and verdict and verdict.widest is not None:
        companions += _margin_band(run, verdict.widest[:-1], float(verdict.widest[-1]))
    if session.pinned:
        companions.append(Companion(drawable(session.pinned.model), "pinned", Ink.PINNED, ":", 4))
    if has_own_lines:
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


def _own_lines(layer: Learner, is_named: bool) -> list[Companion]:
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
