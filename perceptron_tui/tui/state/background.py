"""Slow work, done away from the keys."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial

from perceptron_tui.errors import OUT_OF_MEMORY, InputError

Action = Callable[[], object]


class Background:
    def __init__(self, soon: Callable[[Action], object]) -> None:
        self.soon = soon
        """Has an action carried out on the main thread. Safe from any thread."""

    def start[T](self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do `work` on another thread, then call `done` on the main one."""

        def run() -> None:
            try:
                self.soon(partial(done, work()))
            except Exception as failure:
                self.soon(partial(_raise, failure))

        # A daemon, unlike Textual's workers, cannot hold up quitting.
        threading.Thread(target=copy_context().run, args=(run,), daemon=True, name="background").start()


class Wait:
    """The one piece of slow work that the user is waiting for. A later one, or Esc, makes it count for nothing."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._request: object = None
        self.title: str | None = None

    def start[T](self, title: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        self.title = title
        self._request = request = object()

        def attempt() -> T | InputError:
            try:
                return work()
            except InputError as problem:
                return problem
            except MemoryError:
                return InputError(OUT_OF_MEMORY)

        def finish(result: T | InputError) -> None:
            if request is self._request:
                self.stop()
                if isinstance(result, InputError):
                    raise result
                done(result)

        self._background.start(attempt, finish)

    def stop(self) -> None:
        self.title = self._request = None


def _raise(failure: Exception) -> None:
    raise failure
