"""What the simpler keys do."""

import random

from perceptron_tui.analysis.remedies import against_sorted_rows
from perceptron_tui.errors import InputError
from perceptron_tui.files.state_folder import remember
from perceptron_tui.learning.state import NEVER
from perceptron_tui.plotting.palette import THEMES
from perceptron_tui.teaching.reports import describe_bound, describe_verdict
from perceptron_tui.tui.state.pinned import Pinned
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.state.turning import turned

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
    if session.playback.is_moving:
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
    ending = session.ending if session.experiment.position else against_sorted_rows(session.experiment.run)
    if ending is None or not ending.remedy:
        raise InputError("f applies the remedy that is offered at the end of a run, and none is on offer.")
    session.change(ending.remedy)


def next_view(session: Session) -> None:
    session.view.go_on(session.experiment.run)
    if session.panes.is_zoomed:
        session.panes.go_to("plot")


def toggle_widest(session: Session) -> None:
    if not session.experiment.run.is_one_line:
        raise InputError("The widest line is drawn for one neuron on the inputs. What is known is under 6 Results.")
    session.view.choose("data", shows_widest=not session.view.shows_widest)
    run, verdict = session.experiment.run, session.verdict
    if not session.view.shows_widest or verdict is None:
        return
    if verdict.widest is None:
        session.say(describe_bound(run, verdict) if verdict.separable else describe_verdict(run, verdict))
    elif len(run.dataset.inputs) > 2:
        session.say("The widest line can be drawn for one or two features. Its margin is under 6 Results.")


def back_out(session: Session) -> None:
    """Esc undoes the innermost thing that is going on."""
    if session.playback.chore or session.wait.title:
        session.playback.cancel_chore()
        session.stop_waiting()
        session.say("Cancelled.")
    elif session.playback.jump:
        session.playback.pause()
    elif session.mode:
        session.enter(None)
    elif session.panes.is_zoomed:
        session.panes.toggle_zoom()
    else:
        session.panes.reset(session.walkthrough.page.pane if session.walkthrough else None)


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
    theme = turned(THEMES, session.look.theme, 1)
    session.set_look(theme=theme)
    remember("theme", theme)
