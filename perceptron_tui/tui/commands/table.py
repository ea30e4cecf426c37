"""Every key of the main screen."""

from collections.abc import Callable
from functools import partial

from perceptron_tui.tui.commands import modes
from perceptron_tui.tui.dialogs.arithmetic import Arithmetic
from perceptron_tui.tui.dialogs.browser import Browser
from perceptron_tui.tui.dialogs.confirmation import quit_or_ask
from perceptron_tui.tui.dialogs.glossary import Glossary
from perceptron_tui.tui.dialogs.help import Help
from perceptron_tui.tui.dialogs.other_models import other_models_menu
from perceptron_tui.tui.dialogs.palette import Palette
from perceptron_tui.tui.dialogs.sweeping import ask_for_sweep
from perceptron_tui.tui.dialogs.walkthroughs import walkthrough_menu
from perceptron_tui.tui.dialogs.writing import Export, save
from perceptron_tui.tui.state import actions, opening
from perceptron_tui.tui.state.modes.by_hand import ByHand
from perceptron_tui.tui.state.modes.editing import Editing
from perceptron_tui.tui.state.modes.quiz import Quiz
from perceptron_tui.tui.state.panes import FOCUS_ORDER
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.terminal.signals import can_suspend
from perceptron_tui.tui.widgets.command import Command
from perceptron_tui.tui.widgets.messages import Suspend

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def _toggle(kind: type[Editing | ByHand | Quiz], session: Session) -> None:
    session.enter(None if isinstance(session.mode, kind) else kind(session))


def _going_to(pane: str) -> Callable[[Session], None]:
    return lambda session: session.panes.go_to(pane)


def _panning(direction: str) -> Command:
    def pan(session: Session) -> None:
        session.view.pan(*_DIRECTIONS[direction])

    return Command((f"shift+{direction}", f"ctrl+{direction}"), f"Pan the plot {direction}", pan)


def _palette(session: Session) -> Palette:
    return Palette(session, [each for group in groups_now(session).values() for each in group if each.run != _palette])


GROUPS = {
    "Time": [
        Command(("space",), "Pause", actions.play_or_pause, "pause", lambda s: s.playback.is_playing),
        Command(("space",), "Play, or stop a jump", actions.play_or_pause, "play", lambda s: not s.playback.is_playing),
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
        Command(("w",), "Walkthroughs", walkthrough_menu, "learn"),
        Command(("/",), "Glossary of words and symbols", Glossary, "glossary"),
        Command(("p",), "Predict the next step (quiz)", partial(_toggle, Quiz)),
        Command(("f",), "Apply the remedy at a run's end", actions.apply_remedy),
        Command(("B",), "Beyond one line: other models", other_models_menu),
        Command(("A",), "All the arithmetic of this step", Arithmetic),
    ],
    "Look": [
        Command(("v",), "Next view: data, neuron and more", actions.next_view, "view"),
        Command(("[",), "Choose what runs across the plot", lambda s: s.view.next_axis(s.experiment.run, 0)),
        Command(("]",), "Choose what runs up the plot", lambda s: s.view.next_axis(s.experiment.run, 1)),
        Command(("W",), "Show the widest-margin line", actions.toggle_widest),
        Command(("I",), "Zoom in (also ctrl and the wheel)", lambda s: s.view.zoom(1)),
        Command(("O",), "Zoom out", lambda s: s.view.zoom(-1)),
        *map(_panning, _DIRECTIONS),
        Command(("Z",), "Undo zooming and panning", lambda s: s.view.show_whole()),
        Command(("z",), "Let the pane fill the screen", lambda s: s.panes.toggle_zoom()),
        Command(("T",), "Dark or light theme", actions.switch_theme),
    ],
    "Change": [
        Command(("a",), "Edit points, or probe an input", partial(_toggle, Editing), "edit"),
        Command(("i",), "Set the starting weights by hand", partial(_toggle, ByHand)),
        Command(("r",), "New seed", actions.new_seed),
        Command(("c",), "Pin this run to compare", actions.pin),
        Command(("C",), "Unpin", actions.unpin),
        Command(("S",), "Sweep: repeat over many seeds", ask_for_sweep),
    ],
    "Files": [
        Command(("o",), "Open a table or a saved file", Browser, "open"),
        Command(("L",), "Choose a table's label and features", opening.choose_columns),
        Command(("s",), "Save the experiment", save),
        Command(("x",), "Export steps, points or picture", Export),
    ],
    "Panes": [
        *(Command((str(i),), f"Go to the {pane} pane", _going_to(pane)) for i, pane in enumerate(FOCUS_ORDER, 1)),
        Command(("tab",), "Next pane", lambda s: s.panes.go_on(1), "panes"),
        Command(("shift+tab",), "Previous pane", lambda s: s.panes.go_on(-1)),
        Command(("escape",), "Leave this mode", actions.back_out, "done", lambda s: s.mode is not None),
        Command(("escape",), "Cancel, or back to the plot", actions.back_out, "", lambda s: s.mode is None),
    ],
    "App": [
        Command((":", "ctrl+p"), "Search everything, or go to a step", _palette, "search"),
        Command(("?",), "Help", lambda s: Help(s, groups_now(s)), "help"),
        Command(("ctrl+z",), "Suspend; fg resumes", lambda _: Suspend(), "", lambda _: can_suspend()),
        Command(("q",), "Quit (also ctrl+c)", quit_or_ask, "quit"),
    ],
}
# The keys of a mode or a walkthrough come first, and win.
_ALL_GROUPS = modes.GROUPS | GROUPS
COMMANDS = [command for group in _ALL_GROUPS.values() for command in group]


def groups_now(session: Session) -> dict[str, list[Command]]:
    groups = {title: [each for each in group if each.applies(session)] for title, group in _ALL_GROUPS.items()}
    return {title: group for title, group in groups.items() if group}
