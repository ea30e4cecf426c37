"""Gathers what is drawn over the points."""

from dataclasses import replace

from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.plotting.companions import companions_of, model_to_draw
from perceptron_tui.plotting.data_scene import Overlay
from perceptron_tui.plotting.equation import equations
from perceptron_tui.plotting.projection import Kind
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.state.session import Session

FASTEST_REPLAYING_SPEED = 60
"""Above it, what lies a few steps back would only flicker, and finding it costs a replay."""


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
    model = model_to_draw(session.counted, line, kind)
    is_slow = session.playback.is_at_most(FASTEST_REPLAYING_SPEED)
    bare, learner = bare_overlay(session, model), session.counted.learner
    is_proof_due = bool(experiment.outcome) or session.view.shows_widest or session.panes.side == "results"
    overlay = replace(
        bare,
        companions=companions_of(
            experiment, line, model, session.other_boundaries, has_ghost=is_slow, has_colours=bool(session.look.colours)
        ),
        ringed=verdict.witnesses if verdict and is_proof_due and bare.shows_line else (),
        counts=learner.counts if isinstance(learner, Dual) and not session.hides(Hidden.COUNTS) else None,
        equations=equations(shown) if isinstance(shown, Line) and bare.shows_line and bare.shows_arrow else (),
    )
    return session.mode.decorate(overlay) if session.mode else overlay
