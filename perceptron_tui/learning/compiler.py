"""Has Numba compile the kernel, once the plain one has run long enough to repay the loading."""

import importlib.util
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_tui.learning import kernel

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
        if self.advance is None and is_available():
            self.advance = _compile()


def is_available() -> bool:
    return importlib.util.find_spec("numba") is not None


def _log(message: str) -> None:
    import logging

    logging.getLogger("perceptron_tui").warning(message)


def _compile() -> Advance:
    from numba import njit
    from numba.extending import register_jitable

    # The kernel allocates nothing, and counting references to each row would halve its speed.
    lean = {"_nrt": False, "error_model": "numpy"}
    # Only the dot product may be reordered: full fastmath changes weights and drops the divergence check.
    register_jitable(fastmath={"reassoc"}, forceinline=True, **lean)(kernel.dot)
    for helper in (kernel.add_scaled, kernel.is_mistake, kernel.misses):
        register_jitable(fastmath=False, forceinline=True, **lean)(helper)
    for scanner in (kernel.count_wrong, kernel.pick_mistake, kernel.overwrite):
        register_jitable(fastmath=False, **lean)(scanner)
    try:
        compiled: Advance = njit(cache=True, nogil=True, **lean)(kernel.advance)
    except RuntimeError:  # no folder that Numba may write its cache to
        compiled = njit(nogil=True, **lean)(kernel.advance)

    samples = np.zeros((1, 1))
    samples.flags.writeable = False
    task = kernel.Task(samples, samples, np.ones(1), 0, 0.0, False, 1.0, 1.0, 1.0, 0.0, 1.0, 1)
    compiled(
        task, kernel.State(np.zeros(1), np.zeros(1), 0.0, 0.0), np.zeros(1, np.int64), 0, 0, 0, np.zeros(2)
    )
    return compiled


COMPILER = Compiler()
