"""What the text of a single cell means."""

import math
import re
import unicodedata
from typing import NamedTuple

MISSING = frozenset({"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"})
# These may be the name of a class, so they count as missing only among numbers.
MISSING_NUMBER = MISSING | {"none", "-", "--", ".", "\u2013", "\u2014"}
TRUTH = {"true": 1.0, "false": 0.0}
LABEL_HEADINGS = ("label", "class", "target")

_EXPONENT = r"(?:[eE][-+]?\d+)?"
_POINT_STYLE = re.compile(rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[, ']\d{{3}})+|\d+)\.?\d*|\.\d+){_EXPONENT}")
_COMMA_STYLE = re.compile(rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[. ']\d{{3}})+|\d+)(?:,\d+)?|,\d+){_EXPONENT}")
_GROUP_RUNS_ON = re.compile(r"[, ']\d{4}")
_LONGEST_NUMBER = 400


class Readings(NamedTuple):
    """The cell as a number with a decimal point, and with a decimal comma. `1,234` is both."""

    point: float | None
    comma: float | None


def tidy(cell: str) -> str:
    text = cell.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def readings(cell: str) -> Readings:
    text = tidy(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("\u2212", "-").replace("\u2013", "-")
    point = comma = None
    if len(text) < _LONGEST_NUMBER:
        if _POINT_STYLE.fullmatch(text) and not _GROUP_RUNS_ON.search(text):
            point = float(re.sub("[, ']", "", text))
        if _COMMA_STYLE.fullmatch(text):
            comma = float(re.sub("[. ']", "", text).replace(",", "."))
    return Readings(point, comma)


def is_number(cell: str) -> bool:
    try:
        return not math.isnan(float(cell))
    except ValueError:
        return readings(cell) != (None, None)


def is_word(cell: str) -> bool:
    return tidy(cell).casefold() not in MISSING_NUMBER and not is_number(cell)
