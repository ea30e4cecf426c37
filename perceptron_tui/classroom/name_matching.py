"""Finds a student's name in the name that a learning platform gave to a file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

# What platforms and browsers add, which could pass for a student called Jan, Late or 2.
_ADDITIONS = re.compile(
    r"""
    _assignsubmission_file_?                 # Moodle
    | _late(?=_\d)                           # Canvas
    | _attempt_[\d-]+                        # Blackboard
    | \ -\ [a-z]{3,9}\ \d{1,2},\ \d{4}[^-/]* # Brightspace
    | \(\d+\)                                # a second download
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters whose plain form is more than an accent away: those with a stroke, the dotless i, and ligatures.
_STROKED = str.maketrans("\u0142\u00f8\u0111\u00f0\u0127\u0131", "loddhi") | {0xE6: "ae", 0x153: "oe", 0xFE: "th"}
_MOST_WORDS_IN_A_NAME = 12


def words_of(text: str) -> list[str]:
    """Without accents or capitals. A number keeps its own bounds, so that 1 and then 2 is not 12."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_STROKED)
    runs = ((kind, "".join(characters)) for kind, characters in groupby(bare, _kind))
    return [f"<{run.lstrip('0')}>" if kind == "digit" else run for kind, run in runs if kind]


def _kind(character: str) -> str:
    if character.isdigit():
        return "digit"
    return "letter" if unicodedata.category(character)[0] in "LM" else ""


class _Found(NamedTuple):
    student: str
    places: range
    """Among the words of the file's name."""
    is_as_listed: bool
    """Platforms that run a name together also put the last name first, so only separate words show the order."""

    def gives_way_to(self, other: _Found) -> bool:
        """Ana does to Ana Maria; and Lee Kim, read backwards, does to Kim Lee."""
        if self.places == other.places:
            return other.is_as_listed and not self.is_as_listed
        return self.places[0] in other.places and self.places[-1] in other.places


class NameFinder:
    """A name must fill whole words. It may be run together, and its last parts may come first."""

    def __init__(self, students: Sequence[str]) -> None:
        self._spellings: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
        for student in students:
            words = words_of(student)
            for turn in range(len(words)):
                self._spellings["".join(words[turn:] + words[:turn])].append((student, turn == 0))

    def students_in(self, path: str) -> list[str]:
        """A folder's name counts before the names of what is in it."""
        for part in _ADDITIONS.sub(" ", without_extension(path)).split("/"):
            if found := list(self._found(words_of(part))):
                return sorted({each.student for each in found if not any(map(each.gives_way_to, found))})
        return []

    def _found(self, words: Sequence[str]) -> Iterator[_Found]:
        for first in range(len(words)):
            for end in range(first + 1, min(first + _MOST_WORDS_IN_A_NAME, len(words)) + 1):
                for student, is_as_listed in self._spellings.get("".join(words[first:end]), ()):
                    yield _Found(student, range(first, end), is_as_listed and end - first > 1)


def without_extension(path: str) -> str:
    return re.sub(r"\.[a-zA-Z]{2,7}$", "", path)
