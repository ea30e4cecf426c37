"""Editing points, and probing the model with a cursor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from perceptron_tui.data import edits
from perceptron_tui.errors import InputError
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.notation import number, vector
from perceptron_tui.plotting.data_scene import Overlay
from perceptron_tui.plotting.geometry import Axis, round_step
from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK, Ink
from perceptron_tui.teaching.arithmetic import describe_score
from perceptron_tui.tui.command import ARROWS, Command
from perceptron_tui.tui.modes.mode import LEAVE, Mode, Working
from perceptron_tui.tui.modes.typed_point import read_point, wanted_values
from perceptron_tui.tui.panes.pane import Click
from perceptron_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session


class Editing(Mode):
    title = "Editing points"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor: tuple[float, ...] = ()
        self._chosen: int | None = None
        """The row under the cursor, counting training rows and then test rows."""
        self._carried: int | None = None
        self._pressed: tuple[int, int, int] | None = None
        self._seen: Dataset | None = None

    def begin(self) -> None:
        self.session.plot.view = "data"

    @property
    def _dataset(self) -> Dataset:
        """Also keeps the cursor valid when the rows are changed from elsewhere."""
        dataset = self.session.experiment.dataset
        if dataset is not self._seen:
            self._seen, self._carried, self._pressed = dataset, None, None
            self._find_cursor(len(dataset.inputs))
        return dataset

    def _find_cursor(self, features: int) -> None:
        if len(self.cursor) == features:
            is_valid = self._chosen is not None and self._chosen < self._count
            if not is_valid or tuple(edits.row_at(self._dataset, self._chosen or 0)[0]) != self.cursor:
                self._put(self.cursor)
        elif self._is_spatial:
            self._put(self._snapped([axis.at(0.5) for axis, _ in self._axes()]))
        elif self._count:
            self._choose(0)
        else:
            self._put((0.0,) * features)

    @property
    def _count(self) -> int:
        return len(self._dataset.train) + len(self._dataset.test)

    @property
    def _is_spatial(self) -> bool:
        """Whether a place on the plot is a whole input."""
        return len(self._dataset.inputs) <= 2

    def _axes(self) -> list[tuple[Axis, float]]:
        """Each axis with its step: the smallest round number that moves the cursor by a cell."""
        scene = self.session.plot.scene()
        axes = ((scene.projection.x, scene.area.width), (scene.projection.y, scene.area.height))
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
            steps = [step for _, step in self._axes()] if self._is_spatial else 1e-30
            distances = (np.abs(X - self.cursor) / steps).max(axis=1)
            nearest = len(X) - 1 - int(distances[::-1].argmin())
            self._chosen = nearest if distances[nearest] <= 0.5 + 1e-9 else None

    def _choose(self, index: int) -> None:
        if self._count:
            self._chosen = index % self._count
            self.cursor = tuple(edits.row_at(self._dataset, self._chosen)[0].tolist())

    def commands(self) -> list[Command]:
        negative, positive = self._dataset.about.class_names
        sources = self.session.sources
        placing = [
            Command(("P",), f"Add a positive point ({positive})", lambda _: self._add(1), f"add {POSITIVE_MARK}"),
            Command(("N",), f"Add a negative point ({negative})", lambda _: self._add(-1), f"add {NEGATIVE_MARK}"),
            Command(("enter",), "Pick a point up, or put it down", lambda _: self._carry()),
        ]
        return [
            *(placing if self._is_spatial else []),
            Command(("t",), "Type an input, with a label to add it", lambda _: self._ask(), "type"),
            Command(("F",), "Flip the point's class", lambda _: self._flip(), "flip"),
            Command(("d", "delete", "backspace"), "Delete the point", lambda _: self._delete(), "delete"),
            Command(("D",), "Clear all points", lambda _: sources.edit(edits.cleared(self._dataset))),
            Command(("u",), "Undo", lambda _: sources.undo(), "undo"),
            Command(("U",), "Redo", lambda _: sources.redo()),
            Command(("]",), "Go to the next point", lambda _: self._hop(1)),
            Command(("[",), "Go to the previous point", lambda _: self._hop(-1)),
            LEAVE,
        ]

    def press(self, key: str) -> bool:
        if key not in ARROWS:
            return False
        if self._is_spatial:
            moves = zip(self._snapped(self.cursor), self._axes(), ARROWS[key], strict=False)
            self._put(self._snapped([value + step * move for value, (_, step), move in moves]))
        else:
            self._hop(ARROWS[key][0] - ARROWS[key][1])
        return True

    def _hop(self, direction: int) -> None:
        if self._count:
            self._choose(min(direction, 0) if self._chosen is None else self._chosen + direction)

    def _require_point(self) -> int:
        if not self._count or self._chosen is None:
            raise InputError("There is no point under the cursor. ] goes to the next one.")
        return self._chosen

    def _add(self, target: float) -> None:
        self.session.sources.edit(edits.added(self._dataset, self.cursor, target))
        self._choose(len(self._dataset.train) - 1)

    def _flip(self) -> None:
        self.session.sources.edit(edits.flipped(self._dataset, self._require_point()))

    def _delete(self) -> None:
        index = self._require_point()
        self.session.sources.edit(edits.deleted(self._dataset, index))
        if not self._is_spatial:
            self._choose(min(index, self._count - 1))

    def _carry(self) -> None:
        dataset = self._dataset
        if self._carried is None:
            self._carried = self._require_point()
        else:
            self.session.sources.edit(edits.moved(dataset, self._carried, self.cursor))

    def _ask(self) -> None:
        label = " (a label after them adds the point)" if self._is_spatial else ""
        self.session.prompt = Prompt(f"{wanted_values(self._dataset.about)}{label}:", self._typed)

    def _typed(self, text: str) -> None:
        inputs, target = read_point(text, self._dataset.about, takes_label=self._is_spatial)
        self._put(inputs)
        if target is not None:
            self._add(target)

    def hover(self, click: Click) -> bool:
        before, scene = (self.cursor, self._chosen, self._dataset), self.session.plot.scene()
        under = scene.index_at(click.x, click.y)
        if under is not None:
            self._choose(under)
        elif self._is_spatial:
            self._put(self._place_of(click))
        return before != (self.cursor, self._chosen, self._dataset)

    def _place_of(self, click: Click) -> tuple[float, ...]:
        area = self.session.plot.scene().area
        shares = (click.x + 0.5) / area.width, 1 - (click.y + 0.5) / area.height
        return self._snapped([axis.at(share) for (axis, _), share in zip(self._axes(), shares, strict=False)])

    def click(self, click: Click) -> None:
        """A click on an empty cell adds a point at once. On a point it may be the start of a drag."""
        dataset, scene = self._dataset, self.session.plot.scene()
        pressed, self._pressed = self._pressed, None
        self.hover(click)
        if not self._is_spatial:
            return
        under = scene.index_at(click.x, click.y)
        if click.kind == "press" and under is not None:
            self._pressed = click.x, click.y, under
        elif click.kind == "press" or (pressed and pressed[:2] == (click.x, click.y)):
            self._add(-1 if click.button == 3 else 1)
        elif pressed:
            self.session.sources.edit(edits.moved(dataset, pressed[2], self.cursor))

    def hint(self) -> str:
        dataset = self._dataset
        if not self._is_spatial:
            return "Arrows choose a row: F flips it, d deletes it, u undoes. t probes any input that you type."
        if self._carried is not None:
            return "Move with the arrows, then Enter puts the point down."
        adding = {
            1: f"P or a left click adds {POSITIVE_MARK}",
            -1: f"N or a right click adds {NEGATIVE_MARK}",
        }
        if not len(dataset.train):
            return f"No points yet. Arrows move the cursor; {adding[1]}, and {adding[-1]}."
        if not dataset.has_both_classes:
            return f"Now add the other class: {adding[-int(dataset.train.targets[0])]}."
        return (
            f"Arrows move the cursor; {adding[1]}, {adding[-1]}. Enter or a drag moves a point; D clears; space plays."
        )

    def working(self, digits: int, most: int) -> Working | None:
        dataset = self._dataset
        if self.session.playback.is_playing:
            return None
        result = self.session.experiment.result
        total, side = (
            describe_score(result, self.cursor, digits, most),
            int(result.classify(np.array([self.cursor]))[0]),
        )
        marks = NEGATIVE_MARK, POSITIVE_MARK
        names = [f"{mark} {name}" for mark, name in zip(marks, dataset.about.class_names, strict=True)]
        lines = [(total, Ink.STRONG), (f"predicted: {names[side]}", Ink.POSITIVE if side else Ink.NEGATIVE)]
        if self._chosen is not None:
            x, target, row = edits.row_at(dataset, self._chosen)
            lines.append((f"row {number(row)} is here: {vector(x, digits, most)}, {names[target > 0]}", Ink.TEXT))
        return f"Probe at x = {vector(self.cursor, digits, most)}", lines

    def decorate(self, overlay: Overlay) -> Overlay:
        if not self._is_spatial:
            return replace(overlay, current=self._chosen)
        projection = self.session.plot.scene().projection
        u, v = (
            float(axis.share(np.array(value)))
            for axis, value in zip((projection.x, projection.y), (*self.cursor, 0), strict=False)
        )
        place = (u, v if len(self.cursor) == 2 else 0.5)
        cursor = place if all(0 <= part <= 1 for part in place) else None
        if self.session.playback.is_playing:
            return replace(overlay, cursor=cursor)
        return replace(overlay, cursor=cursor, current=self._chosen if self._carried is None else self._carried)
