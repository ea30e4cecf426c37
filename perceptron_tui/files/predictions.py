"""A table again, with a column of predictions."""

import re
from collections.abc import Iterator

import numpy as np

from perceptron_tui.data.matching import feature_columns
from perceptron_tui.data.selection import feature_values
from perceptron_tui.data.table import Table
from perceptron_tui.files.escaping import for_spreadsheet
from perceptron_tui.files.exports import csv_text
from perceptron_tui.learning.classifier import Classifier
from perceptron_tui.learning.dataset import About

# A row made only of these characters has nothing to escape, which spares most rows a look at each cell.
_HARMLESS_ROW = re.compile(r"(?:,(?:[-+]?[\d.]+(?:e[-+]?\d+)?|\w[\w .-]*)?)*")


def prediction_text(classifier: Classifier, about: About, table: Table) -> Iterator[str]:
    features = feature_columns(table, about)
    X, is_complete = feature_values(table, features, np.ones(len(table), np.bool_))
    sides = np.full(len(table), 2)
    sides[is_complete] = classifier.is_positive(X[is_complete])
    answers = [*map(for_spreadsheet, about.class_names), ""]
    known = {} if table.has_header else dict(zip(features, about.features, strict=True))
    headings = ["" if column.is_row_names else known.get(column, column.name) for column in table.columns]

    def rows() -> Iterator[list[str]]:
        yield [*map(for_spreadsheet, headings), "prediction"]
        remaining = iter(sides.tolist())
        for record in table.records():
            cells, side = (record, next(remaining)) if record else ([""] * len(headings), 2)
            is_harmless = _HARMLESS_ROW.fullmatch("," + ",".join(cells))
            yield [*(cells if is_harmless else map(for_spreadsheet, cells)), answers[side]]

    return csv_text(rows())
