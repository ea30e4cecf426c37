"""Weka's ARFF: declared attributes, then rows that may be quoted, commented or sparse.

SciPy's and liac-arff's parsers both refuse valid files, and are far slower than numpy.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from perceptron_tui.data.delimited import read_delimited
from perceptron_tui.data.layout import Layout
from perceptron_tui.data.limits import check_shape, check_values
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.notation import delimited_text, quoted

START = re.compile(r"^[ \t]*@(relation|attribute)\s", re.IGNORECASE | re.MULTILINE)
_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{[^}}]*\}}|\w*)", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[ \t]*@data\b", re.IGNORECASE | re.MULTILINE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}},]|[^\s,%{{}}]+")
_WHOLE_LINE_COMMENT = re.compile(r"%(?<=\n%).*")


class _Attribute(NamedTuple):
    name: str
    values: Sequence[str] | None
    """Those of a nominal attribute."""


def read_arff(name: str, text: str) -> Table:
    if not (start := _DATA.search(text)):
        raise InputError(f"{name} is an ARFF file without an @data line.")
    header = text[: start.end()]
    attributes = [
        _Attribute(_unquoted(title), _cells(_tokens(kind[1:-1])) if kind.startswith("{") else None)
        for title, kind in _ATTRIBUTE.findall(header)
    ]
    if not attributes:
        raise InputError(f"{name} is an ARFF file without @attribute lines.")
    check_shape(name, 0, len(attributes))
    lines_above = header.count("\n") + 1
    body = _WHOLE_LINE_COMMENT.sub("", "\n" + text[start.end() :].partition("\n")[2])[1:]
    if any(mark in body for mark in "'\"%{ \t"):
        body = _as_plain_rows(name, body, attributes, lines_above)
    layout = Layout(",", len(attributes), [each.name for each in attributes], lines_above)
    table = read_delimited(name, "\n" * lines_above + body, layout)
    pairs = zip(table.columns, attributes, strict=True)
    return replace(table, columns=[replace(column, is_nominal=each.values is not None) for column, each in pairs])


def _as_plain_rows(name: str, body: str, attributes: Sequence[_Attribute], lines_above: int) -> str:
    lines = body.split("\n")
    check_values(name, len(lines) * len(attributes))
    return delimited_text(_rows(name, lines, attributes, lines_above))


def _rows(name: str, lines: Sequence[str], attributes: Sequence[_Attribute], lines_above: int) -> Iterator[list[str]]:
    for number, line in enumerate(lines, lines_above + 1):
        tokens = _tokens(line)
        if tokens[:1] != ["{"]:
            # Braces after a row hold its weight, which a perceptron has no use for.
            yield _cells(tokens[: tokens.index("{")] if "{" in tokens else tokens)
            continue
        try:
            yield _dense(tokens, attributes)
        except ValueError, IndexError:
            raise InputError(f"{name}, line {number}: {quoted(line)} is not `{{index value, …}}`.") from None


def _dense(tokens: Sequence[str], attributes: Sequence[_Attribute]) -> list[str]:
    """What a sparse row leaves out is 0, or a nominal attribute's first value."""
    row = [each.values[0] if each.values else "0" for each in attributes]
    pairs = [token for token in tokens[1 : tokens.index("}")] if token != ","]
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        row[int(index)] = _unquoted(value)
    return row


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _cells(tokens: Sequence[str]) -> list[str]:
    """Commas or spaces part the values. Nothing between two commas is a missing one."""
    cells = []
    for token, before in zip(tokens, [",", *tokens], strict=False):
        if token != ",":
            cells.append(_unquoted(token))
        elif before == ",":
            cells.append("?")
    return cells


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token
