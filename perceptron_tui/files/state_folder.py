"""The user's state folder, and the few choices that are remembered in it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from perceptron_tui.errors import InputError
from perceptron_tui.files import atomic
from perceptron_tui.notation import plain


def state_folder() -> Path:
    return platformdirs.user_state_path("perceptron-tui", appauthor=False)


def write_private(name: str, pieces: Iterable[str]) -> None:
    folder = state_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as why:
        raise InputError(f"Cannot write to {plain(str(folder))}: {why.strerror}.") from None
    atomic.write(folder / name, pieces, private=True)


def recall() -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(known := json.loads((state_folder() / "preferences.json").read_bytes()), dict):
            return known
    return {}


def remember(key: str, value: object) -> None:
    """Keep the theme or a place in a walkthrough. Neither is worth interrupting anyone for."""
    with suppress(InputError, RecursionError):
        write_private("preferences.json", [json.dumps(recall() | {key: value}, indent=1)])
