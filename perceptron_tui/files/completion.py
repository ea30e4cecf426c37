"""Completing a path, as a shell does."""

import os
from collections.abc import Sequence
from itertools import takewhile


def paths_starting(text: str) -> list[str]:
    """Each is the text and the rest of a name. A folder ends in a separator."""
    folder, start = os.path.split(text)
    try:
        with os.scandir(os.path.expanduser(folder) or os.curdir) as entries:
            found = [entry for entry in entries if entry.name.startswith(start) and (start or entry.name[0] != ".")]
            names = [entry.name + os.sep if os.path.isdir(entry) else entry.name for entry in found]
    except OSError, ValueError:
        return []
    return sorted(text + name[len(start) :] for name in names)


def common_start(texts: Sequence[str]) -> str:
    """By the letter."""
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in shared)
