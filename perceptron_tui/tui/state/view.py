"""What the plot pane is asked to show."""

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.run import Run
from perceptron_tui.plotting.geometry import Window
from perceptron_tui.plotting.lead_projection import projection_for
from perceptron_tui.plotting.pictures import is_of_pictures
from perceptron_tui.plotting.projection import Projection, first_across
from perceptron_tui.teaching.lessons import VIEWS, views_for
from perceptron_tui.tui.state.turning import turned

_FIXED = ("neuron", "images", "gram")


class View:
    def __init__(self) -> None:
        self.name = VIEWS[0]
        self.shows_widest = False
        self._prepared: Projection | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        """For other data."""
        self.features: tuple[int | None, int | None] = None, None
        self.weights = 0, 1
        self.windows = dict.fromkeys(VIEWS, Window())
        self.spell = object()
        """Stands for the time that this data is on show, edits included."""
        self._projection: tuple[object, Projection] | None = None

    def choose(self, name: str, shows_widest: bool | None = None) -> None:
        self.name = name
        if shows_widest is not None:
            self.shows_widest = shows_widest

    def choose_first(self, run: Run) -> None:
        """Rows that are plainly pictures open as pictures, and others never do."""
        if is_of_pictures(run.dataset):
            self.name = "images"
        elif self.name == "images":
            self.name = "data"
        self.suit(run)

    def suit(self, run: Run) -> None:
        if self.name not in views_for(run):
            self.name = "data"

    def go_on(self, run: Run) -> None:
        self.name = turned(views_for(run), self.name, 1)

    def zoom(self, by: int) -> None:
        self._set_window(self.windows[self.name].zoomed(by))

    def pan(self, across: int, up: int) -> None:
        self._set_window(self.windows[self.name].panned(across, up))

    def show_whole(self) -> None:
        self._set_window(Window())

    def _set_window(self, window: Window) -> None:
        if self.name in _FIXED:
            raise InputError("This view always fits its pane. v goes to a view that can be zoomed and moved.")
        self.windows[self.name] = window

    def next_axis(self, run: Run, axis: int) -> None:
        count = run.width + run.settings.learns_bias if self.name == "weights" else len(run.dataset.inputs)
        if self.name in _FIXED or self.name == "hidden" or count <= 2:
            raise InputError("[ and ] choose the axes when there are more than two features or weights to show.")
        self.show_whole()
        if self.name == "weights":
            self._next_weight(axis, count)
        elif not run.is_one_line and self.features[1] is None:
            self._next_feature(1, count, first_across(run))  # the view of the leads has no feature across
        else:
            self._next_feature(axis, count, first_across(run))

    def _next_weight(self, axis: int, count: int) -> None:
        chosen = [index % count for index in self.weights]
        chosen[axis] = _after(chosen[axis], chosen[1 - axis], count)
        self.weights = chosen[0], chosen[1]

    def _next_feature(self, axis: int, count: int, usual_across: int) -> None:
        """After the last feature upwards comes the exact view again."""
        across, up = self.features
        across = usual_across if across is None else across
        if axis == 0:
            self.features = _after(across, up, count), up
        else:
            later = range(0 if up is None else up + 1, count)
            self.features = across, next((index for index in later if index != across), None)

    def prepare(self, experiment: Experiment) -> None:
        """Do the slow part of a large experiment's first frame. Called on a background thread."""
        projection = projection_for(experiment.run)
        projection.fitted_to(experiment.learner)
        if experiment.learner.train.rows:  # which also leaves the first count of mistakes cached
            self._prepared = projection

    def projection(self, run: Run) -> Projection:
        """The same one for as long as the points lie the same."""
        key = run.dataset, run.inputs, run.settings.bias == "none", run.neurons, run.is_one_line, self.features
        if self._projection is None or self._projection[0] != key:
            prepared, self._prepared = self._prepared, None
            if prepared is None or prepared.run is not run or self.features != (None, None):
                prepared = projection_for(run, *self.features)
            self._projection = key, prepared
        return self._projection[1]


def _after(index: int, taken: int | None, count: int) -> int:
    following = (index + 1) % count
    return (following + 1) % count if following == taken else following
