"""What a teacher asks of an exercise, and whether that can be worked by hand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any

from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import option, validate, whole
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import name_key, plain
from perceptron_tui.presets import find_preset, override

MOST_UPDATES = 30
_USUAL_UPDATES, _USUAL_ROWS = range(3, 6), 4
_MOST_ROWS, _MOST_CLASSES, _LONGEST_CLASS_NAME = 12, 5, 20


def _read_updates(value: object) -> range:
    if isinstance(value, range):
        return value
    least, *rest = map(int, re.split(r"\s*(?:-|\N{EN DASH}|\.\.)\s*", str(value), maxsplit=1))
    most = rest[0] if rest else least
    if not 1 <= least <= most <= MOST_UPDATES:
        raise ValueError(value)
    return range(least, most + 1)


def _read_classes(value: object) -> tuple[str, ...]:
    names = [plain(name.strip()) for name in str(value).split(",")]
    if len(names) == 1:
        names = list(ascii_uppercase[: max(int(names[0]), 0)])
    are_fit = all(re.search(r"[^\W_]", name) and len(name) <= _LONGEST_CLASS_NAME for name in names)
    if not (are_fit and 2 <= len(set(map(name_key, names))) == len(names) <= _MOST_CLASSES):
        raise ValueError(value)
    return tuple(names)


@dataclass(frozen=True)
class Wishes:
    updates: range | None = option(
        None,
        "How many updates a problem takes: a number, or a range. [default: 3-5]",
        "N|N-M",
        _read_updates,
        f"a number or a range from 1 to {MOST_UPDATES}, such as 4 or 3-5",
    )
    samples: int | None = whole(None, "How many rows a problem has. [default: 4]", 2, _MOST_ROWS)
    inputs: int = whole(2, "How many features a row has.", 1, 6)
    classes: Sequence[str] = option(
        (),
        "The classes' names in order, or how many. [default: 2]",
        "A,B,C|N",
        _read_classes,
        f"a count from 2 to {_MOST_CLASSES}, or as many different names of up to {_LONGEST_CLASS_NAME} characters",
    )

    def __post_init__(self) -> None:
        validate(self)

    @property
    def class_count(self) -> int:
        return len(self.classes) or 2

    def rows(self, settings: Settings) -> int:
        rows = self.samples or (
            max(_USUAL_ROWS, self.class_count) if isinstance(settings.order, str) else max(settings.order)
        )
        if not self.class_count <= rows <= _MOST_ROWS:
            raise InputError(
                f"A problem has a row of each class, and at most {_MOST_ROWS} rows. It cannot have {rows}."
            )
        return rows

    def wanted_updates(self, settings: Settings) -> range:
        """Under a rule that updates at every step, a limit that the teacher gave says how many there are."""
        if self.updates:
            return self.updates
        if settings.definition.waits_for_mistakes or (settings.epochs, settings.steps) == (Settings.epochs, None):
            return _USUAL_UPDATES
        steps = last_step(settings, self.rows(settings))
        if steps > MOST_UPDATES:
            raise InputError(
                f"That limit makes {steps:,} updates, and a problem may have {MOST_UPDATES}. Give --updates."
            )
        return range(steps, steps + 1)


def last_step(settings: Settings, rows: int) -> int:
    return min(settings.epochs * rows, settings.steps or settings.epochs * rows)


def settings_by_hand(preset: str | None, changes: Mapping[str, Any]) -> Settings:
    """Unless a rate is given, it is the one that makes for the plainest numbers."""
    settings = override(find_preset(preset).settings if preset else Settings(), changes, preset)
    if settings.is_curved:
        raise InputError(
            "An exercise is for one neuron, or one for each class, so it takes no --kernel or --hidden. "
            "For a curved boundary use --lift."
        )
    if settings.scale != "none":
        raise InputError("--scale standard leaves no whole numbers to work with by hand. Leave it out.")
    if settings.order == "mistake":
        raise InputError("A student cannot repeat the random choices of --order mistake. Use --order first-mistake.")
    if settings.picks_mistakes and (settings.definition.is_batch or not settings.definition.waits_for_mistakes):
        raise InputError(
            f"An exercise on the rule {settings.rule} visits every row, so it takes no --order {settings.order}."
        )
    rule = settings.definition
    return replace(settings, rate=settings.rate or (1 if rule.is_whole else rule.default_rate))
