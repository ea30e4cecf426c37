"""The Textual app: it takes input in order, and carries out what widgets request."""

import math
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.state_folder import recall
from perceptron_tui.plotting.palette import THEMES, TRUE_COLOUR, Look
from perceptron_tui.tui.clock import Clock, Tick
from perceptron_tui.tui.dialogs.dialog import Dialog
from perceptron_tui.tui.dialogs.picker import Picker
from perceptron_tui.tui.main_screen import MainScreen
from perceptron_tui.tui.state import touring
from perceptron_tui.tui.state.background import Action, Background
from perceptron_tui.tui.state.modes.editing import Editing
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.terminal.clipboard import copy_through_tmux
from perceptron_tui.tui.terminal.colours import filter_for, textual_theme
from perceptron_tui.tui.terminal.driver import metered
from perceptron_tui.tui.terminal.input_order import InputOrder
from perceptron_tui.tui.terminal.pacing import Pacing
from perceptron_tui.tui.terminal.replies import HasBackground
from perceptron_tui.tui.terminal.shadow import Shadow
from perceptron_tui.tui.terminal.signals import can_suspend
from perceptron_tui.tui.widgets.messages import Request, TakePicture


class PerceptronApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "perceptron-tui"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # it has our own key and entries
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, experiment: Experiment, begin: Callable[[Session], object], look: Look) -> None:
        # Textual's own set-up already asks for the driver, which needs these.
        self.pacing, self._shadow = Pacing(self), Shadow()
        self.session = Session(Background(self._soon), experiment, look)
        super().__init__()
        if (theme := recall().get("theme")) in THEMES:
            self.session.set_look(theme=theme)
        for name in THEMES:
            self.register_theme(textual_theme(name))
        self.theme = self.session.look.theme
        self.main = MainScreen(self.session, glides=self.animation_level == "full")
        self.animation_level = "none"  # a scroll in many frames is slow over SSH
        self._begin = begin
        self.clock = Clock(self.main, self.pacing, self._follow)
        self.input = InputOrder(self, self._deliver, self.clock.note_change)

    def get_driver_class(self) -> type[Driver]:
        def on_answer() -> None:
            if self.pacing.is_blocked:
                self.post_message(Tick())

        return metered(
            super().get_driver_class(), self.pacing.link, self._shadow, self.session.look.has_tints, on_answer
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "suspend_process" or can_suspend()

    def get_key_display(self, binding: Binding) -> str:
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [filter_for(self.session.look)]

    def get_default_screen(self) -> Screen[None]:
        self._carry_out(partial(self._begin, self.session))
        return self.main

    def on_mount(self) -> None:
        self._follow()
        self.main.show(has_changed=True, has_moved=False, most_bytes=math.inf)

    def on_ready(self) -> None:
        self.input.start()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            follows_mouse = isinstance(self.session.mode, Editing) or self.mouse_captured
            if follows_mouse or not isinstance(event, events.MouseMove):
                self.input.add(event)
        elif not isinstance(event, events.AppBlur | events.AppFocus):  # either would repaint the screen
            await super().on_event(event)
            if isinstance(event, events.Resize | Driver.SignalResume) and self.is_mounted(self.main):
                self._shadow.forget()
                self.screen.refresh()
                self._follow()

    async def _deliver(self, event: events.Event) -> None:
        """All that one key sets off is painted together, with the next frame."""
        self.pacing.hold()
        if isinstance(event, events.Key | events.MouseDown) and self.session.message:
            self.on_request(Request(partial(self.session.say, "")))
        await super().on_event(event)

    def _soon(self, action: Action) -> None:
        if self.is_running:
            self.post_message(Request(action))

    def on_request(self, request: Request) -> None:
        result = self._carry_out(request.action)
        if isinstance(result, Screen):
            self._open(result)
        elif isinstance(result, Message):
            self.post_message(result)
        self._follow()

    def _carry_out(self, action: Action) -> object:
        """Every change passes through here, so bad input always ends as a message."""
        try:
            return action()
        except InputError as problem:
            self.session.complain(str(problem))
            return None

    def _open(self, dialog: Screen[None]) -> None:
        self.session.playback.stop_playing()
        self.session.cancel_prompt()
        while self.screen is not self.main:
            self.pop_screen()
        self.main.follow()
        self.push_screen(dialog, lambda _: self._follow())

    def _follow(self) -> None:
        if not self.screen_stack:
            return
        touring.watch(self.session)
        self.theme = self.session.look.theme
        if self.session.reading is not None and not isinstance(self.screen, Picker):
            self._open(Picker(self.session, self.session.reading))
        if isinstance(self.screen, Dialog) and self.screen.is_mounted:
            self.screen.follow()
        if self.screen is self.main:
            self.main.follow()
        self.clock.note_change()

    def on_take_picture(self, wish: TakePicture) -> None:
        """The prompt that asked for its name has only just closed, so the panes are drawn and laid out first."""
        self.main.show(has_changed=True, has_moved=False, most_bytes=math.inf)
        self.main.key_bar.visible = False
        self.main._refresh_layout()  # Textual would wait for its timer, and for room on the link
        picture = self.export_screenshot(simplify=True)
        self.main.key_bar.visible = True
        self.main.refresh(layout=True)
        self._soon(partial(wish.use, picture))

    def on_quit(self) -> None:
        self.exit()

    def on_suspend(self) -> None:
        self.action_suspend_process()

    def on_has_true_colour(self) -> None:
        self._soon(partial(self.session.set_look, colours=TRUE_COLOUR))

    def on_has_background(self, reply: HasBackground) -> None:
        if recall().get("theme") not in THEMES:
            self._soon(partial(self.session.set_look, theme="dark" if reply.is_dark else "light"))

    def on_tick(self) -> None:
        """Keys come first. When they have been handled, the clock is woken again."""
        if self.input.is_at_rest and self.screen_stack:
            self.clock.tick()

    def delay_update(self, delay: float = 0.05) -> None:
        """The palette asks for this, and for a second full repaint after it. Holding has the same effect."""

    def post_display_hook(self) -> None:
        self.pacing.note_painting()
        if self.screen_stack and self.screen.outer_size != self.size:
            self._shadow.forget()  # what was laid out for the old size did not land where it was meant to

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        if os.environ.get("TMUX"):
            self.session.background.start(partial(copy_through_tmux, text), lambda _: None)
