"""The one check that a name passes before the app or a command writes to it."""

import os
from collections.abc import Iterable
from pathlib import Path

from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import InputError
from perceptron_tui.files import atomic
from perceptron_tui.notation import plain


def destination(name: str, inputs: Iterable[Origin], *, is_for_saving: bool = False) -> Path:
    """The path for `name`, if it can be written and is none of the inputs.

    A saved experiment is a document, so saving may bring it up to date. No export may take its place.
    """
    path = Path(os.path.expanduser(name))
    atomic.require_writable(path)
    for origin in inputs:
        if origin.is_at(path) and not (is_for_saving and origin.is_saved_experiment):
            raise InputError(
                f"Writing {plain(name)} would replace what was read from {origin.name}, and an input is never "
                "changed. Choose another name."
            )
    return path
