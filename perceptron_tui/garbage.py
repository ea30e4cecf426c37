"""Keeping Python's search for garbage away from work that makes many objects and drops few."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def kept_for_good() -> Iterator[None]:
    """For loading a library. A search during it, or through its objects later, would only slow the start or a key."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
