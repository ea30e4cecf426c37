"""Editing points, and probing the model with a cursor."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron_tui.data import edits
from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.plotting.data_scene import Overlay
from perceptron_tui.plotting.geometry import Axis, round_step
from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK
from perceptron_tui.plotting.symbols import class_titles
from perceptron_tui.tui.state.modes.mode import Mode, Sheet, Working
from perceptron_tui.tui.state.modes.probe import probe
from perceptron_tui.tui.state.modes.typed_point import read_point, wanted_values
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.session import Session

# Until an arrow or the mouse tells the plot's true size.
_USUAL_CELLS = 40, 20


class Spot(NamedTuple):
    """A cell of the plot under the mouse."""

    sheet: Sheet
    column: int
    row: int
    point: int | None
    """The row of data that is drawn there."""


class Editing(Mode):
    takes_arrows = True

    def __init__(self, session: Session) -> None:
        self.session = session
        self.cursor: tuple[float, ...] = ()
        self._chosen: int | None = None
        """The row under the cursor, counting training rows and then test rows."""
        self._carried: int | None = None
        self._pressed: Spot | None = None
        self._brush = 0
        """Of several classes, the one that P and a click add."""
        self._dataset: Dataset = session.experiment.dataset
        self._sheet = self._usual_sheet()

    def _usual_sheet(self) -> Sheet:
        projection = self.session.view.projection(self.session.experiment.run)
        return Sheet(projection.x, projection.y, *_USUAL_CELLS)

    def begin(self) -> None:
        self.session.view.choose("data")
        self._start_cursor()

    def follow(self) -> None:
        if self.session.experiment.dataset is self._dataset:
            return
        self._dataset, self._carried, self._pressed = self.session.experiment.dataset, None, None
        self._brush %= len(self._dataset.about.classes)
        if len(self.cursor) != len(self._dataset.inputs):
            self._sheet = self._usual_sheet()
            self._start_cursor()
        elif not self._is_on_chosen():
            self._put(self.cursor)

    def _is_on_chosen(self) -> bool:
        if self._chosen is None or self._chosen >= self._count:
            return False
        return tuple(edits.row_at(self._dataset, self._chosen)[0]) == self.cursor

    def _start_cursor(self) -> None:
        if self.is_spatial:
            self._put(self._snapped([axis.at(0.5) for axis, _ in self._axes()]))
        elif self._count:
            self._choose(0)
        else:
            self._put((0.0,) * len(self._dataset.inputs))

    @property
    def _count(self) -> int:
        return len(self._dataset.train) + len(self._dataset.test)

    @property
    def is_spatial(self) -> bool:
        """Whether a place on the plot is a whole input."""
        return len(self._dataset.inputs) <= 2

    def _axes(self) -> list[tuple[Axis, float]]:
        """Each axis with its step: the smallest round number that moves the cursor by a cell."""
        axes = ((self._sheet.x, self._sheet.width), (self._sheet.y, self._sheet.height))
        stepped = [(axis, 1 if axis.categories else round_step(axis.span / cells)) for axis, cells in axes]
        return stepped[: len(self._dataset.inputs)]

    def _snapped(self, place: Sequence[float]) -> tuple[float, ...]:
        snapped = []
        for value, (axis, step) in zip(place, self._axes(), strict=True):
            low, high = (0, 1) if axis.categories else (axis.low, axis.high)
            count = min(max(round(value / step), np.ceil(low / step)), np.floor(high / step))
            snapped.append(float(f"{count * step:.15g}") + 0.0)
        return tuple(snapped)

    def _put(self, place: Sequence[float]) -> None:
        """Move the cursor, and choose the nearest point within half a step."""
        self.cursor, self._chosen = tuple(place), None
        if self._count:
            X = np.vstack([self._dataset.train.X, self._dataset.test.X])
            steps = [step for _, step in self._axes()] if self.is_spatial else 1e-30
            distances = (np.abs(X - self.cursor) / steps).max(axis=1)
            nearest = len(X) - 1 - int(distances[::-1].argmin())
            self._chosen = nearest if distances[nearest] <= 0.5 + 1e-9 else None

    def _choose(self, index: int) -> None:
        if self._count:
            self._chosen = index % self._count
            self.cursor = tuple(edits.row_at(self._dataset, self._chosen)[0].tolist())

    def move(self, sheet: Sheet, across: int, up: int) -> None:
        self._sheet = sheet
        if self.is_spatial:
            moves = zip(self._snapped(self.cursor), self._axes(), (across, up), strict=False)
            self._put(self._snapped([value + step * move for value, (_, step), move in moves]))
        else:
            self.hop(across - up)

    def hop(self, direction: int) -> None:
        self._choose(min(direction, 0) if self._chosen is None else self._chosen + direction)

    def _require_point(self) -> int:
        if self._chosen is None:
            raise InputError("There is no point under the cursor. ] goes to the next one.")
        return self._chosen

    @property
    def has_two_classes(self) -> bool:
        return len(self._dataset.about.classes) == 2

    def add(self, own: int) -> None:
        self.session.edit(edits.added(self._dataset, self.cursor, own))
        self._choose(len(self._dataset.train) - 1)

    def use_first_button(self) -> None:
        """P, or the left one."""
        self.add(1 if self.has_two_classes else self._brush)

    def use_second_button(self) -> None:
        """N, or the right one."""
        if self.has_two_classes:
            self.add(0)
        else:
            self._brush = (self._brush + 1) % len(self._dataset.about.classes)

    def add_class(self) -> None:
        self.session.edit(edits.with_another_class(self._dataset))
        self._brush = len(self._dataset.about.classes) - 1

    def flip(self) -> None:
        self.session.edit(edits.flipped(self._dataset, self._require_point()))

    def delete(self) -> None:
        index = self._require_point()
        self.session.edit(edits.deleted(self._dataset, index))
        if not self.is_spatial:
            self._choose(min(index, self._count - 1))

    def clear(self) -> None:
        self.session.edit(edits.cleared(self._dataset))

    def carry(self) -> None:
        if self._carried is None:
            self._carried = self._require_point()
        else:
            self.session.edit(edits.moved(self._dataset, self._carried, self.cursor))

    def ask(self) -> None:
        label = " (a label after them adds the point)" if self.is_spatial else ""
        self.session.ask(Prompt(f"{wanted_values(self._dataset.about)}{label}:", self._typed))

    def _typed(self, text: str) -> None:
        inputs, own = read_point(text, self._dataset.about, takes_label=self.is_spatial)
        self._put(inputs)
        if own is not None:
            self.add(own)

    def hover(self, spot: Spot) -> None:
        self._sheet = spot.sheet
        if spot.point is not None:
            self._choose(spot.point)
        elif self.is_spatial:
            shares = (spot.column + 0.5) / spot.sheet.width, 1 - (spot.row + 0.5) / spot.sheet.height
            self._put(self._snapped([axis.at(share) for (axis, _), share in zip(self._axes(), shares, strict=False)]))

    def press(self, spot: Spot, use_button: Callable[[], None]) -> None:
        """On an empty cell this adds a point at once. On a point it may be the start of a drag."""
        self.hover(spot)
        self._pressed = spot if self.is_spatial and spot.point is not None else None
        if self.is_spatial and spot.point is None:
            use_button()

    def release(self, spot: Spot, use_button: Callable[[], None]) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None or pressed.point is None:
            return
        self.hover(spot)
        if (pressed.column, pressed.row) == (spot.column, spot.row):
            use_button()
        else:
            self.session.edit(edits.moved(self._dataset, pressed.point, self.cursor))

    def hint(self) -> str:
        dataset = self._dataset
        if not self.is_spatial:
            return "Arrows choose a row: F flips it, d deletes it, u undoes. t probes any input that you type."
        if self._carried is not None:
            return "Move with the arrows, then Enter puts the point down."
        if not self.has_two_classes:
            adding = f"P or a left click adds {class_titles(dataset.about)[self._brush][0]}"
            return f"Arrows move the cursor; {adding}. N or a right click takes the next class, and K makes a new one."
        add_negative, add_positive = (
            f"N or a right click adds {NEGATIVE_MARK}",
            f"P or a left click adds {POSITIVE_MARK}",
        )
        if not len(dataset.train):
            return f"No points yet. Arrows move the cursor; {add_positive}, and {add_negative}."
        if not all(dataset.class_sizes):
            return f"Now add the other class: {add_negative if dataset.train.classes[0] else add_positive}."
        moving = "Enter or a drag moves a point; D clears; space plays."
        return f"Arrows move the cursor; {add_positive}, {add_negative}. {moving}"

    def working(self, digits: int, most: int) -> Working | None:
        if self.session.playback.is_playing:
            return None
        return probe(self.session.experiment.result, self.cursor, self._chosen, digits, most)

    def decorate(self, overlay: Overlay) -> Overlay:
        if not self.is_spatial:
            return replace(overlay, current=self._chosen)
        if self.session.playback.is_playing:
            return replace(overlay, cursor=self.cursor)
        return replace(overlay, cursor=self.cursor, current=self._chosen if self._carried is None else self._carried)
