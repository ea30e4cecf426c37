"""Accuracy, the confusion matrix, the verdict, a pinned comparison, and how the data was read."""

from collections.abc import Iterator

from perceptron_tui.notation import aligned, number, percent, plain, shortened
from perceptron_tui.plotting.grid import Grid, Span
from perceptron_tui.plotting.palette import NEGATIVE_MARK, POSITIVE_MARK, Ink
from perceptron_tui.teaching.reports import describe_bound, describe_data, describe_verdict
from perceptron_tui.tui.panes.pane import WHEEL, Click, Pane, vertical_move


class ResultsPane(Pane):
    name = "results"
    _top = 0

    def draw(self, grid: Grid) -> None:
        kept = self.session.experiment.run.keeper.name
        self.frame(grid, f"Results of the {kept}" if kept else "Results")
        inner = grid.part(2, 1, grid.width - 3, grid.height - 2)
        if self.session.conceals:
            inner.text(0, 0, "Hidden until you have answered.", Ink.MUTED)
            return
        lines = [*self._comparison(inner), *self._scores(), *self._verdict(inner)]
        lines += [
            (line, Ink.MUTED) for text in describe_data(self.session.experiment.dataset) for line in inner.wrap(text)
        ]
        self._top = max(min(self._top, len(lines) - inner.height), 0)
        for y, (line, ink) in enumerate(lines[self._top : self._top + inner.height]):
            inner.text(0, y, line, ink)
        for y, arrow, is_shown in (
            (1, "↑", self._top),
            (inner.height, "↓", self._top + inner.height < len(lines)),
        ):
            grid.text(grid.width - 1, y, arrow * bool(is_shown), Ink.MUTED)

    def _comparison(self, inner: Grid) -> Iterator[Span]:
        if (pinned := self.session.pinned) is None:
            return
        differences, longest = pinned.differences(self.session.experiment), max((inner.width - 13) // 2, 4)
        rows = [("", "pinned", "now"), *differences, *pinned.side_by_side(self.session.experiment)]
        table = [[plain(shortened(cell, longest)) for cell in row] for row in rows]
        for index, line in enumerate(aligned(table, left=1)):
            yield line, Ink.PINNED if not index else Ink.CHANGED if index <= len(differences) else Ink.TEXT

    def _scores(self) -> Iterator[Span]:
        result = self.session.experiment.result
        parts = [(name, each) for name, each in (("training", result.train), ("test", result.test)) if each.rows]
        size = max(4, *(len(str(count)) + 1 for _, each in parts for count in each)) if parts else 4

        def row(title: str, cells: list[str]) -> str:
            return title.ljust(9) + " ".join(cell.rjust(2 * size) for cell in cells)

        def pair(left: object, right: object) -> str:
            return f"{left:>{size}}{right:>{size}}"

        yield row("", [name for name, _ in parts]), Ink.MUTED
        yield row("accuracy", [percent(each.accuracy or 0) for _, each in parts]), Ink.STRONG
        yield row("predicted", [pair(POSITIVE_MARK, NEGATIVE_MARK)] * len(parts)), Ink.MUTED
        yield row(f"truly {POSITIVE_MARK}", [pair(*each[:2]) for _, each in parts]), Ink.POSITIVE
        yield row(f"truly {NEGATIVE_MARK}", [pair(*each[2:]) for _, each in parts]), Ink.NEGATIVE

    def _verdict(self, inner: Grid) -> Iterator[Span]:
        experiment, verdict = self.session.experiment, self.session.study.verdict
        if not experiment.run.rows:
            return
        if verdict is None:
            yield "Separable? Working it out…", Ink.MUTED
            return
        run, texts = experiment.run, [describe_verdict(experiment.run, verdict)]
        if verdict.margin is not None and verdict.radius is not None:
            texts = [f"Separable: γ {number(verdict.margin, 3)}, R {number(verdict.radius, 3)}."]
        texts += [describe_bound(run, verdict)] if verdict.separable else []
        yield from ((line, Ink.TEXT) for text in texts for line in inner.wrap(text))
        if (bound := verdict.mistake_bound(run)) is not None:
            updates = experiment.state.updates
            label = f" {updates:,} so far"
            room = max(inner.width - len(label) - 1, 1)
            filled = min(max(round(room * updates / bound), updates > 0), room)
            yield "█" * filled + "░" * (room - filled) + label, Ink.BEST

    def press(self, key: str) -> bool:
        self._top += (move := vertical_move(key, 5))
        return bool(move)

    def click(self, click: Click) -> str | None:
        self._top += WHEEL.get(click.kind, 0)
        return None
