"""The largest table that will be read."""

from perceptron_tui.errors import InputError
from perceptron_tui.learning.limits import MAX_FEATURES, MAX_ROWS

MAX_BYTES = 256 * 2**20
MAX_VALUES = MAX_BYTES // 2
# A table at the feature limit still has room for a label, ids and remarks.
_OTHER_COLUMNS = 20


def check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} is larger than 256 MB, which is the limit. Use a sample of its rows.")


def check_shape(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{name} has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of them.")
    if columns > MAX_FEATURES + _OTHER_COLUMNS:
        raise InputError(f"{name} has {columns:,} columns; the limit is {MAX_FEATURES:,} features.")


def check_values(name: str, count: int) -> None:
    if count > MAX_VALUES:
        raise InputError(f"{name} would unpack to over {MAX_VALUES:,} values, which is the limit.")
