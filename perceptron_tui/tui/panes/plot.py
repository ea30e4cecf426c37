"""The plot pane: draws the chosen view, and passes on the arrows and the mouse."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from perceptron_tui.learning.class_record import ClassStep
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.network import Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.record import Step
from perceptron_tui.learning.runs.network import NetworkRun
from perceptron_tui.notation import percent
from perceptron_tui.plotting.axes import Caption
from perceptron_tui.plotting.data_scene import DataScene
from perceptron_tui.plotting.framing import SteadyLimits
from perceptron_tui.plotting.gram_scene import draw_gram
from perceptron_tui.plotting.grid import Grid, Rect
from perceptron_tui.plotting.hidden_scene import HiddenScene
from perceptron_tui.plotting.image_scene import ImageFrame, draw_images
from perceptron_tui.plotting.layer_scene import draw_layer
from perceptron_tui.plotting.network_scene import draw_network
from perceptron_tui.plotting.neuron_labels import Told, in_symbols, in_words
from perceptron_tui.plotting.neuron_scene import draw_neuron
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.projection import Kind
from perceptron_tui.plotting.weight_map import WeightMap
from perceptron_tui.plotting.weight_scene import draw_weight_space
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.panes.glide import Glide
from perceptron_tui.tui.panes.overlay import FASTEST_REPLAYING_SPEED, bare_overlay, overlay_for
from perceptron_tui.tui.state import actions
from perceptron_tui.tui.state.modes.editing import Editing, Spot
from perceptron_tui.tui.state.modes.mode import Sheet
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.canvas import Canvas
from perceptron_tui.tui.widgets.messages import request

_WIDTH_FOR_TWO_VIEWS = 112
_WIDTH_FOR_HIDDEN_SPACE_BESIDE = 70
_RIGHT_BUTTON = 3


class PlotPane(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l", "arrow(1, 0)"),
        Binding("left,h", "arrow(-1, 0)"),
        Binding("up,k", "arrow(0, 1)"),
        Binding("down,j", "arrow(0, -1)"),
    ]

    def __init__(self, session: Session, glides: bool) -> None:
        super().__init__(session, "plot")
        self._glide = Glide(glides)
        self._scene: tuple[object, DataScene] | None = None
        self._limits: tuple[object, SteadyLimits] | None = None
        self._weight_map: tuple[object, WeightMap] | None = None
        self._hidden_scene: tuple[object, HiddenScene] | None = None

    def _views(self) -> dict[str, Rect]:
        """Where there is room, the data stands beside the other views. A walkthrough's page shows only its own."""
        session, (width, height) = self.session, self.outer_size
        name = "data" if session.is_quizzing and session.view.name != "images" else session.view.name
        has_room = width >= _WIDTH_FOR_TWO_VIEWS and not session.walkthrough
        if name in ("data", "images") or not (
            has_room or (name == "hidden" and width >= _WIDTH_FOR_HIDDEN_SPACE_BESIDE)
        ):
            return {name: Rect(0, 0, width, height)}
        return {"data": Rect(0, 0, width // 2, height), name: Rect(width // 2, 0, width - width // 2, height)}

    def scene(self) -> DataScene:
        session, view = self.session, self.session.view
        place = self._views().get("data", Rect(0, 0, *self.outer_size))
        # A key typed ahead can come before the pane has been laid out.
        size = (place.width - 2, place.height - 2) if place.width else (60, 20)
        projection = view.projection(session.experiment.run)
        key = projection, size, view.windows["data"], session.look
        if self._scene is None or self._scene[0] != key:
            blank, is_edited = Grid.blank(*size, session.look), session.experiment.source is None
            if is_edited and self._limits and self._limits[0] is view.spell and self._limits[1].suits(projection):
                projection = self._limits[1].applied_to(projection, blank)
            else:
                self._limits = view.spell, SteadyLimits(projection)
            self._scene = key, DataScene(projection, blank, session.counted.learner, view.windows["data"])
        return self._scene[1]

    @property
    def is_animating(self) -> bool:
        """Whether the next frame would differ, though nothing else changes."""
        is_counting = self._scene is not None and self._scene[1].boundaries.is_unfinished
        return "data" in self._views() and (self._glide.is_under_way or is_counting)

    def draw(self, grid: Grid) -> None:
        views = self._views()
        if "data" not in views:
            self._glide.stop()
        draw_view = {
            "data": self._draw_data,
            "neuron": self._draw_neuron,
            "weights": self._draw_weights,
            "images": self._draw_images,
            "hidden": self._draw_hidden_space,
            "gram": self._draw_gram,
        }
        for name, place in views.items():
            part = grid.part(*place)
            caption = draw_view[name](part.part(1, 1, part.width - 2, part.height - 2))
            self.frame(part, f"Plot: {caption.title}" if caption.title else "Plot")
            part.footnote(caption.legend)
            if name in ("data", "images"):
                self._write_accuracy(part, name, caption.title)

    def _draw_data(self, grid: Grid) -> Caption:
        session, scene = self.session, self.scene()
        drawn = self._glide.line_now(session.counted.weights_on_show, session.playback)
        return scene.draw(grid, overlay_for(session, drawn, scene.projection.kind))

    def _draw_images(self, grid: Grid) -> Caption:
        session, experiment = self.session, self.session.experiment
        is_hidden = session.hides(Hidden.MISTAKES) or session.hides(Hidden.COUNTS)
        frame = ImageFrame(
            experiment.standing.weights_on_show,
            session.upcoming or experiment.step,
            tells_result=session.upcoming is None,
            judged=None if is_hidden else session.counted.shown,
        )
        return draw_images(grid, frame)

    def _draw_neuron(self, grid: Grid) -> Caption:
        session, experiment = self.session, self.session.experiment
        step, told = session.upcoming or experiment.step, Told.UPDATE
        is_asked = session.upcoming is not None and session.walkthrough is not None and session.walkthrough.is_asking
        if is_asked or session.hides(Hidden.LINE):
            told = Told.INPUTS
        elif session.upcoming is not None:
            told = Told.OUTPUT
        if isinstance(experiment.learner, Dual | Network):
            return draw_network(grid, experiment.learner, step, told)
        if isinstance(experiment.learner, Layer):
            return draw_layer(grid, experiment.learner, step if isinstance(step, ClassStep) else None, told)
        labelled = in_words if session.hides(Hidden.SYMBOLS) else in_symbols
        return draw_neuron(grid, labelled(experiment.learner, step if isinstance(step, Step) else None, told))

    def _draw_hidden_space(self, grid: Grid) -> Caption:
        session, network = self.session, self.session.counted.weights_on_show
        run, window = session.experiment.run, session.view.windows["hidden"]
        assert isinstance(run, NetworkRun) and isinstance(network, Network)
        if not run.rows:
            return Caption("hidden space", [])
        key = network, grid.codes.shape, grid.look, window
        if self._hidden_scene is None or self._hidden_scene[0] != key:
            self._hidden_scene = key, HiddenScene(run, network, Grid.blank(grid.width, grid.height, grid.look), window)
        return self._hidden_scene[1].draw(grid, bare_overlay(session, network))

    def _draw_gram(self, grid: Grid) -> Caption:
        session, experiment = self.session, self.session.experiment
        step = session.upcoming or experiment.step
        dual = experiment.run.learner(experiment.timeline.state(step.number - 1) if step else experiment.state)
        assert isinstance(dual, Dual)
        return draw_gram(grid, dual, step.index if step else None)

    def _draw_weights(self, grid: Grid) -> Caption:
        session, view = self.session, self.session.view
        key = session.experiment, view.weights
        if self._weight_map is None or self._weight_map[0] != key:
            self._weight_map = key, WeightMap(session.experiment, *view.weights)
        can_replay = session.playback.is_at_most(FASTEST_REPLAYING_SPEED)
        return draw_weight_space(grid, self._weight_map[1], view.windows["weights"], can_replay)

    def _write_accuracy(self, grid: Grid, view: str, title: str) -> None:
        """That of the result, unless this view cannot draw it."""
        experiment, counted = self.session.experiment, self.session.counted
        kind = self.scene().projection.kind if view == "data" else None
        if self.session.hides(Hidden.COUNTS) or not experiment.run.rows or kind is Kind.PAIR:
            return
        model, name = counted.result, experiment.run.keeper.name
        if not isinstance(model, Line) and kind is Kind.EXACT:
            model, name = counted.learner, "last"
        scores = {"train": model.train.accuracy, "test": model.test.accuracy}
        text = ", ".join(f"{part} {percent(score)}" for part, score in scores.items() if score is not None)
        text = (f"{name}: {text}" if name else text) + self.session.when_counted
        if len(text) + grid.measure(title) + 14 < grid.width:
            grid.right(0, f" {text} ", Ink.TEXT, grid.width - 2)

    def _sheet(self) -> Sheet:
        scene = self.scene()
        return Sheet(scene.projection.x, scene.projection.y, scene.area.width, scene.area.height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Outside a mode, ↑ and ↓ are left to scroll a walkthrough's page."""
        mode = self.session.mode
        return action != "arrow" or parameters[0] != 0 or (mode is not None and mode.takes_arrows)

    def action_arrow(self, across: int, up: int) -> None:
        mode = self.session.mode
        if mode is not None and mode.takes_arrows:
            request(self, mode.move, self._sheet(), across, up)
        else:
            request(self, actions.step_on if across > 0 else actions.step_back, self.session)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, direction: int) -> None:
        if event.ctrl:
            request(self, self.session.view.zoom, -direction)
        elif not self.session.prompt:
            request(self, actions.step_on if direction > 0 else actions.step_back, self.session)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if isinstance(mode := self.session.mode, Editing) and (spot := self._spot(event)):
            request(self, mode.hover, spot)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if isinstance(mode := self.session.mode, Editing) and (spot := self._spot(event)):
            request(self, mode.press, spot, _button(mode, event))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if isinstance(mode := self.session.mode, Editing) and (spot := self._spot(event)):
            request(self, mode.release, spot, _button(mode, event))

    def _spot(self, event: events.MouseEvent) -> Spot | None:
        if "data" not in self._views() or self.session.prompt:
            return None
        scene, cell = self.scene(), self.cell_under(event)
        if not scene.area.contains(cell.x - 1, cell.y - 1):
            return None
        column, row = cell.x - 1 - scene.area.x, cell.y - 1 - scene.area.y
        return Spot(self._sheet(), column, row, scene.index_at(column, row))


def _button(mode: Editing, event: events.MouseEvent) -> Callable[[], None]:
    return mode.use_second_button if event.button == _RIGHT_BUTTON else mode.use_first_button
