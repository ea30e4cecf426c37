"""Decides when to load the compiled kernel: once the plain one has run long enough to repay it."""

import importlib.util
import threading
from collections.abc import Callable
from typing import Any

from perceptron_tui.notation import plain, shortened

Advance = Callable[..., tuple[Any, ...]]

_SECONDS_TO_LOAD = 0.35
_SECONDS_BEFORE_HINT = 3.0
HINT = 'Long runs are many times faster with the fast extra. In the project folder: pip install ".[fast]"'


class Compiler:
    def __init__(self) -> None:
        self.advance: Advance | None = None
        self.enabled = True
        self.in_background = False
        """Set by the app, where no key may wait for Numba."""
        self.tell: Callable[[str], None] = _log
        self._plain_seconds = 0.0
        self._is_requested = False

    def note_plain_time(self, seconds: float) -> None:
        before, self._plain_seconds = self._plain_seconds, self._plain_seconds + seconds
        if not self.enabled:
            return
        if self._plain_seconds > _SECONDS_TO_LOAD and not self._is_requested:
            self._is_requested = True
            if self.in_background:
                threading.Thread(target=self.load, daemon=True).start()
            else:
                self.load()
        if before <= _SECONDS_BEFORE_HINT < self._plain_seconds and not is_available():
            self.tell(HINT)

    def load(self) -> None:
        self._is_requested = True
        if self.advance is not None or not is_available():
            return
        try:
            from perceptron_tui.learning.compiled import advance
        except Exception as failure:  # whatever is wrong with Numba, the plain kernel gives the same result
            cause = plain(shortened(str(failure).partition("\n")[0], 120))
            self.tell(f"Numba could not be loaded, so long runs will be slower: {cause}")
        else:
            self.advance = advance


def is_available() -> bool:
    return importlib.util.find_spec("numba") is not None


def _log(message: str) -> None:
    import logging

    logging.getLogger("perceptron_tui").warning(message)


COMPILER = Compiler()
