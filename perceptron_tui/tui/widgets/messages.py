"""What widgets ask of the app."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual.dom import DOMNode
from textual.message import Message


@dataclass
class Request(Message):
    """To change the state. A dialog that the action returns is opened, and a message is posted."""

    action: Callable[[], object]


@dataclass
class TakePicture(Message):
    """Of the panes, as SVG."""

    use: Callable[[str], object]


class Quit(Message):
    pass


class Suspend(Message):
    pass


def request(sender: DOMNode, action: Callable[..., object], *arguments: object) -> None:
    sender.app.post_message(Request(partial(action, *arguments)))
