"""A table of any size as LaTeX that needs no package, and back again.

A tabular cannot break across pages, so the table is cut into blocks of rows, and each block into groups of columns
that repeat the first one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from perceptron_tui.files.escaping import for_latex

# What fits the article class at 10, 11 or 12 points, in footnote size. Widths are in digits.
_ROWS_ON_A_PAGE = 40
_PAGE_WIDTH = 76
_GAP_WIDTH = 1.5
_WIDTHS = {"-": 1.6, "+": 1.6, ".": 0.6, "m": 1.7, "w": 1.5, "E": 1.4}
_LETTER_WIDTH = 1.15

# Inside a document, LaTeX has already made \documentclass an error. That is how the file tells where it is.
_OPENING = r"""% Compile this file as it is, or \input it in your own document.
\expandafter\ifx\csname @notprerr\endcsname\documentclass
  \def\TraceBegin{}\def\TraceEnd{}
\else
  \def\TraceBegin{\documentclass{article}\begin{document}}\def\TraceEnd{\end{document}}
\fi
\TraceBegin
\begingroup\raggedright
"""
_CLOSING = "\\endgroup\n\\TraceEnd\n"
_MINUS = re.compile(r"-(?=\d)")
_TABULAR = re.compile(r"\\begin\{tabular\}(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\})*\}(.*?)\\end\{tabular\}", re.DOTALL)


def table_text(caption: str, headings: Sequence[str], body: Iterable[Sequence[str] | None]) -> Iterator[str]:
    yield f"{_OPENING}{for_latex(caption)}\n\n\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\n"
    block: list[Sequence[str]] = []
    is_empty = True
    for row in body:
        if row is not None:
            block.append(row)
        if len(block) == _ROWS_ON_A_PAGE:
            yield from _tabulars(headings, block)
            block, is_empty = [], False
        yield ""
    if block or is_empty:
        yield from _tabulars(headings, block)
    yield _CLOSING


def _tabulars(headings: Sequence[str], block: Sequence[Sequence[str]]) -> Iterator[str]:
    for group in _column_groups([headings, *block]):
        lines = [
            f"\\medskip\\noindent\n\\begin{{tabular}}{{{'r' * len(group)}}}\n\\hline",
            " & ".join(for_latex(headings[column]) for column in group) + " \\\\\n\\hline",
            *(_MINUS.sub("$-$", " & ".join(row[column] for column in group)) + " \\\\" for row in block),
            "\\hline\n\\end{tabular}\n\n",
        ]
        yield "\n".join(lines)


def _column_groups(rows: Sequence[Sequence[str]]) -> list[list[int]]:
    widths = [max(map(_width, set(column))) + _GAP_WIDTH for column in zip(*rows, strict=True)]
    groups, used = [[0]], widths[0]
    for column in range(1, len(widths)):
        if used + widths[column] > _PAGE_WIDTH:
            groups.append([0])
            used = widths[0]
        groups[-1].append(column)
        used += widths[column]
    return groups


def _width(cell: str) -> float:
    return sum(1 if character.isdigit() else _WIDTHS.get(character, _LETTER_WIDTH) for character in cell)


def table_rows(text: str) -> list[list[str]]:
    """The rows of all the tabulars in `text` as one table, with what `table_text` cut apart joined again."""
    blocks: list[list[list[str]]] = []
    for tabular in _TABULAR.findall(text):
        lines = re.sub(r"\\(hline|\w+rule)", "", tabular).split("\\\\")
        rows = [
            [re.sub(r"[$\\{}\n]", "", cell) for cell in re.split(r"(?<!\\)&", line)] for line in lines if line.strip()
        ]
        if blocks and [row[0] for row in rows] == [row[0] for row in blocks[-1]]:
            blocks[-1] = [left + right[1:] for left, right in zip(blocks[-1], rows, strict=True)]
        elif rows:
            blocks.append(rows)
    table = [[cell.strip() for cell in row] for block in blocks for row in block]
    return table[:1] + [row for row in table[1:] if row != table[0]]
