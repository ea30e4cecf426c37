"""The rows of a data figure: a mark for each class, hollow for test rows, and ringed where the model is wrong."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from perceptron_tui.figures.page import Page
from perceptron_tui.figures.style import COLOURS, Keywords, class_colour, class_mark
from perceptron_tui.learning.arrays import Bools, Ints
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.plotting.data_scene import MOST_LABELLED_ROWS
from perceptron_tui.plotting.geometry import cells
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.projection import Projection
from perceptron_tui.plotting.symbols import symbols_for
from perceptron_tui.teaching.class_arithmetic import in_a_sentence

# More marks would hide one another, and then the class that is drawn last would seem the larger.
_MOST_MARKS = 5_000
_MOST_MISTAKES_KEPT = 100
_SIZE_IN_LEGEND, _LEAST_OUTLINED_SIZE = 7, 4
_RING_SIZE = 1.9
_LAYER = 5


class Points:
    def __init__(self, page: Page, axes: Axes, projection: Projection, model: Predictor) -> None:
        self._page, self._axes, self._projection = page, axes, projection
        self._u, self._v = projection.positions(model)
        self._is_wrong = model.all_classes != projection.classes
        self._size = float(np.clip(22 / min(len(self._u), _MOST_MARKS) ** 0.25, 2, 10))
        is_in_view = (np.abs(self._u - 0.5) <= 0.5) & (np.abs(self._v - 0.5) <= 0.5)
        self._is_drawn = is_in_view
        self.note = ""
        if np.count_nonzero(is_in_view) > _MOST_MARKS:
            self._is_drawn = is_in_view & self._sample(_MOST_MARKS / np.count_nonzero(is_in_view))
            self.note = f"A sample of the {len(self._u):,} rows is drawn."

    def _sample(self, share: float) -> Bools:
        """The same at every step. A few mistakes are all kept, so that the figure cannot look cleaner than it is."""
        is_chosen: Bools = stream(0, Purpose.FIGURE).random(len(self._u)) < share
        return is_chosen | self._is_wrong if np.count_nonzero(self._is_wrong) <= _MOST_MISTAKES_KEPT else is_chosen

    def draw_classes(self) -> None:
        projection = self._projection
        names = projection.run.dataset.about.class_names
        symbols = symbols_for(names)
        is_test = np.arange(len(self._u)) >= projection.run.rows
        for index in (1, 0) if len(names) == 2 else range(len(names)):
            look = class_mark(index, symbols[index].mark, has_outline=self._size > _LEAST_OUTLINED_SIZE)
            is_own = projection.classes == index
            self._mark(is_own & ~is_test, **look)
            self._mark(is_own & is_test, **look | _hollow(symbols[index].mark, class_colour(index)))
            self._explain(self._page.name(in_a_sentence(names[index])), key=index, **look)
        if is_test.any():
            mark, colour = symbols[1].mark, COLOURS[Ink.MUTED]
            self._explain("test row", **class_mark(1, mark) | _hollow(mark, colour))

    def ring_mistakes(self) -> None:
        look: Keywords = {"marker": "o", "color": COLOURS[Ink.ALERT], "markerfacecolor": "none", "scale": _RING_SIZE}
        self._mark(self._is_wrong, markeredgewidth=min(1.3, self._size / 7), **look)
        if self._is_wrong.any() or self._page.is_animated:
            self._explain("wrong", **look)

    def frame_current(self, row: int) -> None:
        look: Keywords = {"marker": "s", "color": COLOURS[Ink.LINE], "markerfacecolor": "none"}
        self._axes.plot(self._u[row], self._v[row], ms=max(2.4 * self._size, 12), zorder=_LAYER, **look)
        self._explain("this step's sample", scale=_RING_SIZE, **look)

    def show_counts(self, counts: Ints) -> None:
        """How often each training row has been updated on; in a crowd, only whether it has."""
        look: Keywords = {
            "marker": "o",
            "color": COLOURS[Ink.FAINT],
            "markeredgewidth": 0,
            "scale": 2.3,
            "zorder": _LAYER - 1,
        }
        self._mark(np.pad(counts > 0, (0, len(self._u) - len(counts))), **look)
        self._explain("updated on", **look)
        self.label([f"×{count}" if count else "" for count in counts.tolist()])

    def label(self, texts: Sequence[str]) -> None:
        """One for each row, if the rows are few. Those in one place share a label."""
        if len(self._u) > MOST_LABELLED_ROWS:
            return
        places = cells(self._u, self._v, 25, 20)[: len(texts)]
        for place in np.unique(places[self._is_drawn[: len(texts)]]):
            rows = np.flatnonzero(places == place)
            u, v = self._u[rows[0]], self._v[rows[0]]
            side = -1 if u > 0.8 else 1
            text = " ".join(filter(None, (texts[row] for row in rows.tolist())))
            align = "left" if side > 0 else "right"
            self._axes.annotate(text, (u, v), (11 * side, 8), textcoords="offset points", size=9, ha=align, zorder=9)

    def _mark(self, is_chosen: Bools, scale: float = 1, zorder: int = _LAYER, **look: Any) -> None:
        if len(rows := np.flatnonzero(is_chosen & self._is_drawn)):
            self._axes.plot(self._u[rows], self._v[rows], ls="", ms=scale * self._size, zorder=zorder, **look)

    def _explain(self, label: str, key: int | None = None, scale: float = 1, **look: Any) -> None:
        self._page.explain(label, Line2D([], [], ls="", ms=_SIZE_IN_LEGEND * min(scale, _RING_SIZE), **look), key)


def _hollow(mark: str, colour: str) -> Keywords:
    """A letter's strokes are too thin to be hollow, so it is pale."""
    return (
        {"color": colour, "alpha": 0.45}
        if mark.isalnum()
        else {"markerfacecolor": "white", "markeredgecolor": colour, "markeredgewidth": 1.1}
    )
