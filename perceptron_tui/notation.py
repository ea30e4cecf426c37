"""How numbers and names are written, on the screen and off it."""

import csv
import io
import math
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable, Sequence

lazy from rich.cells import cell_len

# Every non-ASCII character that the program prints, with its stand-in. A test keeps this complete.
ASCII = str.maketrans({
    "η": "eta", "θ": "theta", "γ": "gamma", "λ": "lambda", "Σ": "SUM", "½": "1/2 ", "²": "^2", "ᵀ": "'",
    "·": "*", "×": "x", "±": "+/-", "≥": ">=", "≤": "<=", "≈": "~", "‖": "|", "…": "...", "•": "|",
    "→": "->", "←": "<-", "↑": "^", "↓": "v", "↗": "/", "↖": "\\", "↘": "\\", "↙": "/", "▸": ">",
    "●": "O", "▲": "X", "○": "o", "△": "x", "◆": "#", "◇": "%", "✗": "x", "✓": "+", "★": "*", "◉": "@",
    "∙": ".", "█": "#", "▓": "%", "▒": "+", "░": ".", "▁": ".", "▂": ".", "▃": ":", "▄": ":", "▅": "|",
    "▆": "|", "▇": "#", "─": "-", "│": "|", "╭": "+", "╮": "+", "╰": "+", "╯": "+", "┤": "+", "├": "+",
    "┬": "+", "┼": "+", "└": "+", "━": "=", "┃": "|", "┏": "+", "┓": "+", "┗": "+", "┛": "+",
    "τ": "tau", "α": "alpha", "δ": "delta",
    "⏎": "/", "√": "sqrt", "▴": "^", "◕": "8", "◔": "&", "▀": "#", "┌": "+", "┐": "+", "┘": "+",
    "■": "H", "□": "h", "▼": "V", "▽": "v", "◀": "C", "◁": "c",
})  # fmt: skip

# Control characters, and the marks that reorder text on screen.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def to_ascii(text: str, errors: str = "replace") -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(ASCII))
    return "".join(c for c in letters if not unicodedata.combining(c)).encode("ascii", errors).decode()


def plain(text: str) -> str:
    """Spell out control characters, so that a name from a file cannot drive the terminal."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def code_point(character: str) -> str:
    return f"[U+{ord(character):04X}]"


def quoted(text: str, longest: int = 40) -> str:
    return f"'{plain(shortened(text, longest))}'"


def number(value: float, digits: int = 6) -> str:
    """Significant digits rather than places, so that only zero is ever written as 0."""
    if value == 0:
        return "0"
    if not math.isfinite(value):
        return "too large"
    if 10.0**digits - 0.5 <= abs(value) < 1e9:
        return f"{value:.0f}"
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def is_rounded(value: float, digits: int = 6) -> bool:
    return not math.isfinite(value) or not math.isclose(float(number(value, digits)), value, rel_tol=1e-12)


def vector(values: Iterable[float], digits: int = 6, most: int = 6) -> str:
    listed = list(values)
    shown = [number(value, digits) for value in listed[:most]] + ["…"] * (len(listed) > most)
    return shown[0] if len(listed) == 1 else f"({', '.join(shown)})"


def percent(share: float) -> str:
    """0% and 100% are kept for none and all."""
    tenths = round(100 * share, 1)
    if tenths == 100 and share < 1:
        return ">99.9%"
    return "<0.1%" if tenths == 0 and share > 0 else f"{tenths:g}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(names: Sequence[str], last: str = "and", most: int = 12) -> str:
    shown = [plain(name) for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def aligned(rows: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """Rows of cells as lines, with the first `left` columns flush left and the rest flush right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = ([(cell, " " * (width - cell_len(cell))) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return ["  ".join(c + pad if i < left else pad + c for i, (c, pad) in enumerate(row)).rstrip() for row in padded]


def name_key(name: str) -> str:
    """Names match whatever their letter case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def word_key(word: str) -> str:
    """Classes and categories match as names do, and also with or without a full stop at the end."""
    key = name_key(word)
    return key.removesuffix(".") or key


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def command_line(words: Iterable[str]) -> str:
    """Quoted for the system's usual shell."""
    return " ".join(map(_for_cmd, words)) if sys.platform == "win32" else shlex.join(words)


def _for_cmd(word: str) -> str:
    """cmd.exe knows only double quotes, and expands % even within them."""
    if re.fullmatch(r"[\w./:\\+-]+", word):
        return word
    # Backslashes before a quotation mark would escape it, unless they are doubled.
    parts = (re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""') for part in word.split("%"))
    return "^%".join(f'"{part}"' for part in parts)


def delimited_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()
