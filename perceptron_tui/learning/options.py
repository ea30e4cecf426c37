"""Options as dataclass fields, so that the command line, the app, files and lessons share one definition."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cache, partial
from typing import Any

from perceptron_tui.errors import InputError
from perceptron_tui.notation import command_line, exact, listing, quoted

# Products of numbers in this range cannot overflow or vanish in a float.
SMALLEST, LARGEST = 1e-30, 1e30
_MOST_COUNT = 10**15

Reader = Callable[[Any], Any]


class Unmade(str):
    """The default of a choice. It equals the word, but shows that nobody asked for it."""


@dataclass(frozen=True)
class Option:
    help: str
    metavar: str
    read: Reader
    """Takes a value or its text. Raises ValueError or TypeError when it is not what `wants` describes."""
    wants: str
    choices: Mapping[str, str]
    ladder: Sequence[float]
    """The values that the arrow keys move through."""

    def parse(self, name: str, value: object) -> Any:
        try:
            return self.read(value)
        except ValueError, TypeError, OverflowError:
            raise InputError(f"{flag(name)} takes {self.wants}, not {quoted(str(value))}.") from None


def option(
    default: Any,
    help: str,
    metavar: str,
    read: Reader,
    wants: str,
    *,
    choices: Mapping[str, str] | None = None,
    ladder: Sequence[float] = (),
) -> Any:
    return field(default=default, metadata={Option: Option(help, metavar, read, wants, choices or {}, ladder)})


def choice(help: str, choices: Mapping[str, str]) -> Any:
    """One of several words; the first is the default."""

    def read(value: object) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise ValueError(word)
        return word

    names = list(choices)
    return option(Unmade(names[0]), help, "|".join(names), read, listing(names, "or"), choices=choices)


def whole(default: int | None, help: str, least: int, most: int, ladder: Sequence[float] = ()) -> Any:
    read = partial(_read_whole, least, most)
    return option(default, help, "N", read, f"a whole number from {least} to {most:,}", ladder=ladder)


def limit(help: str, ladder: Sequence[float], most: int = _MOST_COUNT) -> Any:
    """A count that may be unset. The word `none` unsets it again."""

    def read(value: Any) -> int | None:
        return None if str(value).strip().lower() == "none" else _read_whole(1, most, value)

    end = "up" if most == _MOST_COUNT else f"to {most}"
    return option(None, help, "N", read, f"a whole number from 1 {end}, or none", ladder=ladder)


def _read_whole(least: int, most: int, value: Any) -> int:
    if not (least <= float(value) <= most and float(value).is_integer()):
        raise ValueError(value)
    return int(float(value))


def real(value: Any) -> float:
    """A number of workable size, typed as a decimal or as a fraction."""
    if isinstance(value, str):
        top, slash, bottom = value.replace("\u2212", "-").partition("/")
        value = _quotient(float(top), float(bottom)) if slash else top
    result = float(value)
    if not (result == 0 or SMALLEST <= abs(result) <= LARGEST):
        raise ValueError(value)
    return result


def _quotient(top: float, bottom: float) -> float:
    """Rounded once, so that 0.1/3 is the same float as 1/30."""
    if not bottom:
        raise ValueError(bottom)
    return float(Fraction(repr(top)) / Fraction(repr(bottom)))


def within(least: float, most: float) -> Reader:
    def read(value: object) -> float:
        if not least <= (result := real(value)) <= most:
            raise ValueError(value)
        return result

    return read


@cache
def options_of(owner: type) -> dict[str, Option]:
    return {each.name: each.metadata[Option] for each in fields(owner)}


@cache
def _defaults_of(owner: type) -> list[tuple[str, Any, Option]]:
    return [(name, getattr(owner, name), definition) for name, definition in options_of(owner).items()]


def validate(owner: Any) -> None:
    """Replace each field of a frozen dataclass by its parsed value."""
    kind: type = type(owner)
    for name, default, definition in _defaults_of(kind):
        if (value := getattr(owner, name)) is not default:
            object.__setattr__(owner, name, default if value is None else definition.parse(name, value))


def changed(owner: Any) -> dict[str, Any]:
    """The options that differ from their defaults."""
    kind: type = type(owner)
    return {name: value for name in options_of(kind) if (value := getattr(owner, name)) != getattr(kind, name)}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def spell(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, tuple):
        return ",".join(map(spell, value))
    if value is None:
        return "none"
    return exact(value) if isinstance(value, float) else str(value)


def as_arguments(values: Mapping[str, object], before: Iterable[str] = ()) -> str:
    pairs = [word for name, value in values.items() for word in (flag(name), spell(value))]
    return command_line([*before, *pairs])
