"""The tables behind one source of data. Each is read once, however often it is chosen from."""

import os
from collections.abc import Callable

from perceptron_tui.data.document import Document, read_document
from perceptron_tui.data.labels_file import with_labels
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.reader import table_of
from perceptron_tui.data.table import Table
from perceptron_tui.errors import InputError

_Path = str | os.PathLike[str]


class OpenedTables:
    def __init__(self, own: Table | Document | None = None) -> None:
        """A workbook is kept whole, since another of its sheets may be asked for."""
        if isinstance(own, Document) and own.workbook is None:
            own = table_of(own)
        self._own = own
        self._tables: dict[object, Table] = {}

    @property
    def has_own(self) -> bool:
        return self._own is not None

    @property
    def sheets(self) -> list[str]:
        workbook = self._own.workbook if isinstance(self._own, Document) else None
        return list(workbook.sheets) if workbook else []

    def training(self, options: DataOptions) -> Table | None:
        own = self._own
        if own is None:
            return None
        if isinstance(own, Table):
            return self._labelled(own, options.labels)
        workbook, set_aside = own.workbook, None
        if workbook and options.test is None and options.test_sheet is not None:
            set_aside = workbook.find(str(options.test_sheet), "--test-sheet")
        sheet = _text(options.sheet)
        table = self._once(("own", sheet, set_aside), lambda: table_of(own, sheet, but_not=set_aside))
        if table.sheet == set_aside:
            raise InputError(f"--sheet and --test-sheet both name the same sheet of {own.name}. Give each its own.")
        return self._labelled(table, options.labels)

    def test(self, options: DataOptions) -> Table | None:
        path, sheet = options.test, _text(options.test_sheet)
        if path is None and sheet is None:
            if options.test_labels is not None:
                raise InputError("--test-labels needs the table that they belong to: add --test FILE.")
            return None

        def read() -> Table:
            document = self._own if path is None else read_document(path)
            if not isinstance(document, Document):
                raise InputError("--test-sheet needs a workbook: give one as DATA, or add --test FILE.")
            return table_of(document, sheet, "--test-sheet")

        return self._labelled(self._once(("test", path, sheet), read), options.test_labels)

    def _labelled(self, table: Table, path: _Path | None) -> Table:
        return table if path is None else self._once((table, path), lambda: with_labels(table, path))

    def _once(self, key: object, read: Callable[[], Table]) -> Table:
        if key not in self._tables:
            self._tables[key] = read()
        return self._tables[key]


def _text(sheet: str | int | None) -> str | None:
    return None if sheet is None else str(sheet)
