"""Decides when to compile a loop: once its plain form has run long enough to repay that."""

import importlib.util
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache
lazy import logging
lazy import pickle
lazy import subprocess

from perceptron_tui.learning.loop import Advance
from perceptron_tui.learning.parts import Parts
from perceptron_tui.notation import plain, shortened
lazy from perceptron_tui.learning.speed.compiled import compiled_loop

_SECONDS_TO_LOAD = 0.35
# Once Numba is there, another loop usually comes from its cache in a moment.
_SHARE_FOR_LATER_LOOPS = 0.1
_SECONDS_BEFORE_HINT = 3.0
_COMPILE = """
import os, pickle, sys
if hasattr(os, "nice"):
    os.nice(10)
from perceptron_tui.learning.speed.compiled import compiled_loop
compiled_loop(pickle.load(sys.stdin.buffer))
"""
HINT = 'Long runs are many times faster with the fast extra. In the project folder: pip install ".[fast]"'


def _log(message: str) -> None:
    logging.getLogger("perceptron_tui").warning(message)


class Compiler:
    def __init__(
        self,
        patience: float = _SECONDS_TO_LOAD,
        in_background: bool = False,
        tell: Callable[[str], object] = _log,
        while_loading: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        """`patience` is in seconds of plain running: 0 compiles at once, and infinity never."""
        self._while_loading = while_loading
        self._patience, self._in_background, self._tell = patience, in_background, tell
        self._loops: dict[Parts, Advance | None] = {}
        """None while one is being compiled, or if it could not be."""
        self._seconds: defaultdict[Parts, float] = defaultdict(float)
        self._all_seconds = 0.0
        self._has_failed = False

    @property
    def has_compiled(self) -> bool:
        return any(self._loops.values())

    def loop_for(self, parts: Parts) -> Advance | None:
        if not self._patience and parts not in self._loops:
            self._request(parts)
        return self._loops.get(parts)

    def note_plain_time(self, parts: Parts, seconds: float) -> None:
        if not _is_plain_function(parts.factor):
            return
        self._seconds[parts] += seconds
        before, self._all_seconds = self._all_seconds, self._all_seconds + seconds
        is_worthwhile = self._seconds[parts] > _SHARE_FOR_LATER_LOOPS * self._patience
        if self._all_seconds > self._patience and is_worthwhile and parts not in self._loops:
            self._request(parts)
        if before <= _SECONDS_BEFORE_HINT < self._all_seconds and self._loops and not is_available():
            self._tell(HINT)

    def _request(self, parts: Parts) -> None:
        self._loops[parts] = None
        if self._has_failed or not (_is_plain_function(parts.factor) and is_available()):
            return
        if self._in_background:
            threading.Thread(target=self._compile, args=(parts,), daemon=True).start()
        else:
            self._compile(parts)

    def _compile(self, parts: Parts) -> None:
        try:
            if self._in_background:
                _fill_cache(parts)
            with nullcontext() if self.has_compiled else self._while_loading():
                loop = compiled_loop(parts)
            self._loops[parts] = loop
        except Exception as failure:  # whatever is wrong with Numba, the plain loop gives the same result
            cause = plain(shortened(str(failure).partition("\n")[0], 120))
            if "numba" in sys.modules:
                self._tell(f"This run's loop could not be compiled, so it will be slower: {cause}")
            else:
                self._has_failed = True
                self._tell(f"Numba could not be loaded, so long runs will be slower: {cause}")


_current = ContextVar("compiler", default=Compiler())  # noqa: B039 (sharing its tally of seconds is the point)
current_compiler = _current.get


@contextmanager
def using(compiler: Compiler) -> Iterator[Compiler]:
    """For the runs within this block, and any task or copied context that starts there."""
    token = _current.set(compiler)
    try:
        yield compiler
    finally:
        _current.reset(token)


def _fill_cache(parts: Parts) -> None:
    """In another process, since compiling is seconds of Python that would take turns with the keys."""
    with suppress(OSError):
        subprocess.run([sys.executable, "-P", "-c", _COMPILE], input=pickle.dumps(parts), capture_output=True)


@cache
def is_available() -> bool:
    return importlib.util.find_spec("numba") is not None


def _is_plain_function(factor: object) -> bool:
    """A rule that wraps another, as a learner's slip does, is new each time and could never come from the cache."""
    return getattr(factor, "__closure__", ()) is None
