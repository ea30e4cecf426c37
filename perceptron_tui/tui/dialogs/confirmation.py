"""A question before something is lost."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state.background import Action
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item
from perceptron_tui.tui.widgets.messages import Quit


class Confirmation(Menu):
    """The safe answer is the one under the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "answer(0)"), Binding("y", "answer(1)")]
    keys = "y yes   n no   ↑↓ and Enter"

    def __init__(self, session: Session, question: str, yes: str, action: Action) -> None:
        super().__init__(session, question, [Item("No, go back", lambda: None), Item(yes, action)])

    def action_answer(self, index: int) -> None:
        self.list.highlighted = index
        self.action_choose()


def quit_or_ask(session: Session) -> Quit | Confirmation:
    chore = session.playback.chore
    if chore is not None and chore.is_worth_finishing:
        return Confirmation(session, f"Still {chore.title}", "Quit without it", Quit)
    if session.edits.is_unkept:
        return Confirmation(session, "Your edited points could not be kept", "Quit and lose them", Quit)
    return Quit()
