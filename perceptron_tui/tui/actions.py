"""What the simpler keys do."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import TYPE_CHECKING

from perceptron_tui.errors import InputError
from perceptron_tui.files.state_folder import remember
from perceptron_tui.learning.state import NEVER
from perceptron_tui.plotting.palette import THEMES
from perceptron_tui.tui.dialogs.menu import confirm
from perceptron_tui.tui.layout import FOCUS_ORDER
from perceptron_tui.tui.pinned import Pinned

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

AT_THE_END = "The run has ended. Press g to go back to the start."


def can_go_on(session: Session) -> bool:
    if not session.experiment.run.rows:
        session.say("There are no points yet. Press a to add some, or 1 to choose other data.")
    elif session.experiment.outcome:
        session.say(AT_THE_END)
    else:
        return True
    return False


def play_or_pause(session: Session) -> None:
    if session.playback.is_playing:
        session.playback.pause()
    elif can_go_on(session):
        session.playback.play()


def forward(session: Session, step: int = NEVER, updates: int = NEVER) -> None:
    if can_go_on(session):
        session.playback.seek(step, updates)


def step_on(session: Session) -> None:
    forward(session, session.experiment.position + 1)


def step_back(session: Session) -> None:
    session.playback.seek(max(session.experiment.position - 1, 0))


def next_update(session: Session) -> None:
    forward(session, updates=session.experiment.state.updates + 1)


def previous_update(session: Session) -> None:
    step = session.experiment.step
    updates = session.experiment.state.updates - (step is not None and step.updated)
    session.playback.seek(NEVER if updates else 0, updates or NEVER)


def next_epoch(session: Session) -> None:
    rows = max(session.experiment.run.rows, 1)
    forward(session, (session.experiment.position // rows + 1) * rows)


def previous_epoch(session: Session) -> None:
    rows = max(session.experiment.run.rows, 1)
    session.playback.seek(max(session.experiment.position - 1, 0) // rows * rows)


def finish(session: Session) -> None:
    if not session.experiment.outcome:
        forward(session)


def change_speed(session: Session, direction: int) -> None:
    session.playback.change_speed(direction)
    session.say(f"Speed: {session.playback.speed_text}")


def new_seed(session: Session) -> None:
    experiment = session.experiment
    seed = (experiment.settings.seed + random.randrange(1, 10_000)) % 10_000
    session.change({"seed": seed})
    unused = ", but nothing in this run is random: try order shuffle or init uniform"
    session.say(f"Seed {seed}{'' if experiment.is_random else unused}.")


def apply_remedy(session: Session) -> None:
    ending = session.study.ending
    if ending is None or not ending.remedy:
        raise InputError("f applies the remedy that is offered at the end of a run, and none is on offer.")
    session.change(ending.remedy)


def move_focus(session: Session, direction: int) -> None:
    session.set_focus(FOCUS_ORDER[(FOCUS_ORDER.index(session.focus) + direction) % len(FOCUS_ORDER)])


def zoom(session: Session) -> None:
    session.is_zoomed = not session.is_zoomed


def back_out(session: Session) -> None:
    """Esc undoes the innermost thing that is going on."""
    if session.playback.chore or session.waiting_for:
        session.playback.cancel_chore()
        session.stop_waiting()
        session.say("Cancelled.")
    elif session.mode:
        session.enter(None)
    elif session.is_zoomed:
        session.is_zoomed = False
    else:
        session.focus, session.side = "plot", "log"


def pin(session: Session) -> None:
    pinned = Pinned.of(session.experiment)
    old = session.pinned
    if old is not None and old.model.same_as(pinned.model) and old.results == pinned.results:
        unpin(session)
    else:
        session.pinned = pinned
        session.say("Pinned. Change anything, and this line and its errors stay for comparison. C lets go.")


def unpin(session: Session) -> None:
    session.pinned = None
    session.say("Nothing is pinned now.")


def switch_theme(session: Session) -> None:
    theme = THEMES[(THEMES.index(session.look.theme) + 1) % len(THEMES)]
    session.look = replace(session.look, theme=theme)
    remember("theme", theme)


def quit_app(session: Session) -> None:
    chore = session.playback.chore
    if chore is not None and chore.title.startswith("writing"):
        confirm(session, f"Still {chore.title}", "Quit without it", session.host.leave)
    elif session.sources.is_unkept:
        confirm(session, "Your edited points could not be kept", "Quit and lose them", session.host.leave)
    else:
        session.host.leave()
