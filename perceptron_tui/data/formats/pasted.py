"""Rows as code writes them: a Python list, tuples, a printed numpy array, or a MATLAB matrix."""

import re
from contextlib import suppress

from perceptron_tui.data.formats.brackets import Group, parse
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import real
from perceptron_tui.notation import counted, delimited_text, listing, quoted

_CALL = r"(?:[A-Za-z_][\w.]*)?"
_START = re.compile(
    rf"(?:\s*(?:[#%].*|import .*|from .*)\n)*\s*(?:\w+\s*=\s*)?(?:{_CALL}[\[(]\s*(?:[#%].*\n\s*)*)+[-+.\d'\"\u2212TF]"
)
_END = re.compile(r"[\])]('|\.T)?[\s,;]*(?:[#%].*\s*|\w+ *= *[-+.\d]+[\s;]*)*\Z")
_SAMPLE_CHARACTERS = 2000
_LABEL_VARIABLES = {"y", "d", "t", "label", "labels", "target", "targets", "outputs", "classes", "y_train"}

Rows = list[list[str]]


def is_pasted(text: str) -> bool:
    return bool(_START.match(text[:_SAMPLE_CHARACTERS]) and _END.search(text[-_SAMPLE_CHARACTERS:]))


def pasted_rows(name: str, text: str) -> Rows:
    whole = parse(name, text)
    if len(whole.groups) > 1 and all(group.name for group in whole.groups):
        return _joined(name, whole.groups)
    return _rows(whole)


def typed_rows(text: str) -> Rows:
    """Without brackets: commas within a row and spaces between rows, or spaces within and semicolons between."""
    if "," not in text:
        return [line.split() for line in re.split("[;\n]", text) if line.strip()]
    rows = re.sub(r"[ \t]*,[ \t]*", ",", text).replace(";", " ").split()
    return [row.strip(",").split(",") for row in rows]


def as_csv(name: str, rows: Rows) -> str:
    """With fractions worked out. All rows must be as long as the first."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The rows of {name} must be of equal length, but row {number}, {quoted(','.join(row))}, has "
                f"{counted(len(row), 'value')} where the first has {len(rows[0])}."
            )
    return delimited_text(map(_worked_out, row) for row in rows)


def _worked_out(cell: str) -> str:
    if "/" in cell:
        with suppress(ValueError, OverflowError):
            return repr(real(cell))
    return cell


def _rows(group: Group) -> Rows:
    """Inner brackets are rows; without any, semicolons and line ends part them."""
    rows: Rows = [[]]
    if len(group.groups) == 1 and not group.has_cells:
        rows = _rows(group.groups[0])
    elif not group.has_cells:
        rows = [list(inner.cells()) for inner in group.groups]
    else:
        for item in group.items:
            if item is None:
                rows.append([])
            else:
                rows[-1].extend(item.cells() if isinstance(item, Group) else [item])
        rows = [row for row in rows if row]
    return _transposed(rows) if group.is_transposed else rows


def _transposed(rows: Rows) -> Rows:
    """Uneven rows are left as they are, to be reported."""
    return [list(column) for column in zip(*rows, strict=True)] if len(set(map(len, rows))) == 1 else rows


def _joined(name: str, variables: list[Group]) -> Rows:
    """Inputs and labels that were assigned apart: `X` and `y`, or `x1`, `x2` and `y`."""
    named = [each for each in variables if each.name.lower() in _LABEL_VARIABLES]
    label = (named or variables)[-1]
    labels = list(label.cells())
    others = [each for each in variables if each is not label]
    matrices = [rows for rows in map(_rows, others) if len(rows) > 1 and len(rows[0]) > 1]
    if len(matrices) == 1:
        (rows,) = matrices
        if len(rows) != len(labels):
            rows = _transposed(rows)  # MATLAB's networks keep a sample in each column
    else:
        rows = [] if matrices else _transposed([list(each.cells()) for each in others])
    if len(rows) != len(labels):
        raise InputError(
            f"{name} has the arrays {listing([each.name for each in variables])}, which do not give one label for "
            "each sample. Write one array of rows with the label last, or X and then y."
        )
    return [[*row, cell] for row, cell in zip(rows, labels, strict=True)]
