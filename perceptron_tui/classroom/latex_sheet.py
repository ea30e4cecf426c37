"""A student's sheet in LaTeX, with room to write in. It needs only packages that every installation has."""

import re

from perceptron_tui.classroom.sheet import Sheet
from perceptron_tui.classroom.table import Cells
from perceptron_tui.files.escaping import for_latex

_MOST_COLUMNS_UPRIGHT = 13
_ROWS_IN_A_BLOCK = 16
_SYMBOLS = str.maketrans({
    "η": r"\eta ", "θ": r"\theta ", "τ": r"\tau ", "Σ": r"\sum ", "·": r"\cdot ", "←": r"\leftarrow ",
    "≤": r"\le ", "‖": r"\|", "√": r"\surd ", "²": "^2",
})  # fmt: skip
_OPENING = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=18mm%s]{geometry}
\usepackage{graphicx}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\parskip}{9pt}
\newcommand{\blank}{\rule[-2.2mm]{0pt}{7mm}\makebox[11mm]{}}
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\begin{document}"""


def latex(sheet: Sheet) -> str:
    headings, *rows = sheet.table
    blocks = [rows[first : first + _ROWS_IN_A_BLOCK] for first in range(0, len(rows), _ROWS_IN_A_BLOCK)]
    steps = "\n".join(f"\\item {_prose(step)}" for step in sheet.steps)
    parts = [
        _OPENING % (",landscape" if len(headings) > _MOST_COLUMNS_UPRIGHT else ""),
        f"\\section*{{{for_latex(sheet.title)}}}",
        for_latex(sheet.opening),
        _fitted(f"{_tabular(sheet.data)}\n\\qquad The starting weights:\\quad\n{_tabular(sheet.start)}"),
        f"{_prose(sheet.order)}\n\\begin{{enumerate}}\n{steps}\n\\end{{enumerate}}",
        _prose(sheet.task),
        *(_fitted(_tabular([headings, *block])) for block in blocks),
        "\\end{document}\n",
    ]
    return "\n\n".join(parts)


def _fitted(content: str) -> str:
    return f"\\fitted{{{content}}}"


def _tabular(cells: Cells) -> str:
    headings, *rows = cells
    lines = [" & ".join(map(_heading, headings)), *(" & ".join(map(_cell, row)) for row in rows)]
    body = "".join(f"{line} \\\\ \\hline\n" for line in lines)
    return f"\\begin{{tabular}}{{|{'c|' * len(headings)}}}\n\\hline\n{body}\\end{{tabular}}"


def _heading(heading: str) -> str:
    """A class's name goes under its symbol."""
    symbol, _, owner = heading.replace("theta", "θ", heading.startswith("theta")).partition("_")
    is_symbol = len(symbol.rstrip("0123456789")) == 1
    top = _formula(symbol) if is_symbol else for_latex(symbol)
    return f"\\shortstack{{\\strut {top}\\\\{{}}{for_latex(owner)}}}" if owner else top


def _cell(text: str) -> str:
    if re.fullmatch(r"-[\d.]+", text):
        return f"${text}$"
    return for_latex(text) if text else "\\blank"


def _prose(text: str) -> str:
    """Every second piece is a formula."""
    return "".join(_formula(piece) if place % 2 else for_latex(piece) for place, piece in enumerate(text.split("`")))


def _formula(text: str) -> str:
    text = re.sub(r"[a-z]{2,}( [a-z]{2,})*", r"\\textrm{\g<0>}", text)
    text = re.sub(r"([wx])(\d+)", r"\1_{\2}", text)
    return f"${text.translate(_SYMBOLS)}$"
