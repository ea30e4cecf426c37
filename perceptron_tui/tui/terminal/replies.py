"""Asking the terminal for true colour and for its background, which SSH does not pass on."""

import re
from dataclasses import dataclass
from time import monotonic

from textual.events import Key
from textual.message import Message

# Set a true colour, ask which colour is set, and reset it. Then ask for the background.
QUESTIONS = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m\x1b]11;?\x1b\\"
# Textual knows neither reply, and hands each over as keys, with ^ in the place of the escape.
_END = r"(?:\^\\|\x07)"
_COLOUR_REPLY = re.compile(rf"\^P[01]\$r([^^\x07]*){_END}")
_BACKGROUND_REPLY = re.compile(rf"\^\]11;([^^\x07]*){_END}")
_UNFINISHED = re.compile(r"\^(?:P(?:[01](?:\$(?:r[^^]*\^?)?)?)?|\](?:1(?:1(?:;[^^]*\^?)?)?)?)?")
_SECONDS_OF_PATIENCE = 10
_OUR_COLOUR = re.compile(r"48[:;]2[:;](?:\d*:)?1[:;]2[:;]3m")
_RGB = re.compile(r"rgba?:([0-9a-f]{1,4})/([0-9a-f]{1,4})/([0-9a-f]{1,4})", re.IGNORECASE)


class HasTrueColour(Message):
    pass


@dataclass
class HasBackground(Message):
    is_dark: bool


class Replies:
    """Picks the replies out from among the keys, however late they come, so that none is taken for typing."""

    def __init__(self) -> None:
        self._held: list[Key] = []
        self._text = ""
        self._began = monotonic()

    @property
    def may_still_come(self) -> bool:
        """A multiplexer may answer for the cursor itself, and only then pass on the terminal's replies."""
        return bool(self._held) or monotonic() - self._began < _SECONDS_OF_PATIENCE

    def sift(self, key: Key) -> list[Message]:
        """What should be passed on now: keys, or what a finished reply says."""
        self._held.append(key)
        self._text += _as_sent(key)
        if found := _COLOUR_REPLY.fullmatch(self._text):
            self.release()
            return [HasTrueColour()] if _OUR_COLOUR.search(found[1]) else []
        if found := _BACKGROUND_REPLY.fullmatch(self._text):
            self.release()
            return [HasBackground(_is_dark(rgb))] if (rgb := _RGB.match(found[1])) else []
        return [] if _UNFINISHED.fullmatch(self._text) else self.release()

    def release(self) -> list[Message]:
        held, self._held, self._text = self._held, [], ""
        return list(held)


def _as_sent(key: Key) -> str:
    """After a pause within a reply, its escape comes as Alt instead."""
    return ("^" if key.key.startswith("alt+") else "") + (key.character or "\x00")


def _is_dark(rgb: re.Match[str]) -> bool:
    red, green, blue = (int(part, 16) / (16 ** len(part) - 1) for part in rgb.groups())
    brightness: float = 0.299 * red + 0.587 * green + 0.114 * blue
    return brightness < 0.5
