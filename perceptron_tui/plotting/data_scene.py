"""The data with its boundary, in layers: what does not move is drawn once and kept."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_tui.learning.arrays import Ints
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.plotting import annotations, strokes
from perceptron_tui.plotting.axes import Caption, draw_axes, plot_area
from perceptron_tui.plotting.boundaries import Boundaries
from perceptron_tui.plotting.companions import Companion
from perceptron_tui.plotting.framing import shaped
from perceptron_tui.plotting.geometry import Window, cell_of, is_inside
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.marks import MIXED, NO_MISTAKE, OUT_OF_VIEW, Marks
from perceptron_tui.plotting.palette import Ink, Paper
from perceptron_tui.plotting.projection import Kind, Projection
from perceptron_tui.plotting.symbols import class_legend, symbols_for

MOST_LABELLED_ROWS = 16
_WHOLE = Window()
_TITLES = {Kind.PAIR: "no line: two features of many", Kind.LEAD: "right above 0"}


@dataclass(frozen=True)
class Overlay:
    """What one frame shows. Rows are given by index: training rows, then test rows."""

    model: Predictor
    """Its boundary is drawn and its mistakes are marked. It also places the points, in a view where they move."""
    companions: Sequence[Companion] = ()
    current: int | None = None
    ringed: Sequence[int] = ()
    cursor: Sequence[float] = ()
    """An input of one or two features."""
    counts: Ints | None = None
    """How often each training row has been updated on."""
    labels: Sequence[str] = ()
    """One for each row, if they are few."""
    equations: Sequence[str] = ()
    """The first that fits is written over the plot."""
    shows_line: bool = True
    shows_arrow: bool = True
    shows_mistakes: bool = True


class DataScene:
    def __init__(self, whole: Projection, blank: Grid, model: Predictor, window: Window = _WHOLE) -> None:
        self._whole, self._blank, self._window = whole, blank, window
        self._margins: tuple[object, Grid] | None = None
        self._symbols = symbols_for(whole.run.dataset.about.class_names)
        self._place_points(model)

    def _place_points(self, model: Predictor) -> None:
        fitted = self._whole.fitted_to(model)
        self.projection = projection = fitted.with_axes(*self._window.on(*shaped(fitted, self._blank)))
        self.boundaries = Boundaries(projection)
        self._y = None if projection.kind is Kind.NUMBER_LINE else projection.y
        self.area = plot_area(self._blank, self._y)
        self._placed_by = model
        self._mistakes: tuple[Predictor, Ints] | None = None
        plot = Grid.blank(self.area.width, self.area.height, self._blank.look)
        self._marks = points = Marks.of(
            plot, projection.positions(model), projection.classes, projection.run.rows, self._symbols
        )
        # Points that move at each update cannot be kept, and plotext would take most of a frame over them.
        if not projection.follows_the_model and len(points.occupied):
            drawn = strokes.scatter(points.occupied, points.codes, plot.width, plot.height)
            self._marks = points._replace(codes=drawn.ravel()[points.occupied])

    def draw(self, grid: Grid, overlay: Overlay) -> Caption:
        if self.projection.follows_the_model and overlay.model is not self._placed_by:
            self._place_points(overlay.model)
        self._draw_margins(grid, overlay)
        plot = grid.part(*self.area)
        if not plot.codes.size:
            return Caption("", [])
        if self.projection.kind is Kind.NUMBER_LINE:
            plot.part(0, cell_of((0, 0.5), 1, plot.height)[1], plot.width, 1).fill("─", Ink.FAINT)
        if overlay.shows_line:
            self.boundaries.draw(plot, overlay.model, overlay.companions, self._marks.occupied, overlay.shows_arrow)
        self._draw_points(plot, overlay)
        if overlay.counts is not None and self._can_show_counts:
            self._draw_counts(plot, overlay.counts)
        self._draw_labels(plot, overlay.labels)
        if overlay.current is not None:
            self._spotlight(plot, int(self._marks.cells[overlay.current]))
        for cell in self._marks.cells[list(overlay.ringed)].tolist():
            if cell != OUT_OF_VIEW:
                annotations.bracket(plot, self._marks.occupied, cell, "()", Ink.ALERT)
        if overlay.cursor:
            self._draw_cursor(plot, overlay.cursor)
        return Caption(_TITLES.get(self.projection.kind, ""), self._legend(overlay))

    def index_at(self, column: int, row: int) -> int | None:
        """The row of data that was last drawn in a cell of the plot area."""
        found = np.flatnonzero(self._marks.cells == row * self.area.width + column)
        return int(found[-1]) if len(found) else None

    def _draw_margins(self, grid: Grid, overlay: Overlay) -> None:
        names = self.projection.names(overlay.model)
        if self._margins is None or self._margins[0] != (names, self._y):
            self._margins = (names, self._y), self._blank.copy()
            draw_axes(self._margins[1], self.area, self.projection.x, self._y, names)
        grid.take_rows(self._margins[1])
        room = grid.width - (grid.measure(f"↑ {names[1]}  ") if self._y else 0) - 1
        fitting = [text for text in overlay.equations if grid.measure(text) <= room]
        if fitting and self.area.y:
            grid.right(0, fitting[0], Ink.TEXT, grid.width - 1)

    def _draw_points(self, plot: Grid, overlay: Overlay) -> None:
        points, model = self._marks, overlay.model
        where = np.divmod(points.occupied, plot.width)
        plot.codes[where], plot.inks[where] = points.codes, points.inks
        if not overlay.shows_line:
            return
        if self._mistakes is None or self._mistakes[0] is not model:
            self._mistakes = model, points.mistaken_for(model.all_classes, self.projection.classes, plot)
        is_wrong = self._mistakes[1] != NO_MISTAKE
        if overlay.shows_mistakes:
            plot.inks[where] = np.where(is_wrong, points.wrong_inks, points.inks)
        if self.projection.kind is not Kind.PAIR and plot.look.has_tints and not self.projection.is_shaded(model):
            # A cell that a boundary crosses takes the tint of its point, not of its centre.
            taken_for = np.where(is_wrong, self._mistakes[1], points.classes)
            tints = annotations.region_papers(taken_for, len(self._symbols))
            if self.projection.kind is Kind.LEAD:
                tints[is_wrong] = Paper.PLAIN
            plot.papers[where] = np.where(points.classes == MIXED, plot.papers[where], tints)

    @property
    def _has_room_beside_points(self) -> bool:
        return len(self._marks.cells) <= MOST_LABELLED_ROWS

    @property
    def _can_show_counts(self) -> bool:
        """A count in a point's place must not pass for the mark of a class."""
        return self._has_room_beside_points or not any(each.mark.isdigit() for each in self._symbols)

    def _draw_counts(self, plot: Grid, counts: Ints) -> None:
        """Each cell's total stands beside its point, or in a crowd takes the point's place."""
        cells = self._marks.cells[: len(counts)]
        is_seen = cells != OUT_OF_VIEW
        totals = np.bincount(cells[is_seen], counts[is_seen]).astype(np.int64)
        marked = np.flatnonzero(totals)
        if self._has_room_beside_points:
            for cell in marked.tolist():
                annotations.label_cell(plot, self._marks.occupied, cell, f"×{totals[cell]}", Ink.CHANGED)
        else:
            plot.codes[np.divmod(marked, plot.width)] = ord("0") + np.minimum(totals[marked], 9)

    def _draw_labels(self, plot: Grid, labels: Sequence[str]) -> None:
        by_cell = defaultdict(list)
        for cell, label in zip(self._marks.cells[: len(labels)].tolist(), labels, strict=True):
            if cell != OUT_OF_VIEW:
                by_cell[cell].append(label)
        for cell, shared in by_cell.items():
            annotations.label_cell(plot, self._marks.occupied, cell, " ".join(shared), Ink.TEXT)

    def _spotlight(self, plot: Grid, cell: int) -> None:
        if cell == OUT_OF_VIEW:
            return
        annotations.bracket(plot, self._marks.occupied, cell, "[]", Ink.STRONG, insists=True)
        row, column = divmod(cell, plot.width)
        around = plot.part(column - 1, row, 3, 1)
        around.papers[np.isin(around.codes, (ord("["), ord("]")))] = Paper.CURRENT
        plot.papers[row, column] = Paper.CURRENT

    def _draw_cursor(self, plot: Grid, cursor: Sequence[float]) -> None:
        u = float(self.projection.x.share(np.array(cursor[0])))
        v = float(self.projection.y.share(np.array(cursor[1]))) if len(cursor) == 2 else 0.5
        if not is_inside((u, v)):
            return
        column, row = cell_of((u, v), plot.width, plot.height)
        if (cell := row * plot.width + column) in self._marks.occupied:
            annotations.bracket(plot, self._marks.occupied, cell, "[]", Ink.SELECTED, insists=True)
        else:
            plot.text(column, row, "+", Ink.SELECTED)

    def _legend(self, overlay: Overlay) -> list[list[Span]]:
        def entry(mark: str, ink: Ink, name: str) -> list[Span]:
            return [(mark, ink), (f" {name}" if mark else name, Ink.MUTED)]

        run, points = self.projection.run, self._marks
        entries = class_legend(run.dataset.about.class_names, self._blank.width - 2)
        if self._window != _WHOLE:
            unseen = np.count_nonzero(points.cells == OUT_OF_VIEW)
            entries.append(entry("Z", Ink.ACCENT, f"shows {unseen:,} more" if unseen else "resets"))
        if overlay.counts is not None and self._can_show_counts:
            sample = ("×2", Ink.CHANGED) if self._has_room_beside_points else ("1…9+", Ink.TEXT)
            entries.append(entry(*sample, "updates"))
        if overlay.shows_line and overlay.shows_mistakes:
            entries.append(entry(self._symbols[0].mark, Ink.WRONG_NEGATIVE, "wrong"))
        if overlay.shows_line and self.projection.kind is not Kind.PAIR and self.projection.is_shaded(overlay.model):
            entries.append(entry(*annotations.output_legend(self._blank.look)))
        if overlay.shows_line and self.projection.can_show(setup := overlay.model.setup):
            if setup.settings.hidden:
                entries.append(entry("- -", Ink.MUTED, "hidden units"))
            elif isinstance(overlay.model, Layer) and not setup.competes:
                entries.append(entry("- -", Ink.NEGATIVE, "own line"))
        if len(overlay.ringed):
            entries.append(entry("()", Ink.ALERT, "proof"))
        entries += points.legend
        first, second = self._symbols[:2]
        if len(points.cells) > run.rows and first.test_mark != first.mark:
            entries.append(entry(second.test_mark + first.test_mark, Ink.TEXT, "test"))
        if overlay.current is not None:
            entries.append(entry("[]", Ink.STRONG, "now"))
        return entries
