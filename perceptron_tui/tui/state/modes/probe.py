"""What a model makes of the input under the cursor."""

from collections.abc import Sequence

import numpy as np

from perceptron_tui.data.edits import row_at
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.notation import number, vector
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.symbols import class_titles
from perceptron_tui.teaching.arithmetic import describe_score
from perceptron_tui.teaching.class_arithmetic import MOST_CLASSES_IN_ROWS, list_scores, probe_sums
from perceptron_tui.tui.state.modes.mode import Working


def probe(model: Predictor, point: Sequence[float], chosen: int | None, digits: int, most: int) -> Working:
    """`chosen` is the row that is there, if one is."""
    setup, X = model.setup, np.array([point])
    titles = class_titles(setup.dataset.about)
    lines: list[Span]
    if setup.scheme is None:
        lines = [(describe_score(model, point, digits, most), Ink.STRONG)]
    elif setup.neurons <= MOST_CLASSES_IN_ROWS:
        sums = probe_sums(model, point, digits, most)
        lines = [(f"{title}: {text}", ink) for (title, ink), text in zip(titles, sums, strict=True)]
    else:
        lines = [(list_scores(setup, model.scores(X)[0], digits), Ink.STRONG)]
    title, ink = titles[model.classify(X)[0]]
    lines.append((f"predicted: {title}", ink))
    if chosen is not None:
        x, own, row = row_at(setup.dataset, chosen)
        here = f"row {number(row)} is here: {vector(x, digits, most)}, {titles[own][0]}"
        lines[-1:] = [(f"predicted: {title}; {here}", ink)] if setup.scheme else [lines[-1], (here, Ink.TEXT)]
    return f"Probe at x = {vector(point, digits, most)}", lines
