"""A request for a typed value."""

import re
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Prompt:
    label: str
    submit: Callable[[str], object]
    """Raises InputError to reject the text, which then stays to be mended."""
    text: str = ""
    is_begun: bool = False
    """Whether the text is the first key of the answer. Otherwise it is an offer, which typing replaces."""
    cancel: Callable[[], object] = lambda: None
    error: str = ""
    is_path: bool = False
    keeps_lines: bool = False
    """Whether a pasted line break means something, as between the rows of a matrix."""


def starts_a_number(character: str) -> bool:
    return character in tuple("0123456789.,-+([\u2212")


def without_dashes(message: str) -> str:
    """In the app an option goes by its bare name."""
    return re.sub(r"(?<![^ (])--(?=[a-z])", "", message)
