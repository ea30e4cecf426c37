"""A table again, with a column of predictions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.choosing.rows import costs
from perceptron_tui.data.matching import feature_cells, feature_columns
from perceptron_tui.data.table import Column, Table
from perceptron_tui.files.escaping import for_spreadsheet
from perceptron_tui.files.exports import csv_text
from perceptron_tui.learning.about import About
from perceptron_tui.learning.arrays import Ints
from perceptron_tui.learning.features import Cells, encode
from perceptron_tui.learning.models.classifier import Classifier, ClassifierSet
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.notation import counted

# A row made only of these characters has nothing to escape, which spares most rows a look at each cell.
_HARMLESS_ROW = re.compile(r"(?:,(?:[-+]?[\d.]+(?:e[-+]?\d+)?|\w[\w .-]*)?)*")
_NO_ANSWER = -1


class Predictions(NamedTuple):
    text: Iterator[str]
    notes: list[str]
    """Why some rows have none."""


def predict_table(model: Classifier | ClassifierSet | Predictor, about: About, table: Table) -> Predictions:
    features = feature_columns(table, about)
    gathered = feature_cells(table, features, about, np.ones(len(table), np.bool_))
    complete = np.flatnonzero(gathered.is_complete)
    encoded = encode(Cells(gathered.cells.values[complete], gathered.cells.words), about.described)
    places = np.full(len(table), _NO_ANSWER)
    places[complete] = np.where(encoded.is_known, model.classify(encoded.X), _NO_ANSWER)

    notes = []
    if incomplete := len(table) - len(complete):
        notes.append(f"No prediction for {counted(incomplete, 'row')} with a missing value in {costs(gathered.gaps)}.")
    if unknown := int(np.count_nonzero(~encoded.is_known)):
        notes.append(f"No prediction for {counted(unknown, 'row')} with {encoded.strangers_listed}.")
    return Predictions(_text(table, about, features, places), notes)


def _text(table: Table, about: About, features: Sequence[Column], places: Ints) -> Iterator[str]:
    answers = [*map(for_spreadsheet, about.class_names), ""]
    known = {} if table.has_header else dict(zip(features, about.features, strict=True))
    taken = set(known.values())
    headings = [known.get(c) or ("" if c.is_row_names or c.name in taken else c.name) for c in table.columns]

    def rows() -> Iterator[list[str]]:
        yield [*map(for_spreadsheet, headings), "prediction"]
        remaining = iter(places.tolist())
        for record in table.records():
            cells, place = (record, next(remaining)) if record else ([""] * len(headings), _NO_ANSWER)
            is_harmless = _HARMLESS_ROW.fullmatch("," + ",".join(cells))
            yield [*(cells if is_harmless else map(for_spreadsheet, cells)), answers[place]]

    return csv_text(rows())
