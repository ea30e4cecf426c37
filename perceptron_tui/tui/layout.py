"""Which panes are on show at each size of window. The stylesheet places them."""

from typing import NamedTuple

from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.state.session import Session

LEAST_SIZE = 20, 6
_FULL_SIZE = 80, 24
TALL, _TOWERING = 30, 48
_WIDE, _VAST = 110, 160
_FEW_CLASSES = 6


class Arrangement(NamedTuple):
    panes: frozenset[str]
    classes: frozenset[str]
    """For the stylesheet."""


def arrange(width: int, height: int, session: Session) -> Arrangement:
    is_full = width >= _FULL_SIZE[0] and height >= _FULL_SIZE[1]
    is_single = session.panes.is_zoomed or not is_full
    panes = _single(session, is_full) if is_single else _beside_the_plot(session, width, height)
    has_matrix = session.panes.side == "results" and len(session.experiment.dataset.about.classes) > _FEW_CLASSES
    classes = {
        "too-small": width < LEAST_SIZE[0] or height < LEAST_SIZE[1],
        "low": height < 16,
        "lowest": height < 9,
        "single": is_single,
        "tall": height >= TALL and not is_single,
        "wide": _WIDE <= width < _VAST,
        "vast": width >= _VAST,
        "teaching": "lesson" in panes,
        "pictures": session.view.name == "images" and width < _VAST and not is_single and not has_matrix,
        "charts": session.panes.side == "errors" and "lesson" not in panes,
        "matrix": has_matrix and width < _VAST and not is_single,
        "text-alone": not panes - {"lesson", "plot", "step"},
    }
    return Arrangement(frozenset(panes), frozenset(name for name, applies in classes.items() if applies))


def _single(session: Session, is_full: bool) -> set[str]:
    panes = {session.panes.focus}
    if session.walkthrough and not is_full:
        panes.add("lesson")
    if session.is_quizzing:
        panes.add("step")
    return panes


def _needs_the_width(session: Session) -> bool:
    """As do ten pictures and a sample, two plots side by side, and three columns of nodes."""
    view = session.view.name
    return view in ("images", "hidden") or (view == "neuron" and session.experiment.settings.is_curved)


def _beside_the_plot(session: Session, width: int, height: int) -> set[str]:
    panes, side = {"plot"}, session.panes.side
    if not session.hides(Hidden.STEP) or session.is_quizzing:
        panes.add("step")
    if session.walkthrough:
        return panes | {"lesson"} | ({side} if side else set())
    if _needs_the_width(session) and width < _WIDE and not side:
        return panes
    if height < TALL:
        return panes | ({side} if side and side != "log" else {"settings", "log"})
    if height >= _TOWERING:
        return panes | {"dataset" if side == "dataset" else "settings", "log", "errors", "results"}
    if side in ("dataset", "settings", "errors"):
        return panes | {side, "log"}
    return panes | ({"results", "log"} if side == "results" else {"settings", "log", "errors"})
