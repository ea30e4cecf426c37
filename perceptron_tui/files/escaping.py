"""Keeping the user's text as text in other programs' formats."""

import re

from perceptron_tui.data.cells import is_number
from perceptron_tui.notation import plain

_LATEX = {
    **{c: f"\\{c}" for c in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
    "]": "{]}",
    "²": r"\textsuperscript{2}",
    "·": r"$\cdot$",
    "…": r"\ldots{}",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
}
# The accented letters that every LaTeX engine sets without a further package.
_LATEX_LETTERS = frozenset(
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    "ĀāĂăĆćČčĎďĒēĖėĚěĞğĢģĪīİıĶķĹĺĻļĽľŁłŃńŅņŇňŌōŐőŒœŔŕŘřŚśŞşŠšŢţŤťŪūŮůŰűŴŵŶŷŸŹźŻżŽžȘșȚț"
)


def for_spreadsheet(text: str) -> str:
    """An apostrophe stops a cell from being run as a formula. Numbers stay numbers."""
    text = plain(text)
    start = text.lstrip()
    return f"'{text}" if len(start) > 1 and start[0] in "=+-@" and not is_number(text) else text


def for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#&~$!]", r"\\\g<0>", plain(text))


def for_latex(text: str) -> str:
    """Characters that pdfLaTeX would stop at are written as their code points."""
    return "".join(
        _LATEX.get(c) or (c if c.isascii() or c in _LATEX_LETTERS else f"{{[}}U+{ord(c):04X}{{]}}") for c in plain(text)
    )
