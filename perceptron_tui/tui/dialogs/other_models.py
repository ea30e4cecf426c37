"""Choosing among the models that an ending offers where no line exists."""

from functools import partial

from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import spell
from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item


def other_models_menu(session: Session) -> Menu:
    if (ending := session.ending) is None or not ending.others:
        raise InputError("B offers a kernel or a hidden layer once a run has ended without a line. So does 2 Settings.")
    items = []
    for name, changes in ending.others.items():
        settings = ", ".join(f"{option.replace('_', '-')} {spell(value)}" for option, value in changes.items())
        items.append(Item(f"Try {name}", partial(session.change, changes), detail=f"Sets {settings}."))
    return Menu(session, "Beyond one line", items)
