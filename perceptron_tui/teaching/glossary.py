"""Plain explanations of the words and symbols that the app shows."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from perceptron_tui.data.options import DataOptions
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import to_ascii


class Entry(NamedTuple):
    heading: str
    """The term, and after it its symbols and other names."""
    meaning: str


@cache
def entries() -> list[Entry]:
    """Those of the glossary's file, and then each setting and choice that it does not cover."""
    own = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text("utf-8"))
    found = [Entry(heading, meaning) for heading, meaning in own.items()]
    covered = {name for heading in own for name in _names(heading)}
    for name, option in (options_of(Settings) | options_of(DataOptions)).items():
        setting = name.replace("_", "-")
        if setting not in covered:
            found.append(Entry(setting, f"A setting. {option.help}"))
        found += [Entry(f"{setting} {word}", meaning) for word, meaning in option.choices.items()]
    return found


def look_up(query: str) -> list[Entry]:
    """The best matches first. A symbol is also found by its name, as η is by eta."""
    wanted = query.strip()
    ranked = [(rank, entry) for entry in entries() if (rank := _rank(entry, wanted)) is not None]
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def _names(heading: str) -> list[str]:
    return heading.split(", ")


def _rank(entry: Entry, query: str) -> int | None:
    names = [each for name in _names(entry.heading) for each in (name, to_ascii(name))]
    folded, lower_names = query.casefold(), [name.casefold() for name in names]
    tests = (
        not query or query in _names(entry.heading),
        folded in lower_names or folded.removesuffix("s") in lower_names,
        any(word.startswith(folded) for name in lower_names for word in (name, *name.replace("-", " ").split())),
        all(word in f"{entry.heading} {entry.meaning}".casefold() for word in folded.split()),
    )
    return tests.index(True) if any(tests) else None
