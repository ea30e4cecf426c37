"""Mends what can stand at the top of a text table and would mislead the search for its layout.

Every line keeps its number, so that messages still point at the right one.
"""

import re

from perceptron_tui.data.delimited import pieces

_TOP_LINES = 12
_TOP_CHARACTERS = 1 << 16
_MOST_LINES_IN_A_HEADING = 50
_COUNTS = re.compile(r"\s*(\d{1,9}(?:[ \t,;]+\d{1,9}){0,3})[ \t,;]*\n\s*(.*)")
_BETWEEN_VALUES = re.compile(r"[\s,;]+")
_OPEN_CELL = re.compile(r'(?:^|[,;\t|])"[^"]*$')


def with_whole_headings(text: str) -> str:
    """Joins the lines of a row near the top whose quoted cells hold line breaks."""
    lines = text[:_TOP_CHARACTERS].split("\n")[:-1]
    for first, line in enumerate(lines[:_TOP_LINES]):
        if not (line.count('"') % 2 and _OPEN_CELL.search(line)):
            continue
        for last in range(first + 1, min(first + _MOST_LINES_IN_A_HEADING, len(lines))):
            joined = " ".join(lines[first : last + 1])
            if not joined.count('"') % 2:
                top = "\n".join([*lines[:first], joined]) + "\n" * (last - first)
                return top + text[len("\n".join(lines[: last + 1])) :]
    return text


def without_counts(text: str) -> tuple[str, tuple[str, ...]]:
    """Blanks a first line such as `150 4`, which is unlike the rows and says how many there are; and a note on it."""
    if not (found := _COUNTS.match(text)):
        return text, ()
    counts, next_row = _BETWEEN_VALUES.split(found[1]), _BETWEEN_VALUES.split(found[2].strip(" \t,;"))
    # Decimal commas would make a row of a semicolon table look longer than it is.
    if len(counts) == len(next_row) or len(found[1].split(";")) == len(found[2].split(";")) > 1:
        return text, ()
    rows = sum(bool(line.strip()) for piece in pieces(text, found.start(2)) for line in piece.split("\n"))
    if rows < 2 or str(rows) not in counts:
        return text, ()
    return text[: found.start(1)] + text[found.end(1) :], ("Passed over the first line, which counts the rows.",)
