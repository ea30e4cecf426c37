"""Text in Python's or MATLAB's brackets, as nested groups of cells. It is read, never run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from perceptron_tui.errors import InputError

_TOKEN = re.compile(
    r"""(?P<ignored>[#%].*|^(?:import|from)\ .*|\.\.\.[ ]*\n|dtype\s*=\s*[\w.'"<]+|[A-Za-z_][\w.]*(?=\())
      | (?P<name>\w+)\s*= | (?P<open>[\[(]) | (?P<close>[\])](?:'|\.T\b)?) | (?P<end>[;\n]) | (?P<brace>[{}])
      | '(?P<single>[^'\n]*)' | "(?P<double>[^"\n]*)"
      | (?P<bare>[^\s,;\[\](){}\#/]+(?:[ ]*/[ ]*[\d.]+)?)""",
    re.VERBOSE | re.MULTILINE,
)
_DEEPEST = 20


@dataclass
class Group:
    """What stands between two brackets. None marks the end of a MATLAB row."""

    items: list[Group | str | None] = field(default_factory=list)
    name: str = ""
    """The variable that it is assigned to."""
    is_transposed: bool = False

    @property
    def groups(self) -> list[Group]:
        return [item for item in self.items if isinstance(item, Group)]

    @property
    def has_cells(self) -> bool:
        return any(isinstance(item, str) for item in self.items)

    def cells(self) -> Iterator[str]:
        for item in self.items:
            if isinstance(item, Group):
                yield from item.cells()
            elif item is not None:
                yield item


def parse(source: str, text: str) -> Group:
    open_groups, name = [Group()], ""
    for token in _TOKEN.finditer(text):
        kind, current = token.lastgroup or "", open_groups[-1]
        if kind == "open" and len(open_groups) < _DEEPEST:
            open_groups.append(Group(name=name))
            current.items.append(open_groups[-1])
        elif kind == "close" and len(open_groups) > 1:
            open_groups.pop().is_transposed = len(token[0]) > 1
        elif kind in ("open", "close"):
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(f"{source}, line {line}: the bracket {token[0][0]} has no partner.")
        elif kind == "brace":
            raise InputError(f"{source} has braces. Write it as a list of rows, such as [[0, 1, 0], [1, 1, 1]].")
        elif kind == "end":
            current.items.append(None)
        elif kind in ("single", "double", "bare") and not name:  # one with a name is a setting, as in rate = 0.1
            current.items.append(token[kind])
        if kind != "ignored":
            name = token["name"] or ""
    if len(open_groups) > 1:
        raise InputError(f"In {source}, a bracket is opened and never closed.")
    return open_groups[0]
