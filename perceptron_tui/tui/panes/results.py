"""Accuracy, the confusion matrix, the verdict, a pinned comparison, and how the data was read."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.widget import Widget

from perceptron_tui.notation import aligned, number, plain, shortened
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.teaching.reports import describe_bound, describe_data, describe_verdict
from perceptron_tui.tui.panes.evaluation import evaluation, shares_of_two
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.pane import Pane, Scroller
from perceptron_tui.tui.widgets.prose import Prose, Verbatim

_GAUGE_CELLS = 12
_USUAL_WIDTH, _BORDER_AND_SCROLLBAR = 34, 5
_GAP = "", Ink.TEXT


class ResultsPane(Pane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "results")
        self._text = Prose()
        self._scroller = Scroller(self._text)

    def compose(self) -> ComposeResult:
        yield self._scroller

    @property
    def keyboard_target(self) -> Widget:
        return self._scroller

    def on_resize(self) -> None:
        self.update_text()

    def update_text(self) -> bool:
        session, kept = self.session, self.session.experiment.run.keeper.name
        shows_theory = session.panes.side == self.id
        title = (f"Results of the {kept}" if kept else "Results") + session.when_counted
        self.set_titles(title, [] if shows_theory else ["press 6 for theory"])
        if session.hides(Hidden.LINE):
            return self._text.show([("Hidden until you have answered.", Ink.MUTED)], session.look)
        width = (self.outer_size.width or _USUAL_WIDTH) - _BORDER_AND_SCROLLBAR
        scores = evaluation(session.counted.result, width, tells_shares=not session.hides(Hidden.COUNTS))
        lines: list[Span] = [(Verbatim(text), ink) for text, ink in (*self._comparison(width), *scores)]
        if shows_theory and not session.hides(Hidden.COUNTS):
            lines += [_GAP, *self._verdict(), _GAP]
            lines += [(text, Ink.MUTED) for text in describe_data(session.experiment.dataset)]
            lines += [_GAP, *((Verbatim(text), ink) for text, ink in shares_of_two(session.counted.result, width))]
        return self._text.show(lines, session.look)

    def _comparison(self, width: int) -> Iterator[Span]:
        if (pinned := self.session.pinned) is None:
            return
        differences = pinned.differences(self.session.experiment)
        rows = [
            ("", "pinned", "now"),
            *differences,
            *pinned.side_by_side(self.session.experiment, self.session.counted.result),
        ]
        longest = max((width - 3) // 3, 4)
        table = [[shortened(plain(cell), longest) for cell in row] for row in rows]
        for index, line in enumerate(aligned(table, left=1)):
            yield line, Ink.PINNED if not index else Ink.CHANGED if index <= len(differences) else Ink.TEXT

    def _verdict(self) -> Iterator[Span]:
        run, verdict = self.session.experiment.run, self.session.verdict
        if not run.rows:
            return
        if verdict is None:
            yield "Separable? Working it out…", Ink.MUTED
            return
        yield describe_verdict(run, verdict), Ink.TEXT
        if verdict.margin is not None and verdict.radius is not None:
            margin, radius = number(verdict.margin, 3), number(verdict.radius, 3)
            yield f"The margin is γ = {margin}, and the longest input R = {radius}.", Ink.TEXT
        if verdict.separable:
            yield describe_bound(run, verdict), Ink.TEXT
        if (bound := verdict.mistake_bound(run)) is not None:
            updates = self.session.experiment.state.updates
            filled = min(max(round(_GAUGE_CELLS * updates / bound), updates > 0), _GAUGE_CELLS)
            yield f"{'█' * filled}{'░' * (_GAUGE_CELLS - filled)} {updates:,} so far", Ink.BEST
