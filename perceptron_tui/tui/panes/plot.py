"""The plot pane: chooses the view, and gathers what each scene should show."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import percent
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.boundaries import Companion, drawable
from perceptron_tui.plotting.data_scene import DataScene, Overlay
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.neuron_scene import draw_neuron
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.projection import Boundary, Kind, Projection, first_across
from perceptron_tui.plotting.weight_scene import WeightScene
from perceptron_tui.teaching.lessons import VIEWS
from perceptron_tui.teaching.reports import describe_bound, describe_verdict
from perceptron_tui.tui.actions import step_back, step_on
from perceptron_tui.tui.panes.pane import HORIZONTAL, WHEEL, Click, Pane, footnote

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

_GLIDE_SECONDS = 0.16
_FASTEST_GLIDING_SPEED = 4
_MOST_VALUES_TO_GLIDE = 100_000
_WIDTH_FOR_TWO_VIEWS = 100


class _Glide(NamedTuple):
    start: Line
    began: float


class PlotPane(Pane):
    name = "plot"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = VIEWS[0]
        self.shows_widest = False
        self.glides = False
        self._size = 60, 20
        self._ready: Projection | None = None
        self._weight_scene: tuple[object, WeightScene] | None = None
        self.reset()

    def reset(self) -> None:
        self._features: tuple[int | None, int | None] = None, None
        self._weights = 0, 1
        self._scene: tuple[object, DataScene] | None = None
        self._glide: _Glide | None = None
        self._last: tuple[Line, Line, int] | None = None
        """The true line, the line as drawn, and the position, at the last frame."""

    def next_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]
        if self.session.is_zoomed:
            self.session.focus = self.name

    def next_axis(self, axis: int) -> None:
        run = self.session.experiment.run
        count = run.width + run.settings.learns_bias if self.view == "weights" else len(run.dataset.inputs)
        if self.view == "neuron" or count <= 2:
            raise InputError("[ and ] choose the axes when there are more than two features or weights to show.")
        if self.view == "weights":
            chosen = list(self._weights)
            chosen[axis] = next(
                i % count for i in range(chosen[axis] + 1, 3 * count) if i % count != chosen[1 - axis] % count
            )
            self._weights = chosen[0], chosen[1]
            return
        across, up = self._features
        across = first_across(run) if across is None else across
        if axis == 0:
            self._features = (across + 1 + ((across + 1) % count == up)) % count, up
        else:
            self._features = (
                across,
                next((i for i in range(0 if up is None else up + 1, count) if i != across), None),
            )

    def toggle_widest(self) -> None:
        self.shows_widest, self.view = not self.shows_widest, "data"
        run, verdict = self.session.experiment.run, self.session.study.verdict
        if not self.shows_widest or verdict is None:
            return
        if verdict.widest is None:
            self.session.say(describe_bound(run, verdict) if verdict.separable else describe_verdict(run, verdict))
        elif len(run.dataset.inputs) > 2:
            self.session.say("The widest line can be drawn for one or two features. Its margin is under 6 Results.")

    def prepare(self, experiment: Experiment) -> None:
        """Do the slow part of a large experiment's first frame. Called on a background thread."""
        projection = Projection(experiment.run)
        projection.positions(experiment.line.weights)
        if experiment.line.train.rows:  # which also leaves the first count of mistakes cached
            self._ready = projection

    def scene(self) -> DataScene:
        session = self.session
        run = session.experiment.run
        key = run.dataset, run.inputs, run.settings.bias == "none", self._features, self._size, session.look
        if self._scene is None or self._scene[0] != key:
            ready, self._ready = self._ready, None
            is_ready = ready is not None and ready.run is run and self._features == (None, None)
            projection = ready if ready and is_ready else Projection(run, *self._features)
            if self._scene is not None and session.experiment.source is None:
                projection.hold_still(self._scene[1].projection)
            self._scene = key, DataScene(projection, Grid.blank(*self._size, session.look))
        return self._scene[1]

    def draw(self, grid: Grid) -> None:
        session, experiment = self.session, self.session.experiment
        view = "data" if session.conceals else self.view
        if view == "weights" and grid.width >= _WIDTH_FOR_TWO_VIEWS:
            half = grid.width // 2
            self._draw_view(grid.part(0, 0, half, grid.height), "data")
            self._draw_view(grid.part(half, 0, grid.width - half, grid.height), view)
        else:
            self._draw_view(grid, view)
        if view != "data":
            self.settle()
        elif not session.conceals and experiment.run.rows and self.scene().projection.kind is not Kind.PAIR:
            self._write_accuracy(grid)

    def _write_accuracy(self, grid: Grid) -> None:
        """That of the result, unless this view cannot draw it."""
        experiment = self.session.experiment
        model, name = experiment.result, experiment.run.keeper.name
        if not isinstance(model, Line) and self.scene().projection.kind is Kind.EXACT:
            model, name = experiment.line, "last"
        scores = {"train": model.train.accuracy, "test": model.test.accuracy}
        text = ", ".join(f"{part} {percent(score)}" for part, score in scores.items() if score is not None)
        text = f"{name}: {text}" if name else text
        if len(text) + 13 < grid.width:
            grid.right(0, f" {text} ", Ink.TEXT, grid.width - 1)

    def _draw_view(self, grid: Grid, view: str) -> None:
        experiment, inner = self.session.experiment, grid.part(1, 1, grid.width - 2, grid.height - 2)
        caption: Caption
        if view == "neuron":
            caption = draw_neuron(inner, experiment.line, experiment.step)
        elif view == "weights":
            key = experiment, self._weights
            if self._weight_scene is None or self._weight_scene[0] != key:
                self._weight_scene = key, WeightScene(experiment, *self._weights)
            caption = self._weight_scene[1].draw(inner)
        else:
            self._size = inner.width, inner.height
            caption = self.scene().draw(inner, self._overlay())
        self.frame(grid, f"Plot: {caption.title}" if caption.title else "Plot")
        footnote(grid, caption.legend)

    def _overlay(self) -> Overlay:
        session, experiment = self.session, self.session.experiment
        verdict = session.study.verdict
        is_proof_due = bool(experiment.outcome) or self.shows_widest or session.focus == "results"
        line = self._line_to_draw()
        # The exact view places the points by one line, so no other model can be drawn on it.
        is_exact = self.scene().projection.kind is Kind.EXACT
        model = line if is_exact or isinstance(experiment.shown, Line) else experiment.shown
        overlay = Overlay(
            line,
            model,
            self._companions(line, model),
            experiment.state.row if experiment.position else None,
            verdict.witnesses if verdict and is_proof_due else (),
        )
        return session.mode.decorate(overlay) if session.mode else overlay

    def _companions(self, drawn: Line, model: Predictor) -> list[Companion]:
        session, experiment = self.session, self.session.experiment
        run, verdict, companions = experiment.run, session.study.verdict, []
        # At speed the ghost would only flicker, and finding it costs a replay.
        is_slow = not session.playback.is_playing or session.playback.speed <= 60
        if is_slow and not session.playback.jump and not experiment.outcome and (ghost := experiment.ghost):
            companions.append(Companion(Boundary.of(ghost), "", Ink.GHOST, ".", 2))
        if self.shows_widest and verdict and verdict.widest is not None:
            companions += _margin_band(run, verdict.widest[:-1], float(verdict.widest[-1]))
        if session.pinned:
            companions.append(Companion(drawable(session.pinned.model), "pinned", Ink.PINNED, ":", 4))
        if run.settings.margin and experiment.shown is experiment.line:
            companions += _update_band(Boundary.of(drawn), run.settings.margin)
        if kept := run.keeper.name:
            if experiment.shown is not experiment.line:
                companions.append(Companion(Boundary.of(experiment.line), "last", Ink.GHOST, ".", 0))
            companions.append(Companion(drawable(experiment.result), kept, Ink.CHANGED, "=", 0))
            if model is drawn and not isinstance(experiment.shown, Line):
                companions.append(Companion(Boundary.of(drawn), "last", Ink.LINE, "*", 0, is_parallel=True))
        return companions

    @property
    def is_animating(self) -> bool:
        """Whether the next frame would differ, though nothing else changes."""
        return self._glide is not None or (self._scene is not None and self._scene[1].boundaries.is_unfinished)

    def settle(self) -> None:
        self._glide = self._last = None
        if self._scene is not None:
            self._scene[1].boundaries.is_unfinished = False

    def _line_to_draw(self) -> Line:
        """The true line, or one on its way there. Mistakes are marked from whichever is drawn."""
        experiment, playback, now = self.session.experiment, self.session.playback, monotonic()
        line = shown = experiment.shown if isinstance(experiment.shown, Line) else experiment.line
        if self._last is not None and self._last[0] is not line:
            _, drawn, position = self._last
            is_slow = not playback.jump and (not playback.is_playing or playback.speed <= _FASTEST_GLIDING_SPEED)
            is_near = (
                drawn.setup is line.setup
                and drawn.divisor == line.divisor == 1
                and 0 < abs(position - experiment.position) <= line.setup.rows
            )
            is_light = line.setup.inputs.counts.size <= _MOST_VALUES_TO_GLIDE and drawn.counts.any()
            self._glide = _Glide(drawn, now - 0.01) if self.glides and is_slow and is_near and is_light else None
        if self._glide is not None and (share := (now - self._glide.began) / _GLIDE_SECONDS) < 1:
            start, left = self._glide.start, (1 - share) ** 2
            counts = line.counts + left * (start.counts - line.counts)
            shown = Line(line.setup, counts, line.bias_count + left * (start.bias_count - line.bias_count))
        else:
            self._glide = None
        self._last = line, shown, experiment.position
        return shown

    def press(self, key: str) -> bool:
        if key in HORIZONTAL:
            (step_on if HORIZONTAL[key] > 0 else step_back)(self.session)
        return key in HORIZONTAL

    def _on_plot(self, click: Click) -> Click | None:
        area = self.scene().area
        click = click._replace(x=click.x - 1, y=click.y - 1)
        return click.within(area) if self.view == "data" and area.contains(click.x, click.y) else None

    def click(self, click: Click) -> str | None:
        if click.kind in WHEEL:
            return "n" if WHEEL[click.kind] > 0 else "b"
        if self.session.mode and (inside := self._on_plot(click)):
            self.session.mode.click(inside)
        return None

    def hover(self, click: Click) -> bool:
        if self.session.mode and not self.session.prompt and (inside := self._on_plot(click)):
            return self.session.mode.hover(inside)
        return False


def _update_band(line: Boundary, margin: float) -> list[Companion]:
    edges = (line._replace(bias=line.bias + shift) for shift in (-margin, margin))
    return [Companion(edge, "margin", Ink.ACCENT, ":", 3, is_parallel=True) for edge in edges]


def _margin_band(run: Run, weights: Floats, bias: float) -> list[Companion]:
    edges = [Companion(Boundary(run, weights, bias + side), "", Ink.BEST, "'", 2) for side in (-1, 1)]
    return [*edges, Companion(Boundary(run, weights, bias), "widest", Ink.BEST, "~", 0)]
