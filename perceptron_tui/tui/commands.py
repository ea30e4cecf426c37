"""The one table of keys. It feeds the keyboard, the footer, the help and the palette."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING

from perceptron_tui.tui import actions
from perceptron_tui.tui.command import Command
from perceptron_tui.tui.dialogs.browser import browse
from perceptron_tui.tui.dialogs.guide import show_help, show_palette
from perceptron_tui.tui.dialogs.sweeping import ask_for_sweep
from perceptron_tui.tui.dialogs.writing import export, save
from perceptron_tui.tui.layout import FOCUS_ORDER
from perceptron_tui.tui.modes.by_hand import ByHand
from perceptron_tui.tui.modes.editing import Editing
from perceptron_tui.tui.modes.mode import toggle
from perceptron_tui.tui.modes.quiz import Quiz
from perceptron_tui.tui.modes.walkthrough import choose_walkthrough

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session


def _focus(pane: str, session: Session) -> None:
    session.set_focus(pane)


GROUPS = {
    "Time": [
        Command(("space",), "Play or pause", actions.play_or_pause, "play"),
        Command(("n",), "One step on (also → on the plot)", actions.step_on, "step"),
        Command(("b",), "One step back (also ←)", actions.step_back, "back"),
        Command(("m",), "Next update", actions.next_update, "update"),
        Command(("M",), "Previous update", actions.previous_update),
        Command(("e",), "Next end of an epoch", actions.next_epoch),
        Command(("E",), "Previous end of an epoch", actions.previous_epoch),
        Command(("G", "end"), "Finish the run", actions.finish, "finish"),
        Command(("g", "home"), "Back to the start", lambda s: s.playback.seek(0), "start"),
        Command(("+", "="), "Faster, up to unlimited", partial(actions.change_speed, direction=1)),
        Command(("-", "_"), "Slower", partial(actions.change_speed, direction=-1)),
    ],
    "Learn": [
        Command(("w",), "Walkthroughs", choose_walkthrough, "learn"),
        Command(("p",), "Predict the next step (quiz)", partial(toggle, Quiz)),
        Command(("f",), "Apply the remedy at a run's end", actions.apply_remedy),
    ],
    "Look": [
        Command(("v",), "View: data, neuron, weight space", lambda s: s.plot.next_view(), "view"),
        Command(("[",), "Choose what runs across the plot", lambda s: s.plot.next_axis(0)),
        Command(("]",), "Choose what runs up the plot", lambda s: s.plot.next_axis(1)),
        Command(("W",), "Show the widest-margin line", lambda s: s.plot.toggle_widest()),
        Command(("z",), "Zoom the pane", actions.zoom),
        Command(("T",), "Dark or light theme", actions.switch_theme),
    ],
    "Change": [
        Command(("a",), "Edit points, or probe an input", partial(toggle, Editing), "edit"),
        Command(("i",), "Set the starting weights by hand", partial(toggle, ByHand)),
        Command(("r",), "New seed", actions.new_seed),
        Command(("c",), "Pin this run to compare", actions.pin),
        Command(("C",), "Unpin", actions.unpin),
        Command(("S",), "Sweep: repeat over many seeds", ask_for_sweep),
    ],
    "Files": [
        Command(("o",), "Open a table or a saved file", browse, "open"),
        Command(("L",), "Choose a table's label and features", lambda s: s.sources.choose_columns()),
        Command(("s",), "Save the experiment", save),
        Command(("x",), "Export steps, points or picture", export),
    ],
    "Panes": [
        *(Command((str(i),), f"Go to the {pane} pane", partial(_focus, pane)) for i, pane in enumerate(FOCUS_ORDER, 1)),
        Command(("tab",), "Next pane", partial(actions.move_focus, direction=1), "panes"),
        Command(("shift+tab",), "Previous pane", partial(actions.move_focus, direction=-1)),
        Command(("escape",), "Cancel, leave, or back to the plot", actions.back_out),
    ],
    "App": [
        Command((":",), "Palette; a number goes to a step", lambda s: show_palette(s, groups_now(s))),
        Command(("?",), "Help", lambda s: show_help(s, groups_now(s)), "help"),
        Command(("ctrl+z",), "Suspend; fg resumes", lambda s: s.host.go_to_background()),
        Command(("q",), "Quit (also ctrl+c)", actions.quit_app, "quit"),
    ],
}


def can_suspend() -> bool:
    return sys.platform != "win32"


def groups_now(session: Session) -> dict[str, list[Command]]:
    """The keys of the mode and the walkthrough come first, and win."""
    active = [each for each in (session.mode, session.walkthrough) if each is not None]
    groups = {each.title: each.commands() for each in active} | GROUPS
    if not can_suspend():
        groups["App"] = [command for command in groups["App"] if "ctrl+z" not in command.keys]
    return groups


def commands_now(session: Session) -> list[Command]:
    return [command for group in groups_now(session).values() for command in group]
