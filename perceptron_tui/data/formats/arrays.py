"""numpy's .npy files. One that holds Python objects is a pickle, which could run code, and is never loaded."""

import io
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.data.delimited import read_delimited
from perceptron_tui.data.layout import Layout
from perceptron_tui.data.limits import check_shape, check_values
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.notation import delimited_text, plain

MAGIC = b"\x93NUMPY"
_MOST_VALUES_TO_RESPELL = 1_000_000


def read_npy(name: str, content: bytes) -> Table:
    """The first axis counts the rows, so a stack of images gives one row for each."""
    try:
        array = np.load(io.BytesIO(content), allow_pickle=False)
    except (ValueError, EOFError, SyntaxError, TokenError, TypeError, MemoryError, OverflowError) as why:
        if "allow_pickle" in str(why):
            raise InputError(
                f"{name} holds Python objects, which could run code if they were loaded. Save it again from "
                "array.astype(float), or astype(str) if it has words."
            ) from None
        raise InputError(f"{name} is not a readable .npy file ({plain(str(why))}).") from None
    if not array.ndim or not array.size:
        raise InputError(f"{name} has no rows of data.")
    rows = array.reshape(len(array), -1)
    check_shape(name, len(rows), len(rows.dtype.names or rows[0]))
    check_values(name, rows.size)
    if rows.dtype.kind in "biuf":
        names = [f"column {place + 1}" for place in range(rows.shape[1])]
        return Table.of_numbers(name, names, _as_written(rows), has_header=False)
    if rows.dtype.names and array.ndim == 1:
        return _from_records(name, array.tolist(), list(rows.dtype.names))
    if rows.dtype.kind in "SU":
        return _from_records(name, rows.tolist(), None)
    raise InputError(f"{name} holds values of type {rows.dtype}. Save an array of real numbers or of strings.")


def _as_written(rows: NDArray[Any]) -> Floats:
    """A float32 of 5.1 is 5.0999999 as a float64, unless it goes by way of its text."""
    if rows.dtype.kind == "f" and rows.itemsize < 8 and rows.size <= _MOST_VALUES_TO_RESPELL:
        distinct, places = np.unique(rows, return_inverse=True)
        return distinct.astype(str).astype(np.float64)[places].reshape(rows.shape)
    return rows.astype(np.float64, copy=False)


def _from_records(name: str, records: list[Any], names: list[str] | None) -> Table:
    text = delimited_text(
        [cell.decode(errors="replace") if isinstance(cell, bytes) else cell for cell in record] for record in records
    )
    return read_delimited(name, text, Layout(",", len(records[0]), names))
