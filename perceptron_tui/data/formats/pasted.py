"""Rows as code writes them: a Python list, tuples, a printed numpy array, or a MATLAB matrix."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import real
from perceptron_tui.notation import counted, quoted

_CALL = r"(?:[A-Za-z_][\w.]*)?"
_START = re.compile(
    rf"(?:\s*(?:[#%].*|import .*|from .*)\n)*\s*(?:\w+\s*=\s*)?(?:{_CALL}[\[(]\s*(?:[#%].*\n\s*)*)+[-+.\d'\"\u2212TF]"
)
_END = re.compile(r"[\])][\s,;]*(?:[#%].*\s*)*\Z")
_TOKEN = re.compile(
    r"""(?P<ignored>[#%].*|^(?:import|from)\ .*|\.\.\.[ ]*\n|dtype\s*=\s*[\w.'"<]+|\w+\s*=|[A-Za-z_][\w.]*(?=\())
      | (?P<open>[\[(]) | (?P<close>[\])]) | (?P<end>[;\n])
      | '(?P<single>[^'\n]*)' | "(?P<double>[^"\n]*)"
      | (?P<bare>[^\s,;\[\]()\#/]+(?:[ ]*/[ ]*[\d.]+)?)""",
    re.VERBOSE | re.MULTILINE,
)
_SAMPLE_CHARACTERS = 2000
_DEEPEST = 20


class _Group(NamedTuple):
    """What stands between two brackets. None marks the end of a MATLAB row."""

    items: list["_Group | str | None"]

    @property
    def groups(self) -> list["_Group"]:
        return [item for item in self.items if isinstance(item, _Group)]

    @property
    def has_cells(self) -> bool:
        return any(isinstance(item, str) for item in self.items)

    def cells(self) -> Iterator[str]:
        for item in self.items:
            if isinstance(item, _Group):
                yield from item.cells()
            elif item is not None:
                yield item


def is_pasted(text: str) -> bool:
    return bool(_START.match(text[:_SAMPLE_CHARACTERS]) and _END.search(text[-_SAMPLE_CHARACTERS:]))


def pasted_rows(name: str, text: str) -> list[list[str]]:
    group = _parse(name, text)
    while len(group.groups) == 1 and not group.has_cells:
        (group,) = group.groups
    return _beside_their_labels(group) or _rows(group)


def typed_rows(text: str) -> list[list[str]]:
    """Without brackets: commas within a row and spaces between rows, or spaces within and semicolons between."""
    if "," not in text:
        return [line.split() for line in re.split("[;\n]", text) if line.strip()]
    rows = re.sub(r"[ \t]*,[ \t]*", ",", text).replace(";", " ").split()
    return [row.strip(",").split(",") for row in rows]


def as_csv(name: str, rows: list[list[str]]) -> str:
    """With fractions worked out. All rows must be as long as the first."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The rows of {name} must be of equal length, but row {number}, {quoted(','.join(row))}, has "
                f"{counted(len(row), 'value')} where the first has {len(rows[0])}."
            )
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_worked_out, row) for row in rows)
    return text.getvalue()


def _worked_out(cell: str) -> str:
    if "/" in cell:
        with suppress(ValueError, OverflowError):
            return repr(real(cell))
    return cell


def _parse(name: str, text: str) -> _Group:
    open_groups = [_Group([])]
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "open" and len(open_groups) < _DEEPEST:
            open_groups[-1].items.append(inner := _Group([]))
            open_groups.append(inner)
        elif kind == "close" and len(open_groups) > 1:
            open_groups.pop()
        elif kind in ("open", "close"):
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(f"{name}, line {line}: the bracket {token[0]} has no partner.")
        elif kind == "end":
            open_groups[-1].items.append(None)
        elif kind not in (None, "ignored"):
            open_groups[-1].items.append(token[kind or 0])
    if len(open_groups) > 1:
        raise InputError(f"In {name}, a bracket is opened and never closed.")
    return open_groups[0]


def _rows(group: _Group) -> list[list[str]]:
    """Inner brackets are rows; without any, semicolons and line ends part them."""
    while len(group.groups) == 1 and not group.has_cells and group.groups[0].groups:
        (group,) = group.groups
    if not group.has_cells:
        return [list(inner.cells()) for inner in group.groups]
    rows: list[list[str]] = [[]]
    for item in group.items:
        if item is None:
            rows.append([])
        else:
            rows[-1].extend(item.cells() if isinstance(item, _Group) else [item])
    return [row for row in rows if row]


def _beside_their_labels(group: _Group) -> list[list[str]] | None:
    """For `X = [[…], […]]` and then `y = […]`."""
    if len(group.groups) != 2 or group.has_cells:
        return None
    first, second = group.groups
    rows, labels = _rows(first), list(second.cells())
    if len(rows) < 2 or len(rows) != len(labels):
        return None
    return [[*row, label] for row, label in zip(rows, labels, strict=True)]
