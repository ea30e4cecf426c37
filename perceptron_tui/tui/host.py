"""What a session needs from the program around it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Host(Protocol):
    def in_background(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """Do `work` on another thread, then call `done` on the main one. An InputError is shown instead."""

    def soon(self, action: Callable[[], None]) -> None:
        """Call `action` on the main thread. Safe from any thread."""

    def leave(self) -> None: ...

    def go_to_background(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def screen_as_svg(self) -> str: ...
