"""Rows that are pictures: the current sample, each neuron's weights, and the rows that are misclassified."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.notation import listing, number, shortened
from perceptron_tui.plotting import pictures
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.grid import Grid, Rect, Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.picture_layout import LEAST_TILE_WIDTH, WORDS_WIDTH, lay_out

_DIGITS = 3
_WIDTH_FOR_NUMBERS = 12
# Where every class moves at every step, only those that move by this share of the most are pointed out.
_NOTABLE_SHARE = 0.2


class ImageFrame(NamedTuple):
    learner: Learner
    """Whose weights are drawn."""
    step: AnyStep | None
    tells_result: bool
    """A question about the step must not show its answer."""
    judged: Predictor | None
    """Whose mistakes are shown."""


def draw_images(grid: Grid, frame: ImageFrame) -> Caption:
    setup = frame.learner.setup
    pixels = setup.dataset.about.picture_size
    if (layout := lay_out(grid.width, grid.height, pixels, setup.neurons)) is None:
        grid.centre(grid.height // 2, "Too little room: press z", Ink.MUTED)
        return Caption("images", [])
    weights = np.array([line.weights for line in frame.learner.lines])
    reach = pictures.reach_of(weights)
    for index, (place, own) in enumerate(zip(layout.weights, weights, strict=True)):
        pictures.draw_weights(grid.part(*place), own, pixels, reach)
        _label_weights(_row_above(grid, place), frame, index)
    _draw_current(grid, layout.sample, frame)
    if frame.judged is not None and layout.mistakes:
        _draw_mistakes(grid, layout.mistakes, frame.judged)
    legend = [pictures.weight_legend(grid.look, reach)]
    if setup.scheme is None:
        negative, positive = (shortened(name, 14) for name in setup.dataset.about.class_names)
        legend.append([(f"- for {negative}", Ink.NEGATIVE), (f"  + for {positive}", Ink.POSITIVE)])
    elif frame.step and frame.tells_result and layout.weights[0].width >= _WIDTH_FOR_NUMBERS:
        legend.append([("★", Ink.BEST), (" top score", Ink.MUTED)])
    notes = ["scaled"] * (setup.settings.scale != "none") + ["shrunk"] * (layout.zoom < 1)
    return Caption(", ".join(["weights as pictures", *notes]), legend)


def _row_above(grid: Grid, place: Rect) -> Grid:
    return grid.part(place.x, place.y - 1, max(place.width, LEAST_TILE_WIDTH), 1)


def _notable_factors(step: AnyStep) -> dict[int, float]:
    factors = step.factors.tolist() if isinstance(step, ClassStep) else [step.factor]
    least = _NOTABLE_SHARE * max(map(abs, factors))
    return {index: factor for index, factor in enumerate(factors) if factor and abs(factor) >= least}


def _label_weights(label: Grid, frame: ImageFrame, index: int) -> None:
    """The class, and then what this step added to it; or else its score, if there is room."""
    setup, step = frame.learner.setup, frame.step if frame.tells_result else None
    news: Span = "", Ink.MUTED
    if step is not None and (factor := _notable_factors(step).get(index)):
        size = f"{number(abs(factor), 2)}·" if label.width >= _WIDTH_FOR_NUMBERS else ""
        news = f" {'+' if factor > 0 else '-'}{size}x ", Ink.WRONG_POSITIVE if factor > 0 else Ink.WRONG_NEGATIVE
    elif isinstance(step, ClassStep) and label.width >= _WIDTH_FOR_NUMBERS:
        news = number(step.scores[index], _DIGITS), Ink.BEST if index == step.y else Ink.MUTED
    name = setup.dataset.about.class_names[index] if setup.scheme else "w"
    has_star = isinstance(step, ClassStep) and index == step.y and label.width >= _WIDTH_FOR_NUMBERS
    end = label.text(0, 0, name, Ink.STRONG, max(label.width - label.measure(news[0]) - 1 - 2 * has_star, 1))
    if has_star:
        end = label.text(end + 1, 0, "★", Ink.BEST)
    label.text(end + 1, 0, *news)


def _draw_current(grid: Grid, place: Rect, frame: ImageFrame) -> None:
    step, dataset = frame.step, frame.learner.setup.dataset
    if not len(dataset.train):
        return
    words = grid.part(place.x + place.width + 1, place.y, WORDS_WIDTH - 1, max(place.height, 3))
    index = 0 if step is None else step.index
    pictures.draw_sample(grid.part(*place), dataset.X[index], dataset.about.picture_size)
    heading = "a sample" if step is None else "this sample"
    grid.text(place.x, place.y - 1, f"{heading}, x: row {dataset.train.numbers[index]}", Ink.STRONG)
    lines: list[Span] = [(f"is {dataset.about.class_names[dataset.train.classes[index]]}", Ink.TEXT)]
    if step is not None and frame.tells_result:
        lines += _result(step, dataset.about.class_names)
    for row, line in enumerate(lines):
        words.text(0, row, *line)


def _result(step: AnyStep, names: Sequence[str]) -> list[Span]:
    taken_for = names[step.y if isinstance(step, ClassStep) else step.y > 0]
    lines: list[Span] = [(f"✗ taken for {taken_for}", Ink.ALERT) if step.is_mistake else ("✓ right", Ink.TEXT)]
    factors, owners = _notable_factors(step), names if isinstance(step, ClassStep) else ["w"]
    for deed, sign, ink in (("added to", 1, Ink.POSITIVE), ("taken from", -1, Ink.NEGATIVE)):
        if moved := [owners[index] for index, factor in factors.items() if factor * sign > 0]:
            lines.append((f"{deed} {listing(moved, most=2)}", ink))
    return lines


def _draw_mistakes(grid: Grid, places: Sequence[Rect], model: Predictor) -> None:
    """The test rows come first, since they say more."""
    dataset, first = model.setup.dataset, places[0]
    names = dataset.about.class_names
    train, test = model.train, model.test
    counts = f"{test.wrong:,} test, {train.wrong:,} training" if test.rows else f"{train.wrong:,} of {train.rows:,}"
    room = places[-1].x + max(places[-1].width, LEAST_TILE_WIDTH) - first.x
    shorter = [f"{test.wrong:,} test wrong"] if test.wrong else [f"{train.wrong:,} wrong"]
    # A number that was cut short would mislead.
    heading = next((each for each in (f"wrong: {counts}", *shorter) if len(each) <= room), "")
    grid.text(first.x, first.y - 1, heading or ("test:" if test.wrong else "wrong:"), Ink.STRONG)
    wrong = [
        (rows.X[index], rows.classes[index], predicted[index])
        for rows, predicted in ((dataset.test, model.test_classes), (dataset.train, model.train_classes))
        for index in np.flatnonzero(predicted != rows.classes)[: len(places)]
    ]
    for place, (x, own, taken_for) in zip(places, wrong, strict=False):
        pictures.draw_sample(grid.part(*place), x, dataset.about.picture_size)
        room = max(place.width, LEAST_TILE_WIDTH)
        caption = " as ".join(shortened(names[each], (room - 4) // 2) for each in (own, taken_for))
        grid.text(place.x, place.y + place.height, caption, Ink.ALERT, room)
