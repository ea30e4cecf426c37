"""The log's columns with a neuron for each class. Classes go by their marks."""

from collections.abc import Sequence
from functools import partial

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import ClassStep
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.plotting.symbols import symbols_for
from perceptron_tui.tui.panes.log_table import MOST_WEIGHTS, Column, column_of, input_columns, mark, step_column

_MOST_MOVES_NAMED = 3


def class_columns(experiment: Experiment, numbers: range, shift: int, shows_working: bool) -> list[Column]:
    """The weights are too many to come first. Shifting to the right brings them in, in the place of the rest."""
    run = experiment.run
    steps = [step if isinstance(step, ClassStep) else None for step in map(experiment.timeline.step, numbers)]
    marks = [symbol.mark for symbol in symbols_for(run.dataset.about.class_names)]
    column = partial(column_of, steps)

    def score(each: int, step: ClassStep) -> float:
        return float(step.scores[each])

    working = [column(f"s{marks[each]}", partial(score, each), 3) for each in range(run.neurons)]
    working.append(column("lead", lambda step: step.lead, 2))
    working += [column("y", lambda step: marks[step.y], 1), column("", mark, 0)]
    working.append(column("moved", partial(_moved, marks), 1))
    if run.settings.decay != "none":
        working.append(column("η", lambda step: step.rate, 4))
    return [
        step_column(numbers),
        column("row", lambda step: str(step.row), 4),
        *input_columns(steps, run.width),
        column("d", lambda step: marks[step.target], 1),
        *(working if shows_working else []),
        *_weights(experiment, steps, marks, shift),
    ]


def _moved(marks: Sequence[str], step: ClassStep) -> str:
    moves = [f"{'+' if step.factors[each] > 0 else '-'}{marks[each]}" for each in step.updated_classes]
    return " ".join(moves if len(moves) <= _MOST_MOVES_NAMED else [moves[0], "…"])


def _weights(
    experiment: Experiment, steps: Sequence[ClassStep | None], marks: Sequence[str], shift: int
) -> list[Column]:
    run = experiment.run
    symbols = run.settings.weight_names(run.width)
    count = len(symbols) * run.neurons
    if not shift and count > MOST_WEIGHTS:
        return []
    places = [divmod(place, len(symbols)) for place in range(count)[min(max(shift, 1), count) - 1 :][:MOST_WEIGHTS]]
    layers = [step.after if step else run.learner(run.start) for step in steps]
    lines = [layer.lines for layer in layers if isinstance(layer, Layer)]
    written = {each: [own[each].written for own in lines] for each in {each for each, _ in places}}
    return [
        Column(f"{symbols[i]}_{marks[each]}", [row[i] for row in written[each]], 0 if shift else 5)
        for each, i in places
    ]
