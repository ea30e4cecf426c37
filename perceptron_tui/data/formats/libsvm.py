"""Sparse rows of the form `label index:value …`."""

import re
from itertools import chain

import numpy as np

from perceptron_tui.data.delimited import pieces
from perceptron_tui.data.limits import check_shape, check_values
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats, Ints
from perceptron_tui.notation import quoted

ROW = re.compile(r"^[-+]?[\d.]+([eE][-+]?\d+)?([ \t]+qid:\S+)?([ \t]+\d+:[-+.\deE]+)+[ \t]*(#.*)?$", re.MULTILINE)


def read_libsvm(name: str, text: str) -> Table:
    parts: list[tuple[Ints, Ints, Floats, Floats]] = []
    first = 1
    for piece in pieces(text):
        lines = re.sub(r"#.*|\bqid:\S+", "", piece).split("\n")
        numbered = [(number, line) for number, line in enumerate(lines, first) if line.strip()]
        first += len(lines)
        try:
            parts.append(_libsvm_rows(numbered))
        except ValueError:
            number, line = next(row for row in numbered if not _is_libsvm_row(row))
            raise InputError(f"{name}, line {number}: {quoted(line)} is not `label index:value …`.") from None
    numbers, lengths, labels, pairs = (np.concatenate(each) for each in zip(*parts, strict=True))
    least, greatest = int(pairs[:, 0].min(initial=1)), int(pairs[:, 0].max(initial=1))
    width = greatest - least + 1
    check_shape(name, len(labels), width)
    check_values(name, len(labels) * width)
    matrix = np.zeros((len(labels), width + 1))
    matrix[np.repeat(np.arange(len(labels)), lengths), pairs[:, 0].astype(np.int64) - least] = pairs[:, 1]
    matrix[:, -1] = labels
    names = [*(f"x{index}" for index in range(least, greatest + 1)), "label"]
    return Table.of_numbers(name, names, matrix, has_header=True, lines=numbers)


def _libsvm_rows(numbered: list[tuple[int, str]]) -> tuple[Ints, Ints, Floats, Floats]:
    """Line numbers, how many pairs each line has, the labels, and the pairs of index and value."""
    rows = [line.replace(":", " ").split() for _, line in numbered]
    lengths = np.array([line.count(":") for _, line in numbered], dtype=np.int64)
    if not np.array_equal(2 * lengths + 1, list(map(len, rows))):
        raise ValueError("a value without an index")
    labels = np.array([row.pop(0) for row in rows], dtype=np.float64)
    pairs = np.array(list(chain.from_iterable(rows)), dtype=np.float64).reshape(-1, 2)
    if not np.all((pairs[:, 0] >= 0) & (pairs[:, 0] < 1e15) & (pairs[:, 0] == pairs[:, 0].round())):
        raise ValueError("an index that is not a whole number")
    return np.array([number for number, _ in numbered], dtype=np.int64), lengths, labels, pairs


def _is_libsvm_row(row: tuple[int, str]) -> bool:
    try:
        _libsvm_rows([row])
    except ValueError:
        return False
    return True
