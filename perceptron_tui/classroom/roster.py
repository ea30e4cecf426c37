"""The list of a class, and the name of each student's folder."""

import re
import unicodedata
from collections.abc import Sequence

from perceptron_tui.classroom.name_matching import words_of
from perceptron_tui.data.cells import tidy
from perceptron_tui.data.document import read_document
from perceptron_tui.errors import InputError
from perceptron_tui.notation import name_key, plain, quoted

MOST_STUDENTS = 2_000
_LONGEST_NAME = 200
"""In bytes, so that it makes a file name on any system."""
_HEADING = re.compile(r"((first|last|full|given|family|student|user) ?)?(sur)?names?|students?")
_NOT_IN_FILE_NAMES = re.compile(r'[/\\:*?"<>|]|^[. ~-]+|[. ]+$')
_RESERVED_ON_WINDOWS = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)", re.IGNORECASE)


def numbered(count: int) -> list[str]:
    return [f"student-{number:03}" for number in range(1, count + 1)]


def read_names(path: str) -> list[str]:
    """One a line, as typed or as a spreadsheet saves a column. A heading and comments are passed over."""
    document = read_document(path)
    lines = (
        plain(" ".join(tidy(line.strip(" \t,;")).split()))
        for line in unicodedata.normalize("NFC", document.text()).split("\n")
    )
    names = [line for line in lines if line and not line.startswith("#")]
    if names and all(_HEADING.fullmatch(name_key(cell)) for cell in re.split("[,;]", names[0])):
        del names[0]
    if not 1 <= len(names) <= MOST_STUDENTS:
        raise InputError(f"{document.name} has {len(names):,} names. Give one a line, and from 1 to {MOST_STUDENTS:,}.")
    _require_distinct(names)
    return names


def folder_name(name: str) -> str:
    """It cannot lead out of the folder that it is in, or be taken for an option."""
    return _RESERVED_ON_WINDOWS.sub(r"\1_", _NOT_IN_FILE_NAMES.sub("_", name))


def _require_distinct(names: Sequence[str]) -> None:
    """Submissions are found by name, in file names that may have lost their accents, spaces and capitals."""
    seen: dict[str, str] = {}
    for name in names:
        if not (key := "".join(words_of(name))):
            raise InputError(f"{quoted(name)} has no letters or digits, so no file could be named after it.")
        if len(name.encode()) > _LONGEST_NAME:
            raise InputError(f"{quoted(name)} is too long for the name of a file. Give one name a line.")
        if key in seen:
            raise InputError(
                f"{quoted(seen[key])} and {quoted(name)} could not be told apart in a file's name. "
                "Add something to one of them, such as a student number."
            )
        seen[key] = name
