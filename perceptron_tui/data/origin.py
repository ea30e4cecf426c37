"""The file that an input was read from, known well enough to recognise it under any other name."""

import os
import stat
import zlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Origin:
    name: str
    path: str | None = None
    """With links followed. It still finds a file that an editor has saved anew."""
    identity: tuple[int, int, int] | None = None
    """It still finds a file that was renamed, hard-linked, or redirected to standard input."""
    piped: tuple[int, int] | None = None
    """Size and checksum. A pipe does not say which file fed it, so a file with the same bytes counts as that one."""
    is_saved_experiment: bool = False

    @classmethod
    def of(cls, name: str, path: str | None, status: os.stat_result, content: bytes) -> Origin:
        if not stat.S_ISREG(status.st_mode):
            return cls(name, piped=(len(content), zlib.crc32(content)))
        return cls(name, path and os.path.realpath(path), _identity(status))

    @property
    def can_be_read_again(self) -> bool:
        return self.path is not None

    def is_at(self, path: Path) -> bool:
        """Whether writing to `path` would replace this input."""
        if not os.path.isfile(path):
            return False
        status = path.stat()
        if self.piped is not None:
            size, checksum = self.piped
            is_comparable = status.st_size == size and os.access(path, os.R_OK)
            return is_comparable and zlib.crc32(path.read_bytes()) == checksum
        if _identity(status) == self.identity:
            return True
        return self.path is not None and os.path.exists(self.path) and path.samefile(self.path)


def _identity(status: os.stat_result) -> tuple[int, int, int]:
    """With the time of the last change, since a deleted file's number is soon given to another."""
    return status.st_dev, status.st_ino, status.st_mtime_ns
