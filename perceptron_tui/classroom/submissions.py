"""The files that were handed in: in a folder, in a .zip of one, or a single file."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from perceptron_tui.classroom.name_matching import without_extension
from perceptron_tui.data.document import Document
from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import InputError, reason
from perceptron_tui.notation import plain

_MOST_BYTES = 5 * 2**20
_MOST_FILES = 50_000
# Hidden files, macOS's shadows of files, and the lock files of office programs.
_LITTER = re.compile(r"(^|/)(\.|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")
_BRIGHTSPACE_TIME = re.compile(r"([A-Z][a-z]{2})[a-z]* (\d{1,2}, \d{4}) (\d{3,4} [AP]M)")
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")


class Submission(NamedTuple):
    path: str
    """From the top of what was handed in, with / between its parts."""
    size: int
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return plain(self.path)

    @property
    def looks_like_work(self) -> bool:
        """As opposed to a receipt, a photo, or the data that went out with the sheet."""
        return self.path.lower().endswith(_TABLES) and not self.path.lower().endswith("data.csv")

    @property
    def recency(self) -> list[str]:
        """Platforms number or date a student's attempts, so the latest comes last by this."""
        text = _BRIGHTSPACE_TIME.sub(_in_digits, without_extension(self.path))
        return [part.zfill(30) if part.isdigit() else part for part in re.split(r"(\d+)", text)]

    def document(self) -> Document:
        if self.size > _MOST_BYTES:
            raise InputError(f"{self.name} is larger than 5 MB, which is the limit for a submission.")
        try:
            return Document(self.path, self.read(), Origin(self.name))
        except (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as why:
            raise InputError(
                f"Cannot read {self.name}: {plain(reason(why) if isinstance(why, OSError) else str(why))}."
            ) from None


def _in_digits(found: re.Match[str]) -> str:
    month, day, time = found.groups()
    try:
        return datetime.strptime(f"{month} {day} {time.zfill(7)}", "%b %d, %Y %I%M %p").isoformat()
    except ValueError:
        return found[0]


@contextmanager
def opened(place: Path, teachers_own: Sequence[Path]) -> Iterator[list[Submission]]:
    """The teacher's own files and folders are passed over, unless `place` is one of them."""
    if not os.path.exists(place):
        raise InputError(f"There is no {plain(str(place))}. Name the folder or the .zip that holds the submissions.")
    if place.is_dir():
        yield _without_litter(_files_under(place, {each.resolve() for each in teachers_own} - {place.resolve()}))
    elif place.suffix.lower() == ".zip":
        with _archive(place) as archive:
            entries = (each for each in archive.infolist() if not each.is_dir())
            yield _without_litter(
                Submission(each.filename, each.file_size, partial(archive.read, each)) for each in entries
            )
    else:
        yield [Submission(place.name, place.stat().st_size, place.read_bytes)]


def _archive(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (OSError, zipfile.BadZipFile) as why:
        raise InputError(f"Cannot read {plain(str(path))}: {plain(str(why))}.") from None


def _files_under(top: Path, passed_over: set[Path]) -> Iterator[Submission]:
    for path in top.rglob("*"):
        if path.is_file() and passed_over.isdisjoint([path.resolve(), path.resolve().parent]):
            yield Submission(path.relative_to(top).as_posix(), path.stat().st_size, path.read_bytes)


def _without_litter(files: Iterator[Submission]) -> list[Submission]:
    kept = list(islice((each for each in files if not _LITTER.search(each.path)), _MOST_FILES + 1))
    if len(kept) > _MOST_FILES:
        raise InputError(f"There are over {_MOST_FILES:,} files there. Name a folder that holds only the submissions.")
    return sorted(kept, key=lambda each: each.recency)
