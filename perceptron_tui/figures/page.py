"""What every figure has around its chart: a title, the step, a legend and a note."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Ruler
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.text import Text

from perceptron_tui.experiment import Experiment
from perceptron_tui.figures.lettering import printable
from perceptron_tui.figures.moments import moments_until
from perceptron_tui.figures.style import COLOURS
from perceptron_tui.figures.subject import Subject
from perceptron_tui.files.exports import model_words
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.state import State
from perceptron_tui.notation import counted, plain, shortened
from perceptron_tui.plotting.geometry import CELL_ASPECT, Axis, same_scale
from perceptron_tui.plotting.palette import Ink

HEIGHT_OVER_WIDTH = 0.7
"""Of a plane."""
_INCHES = 8, 5
# As shares of the page's height.
_HEAD, _FOOT = 0.125, 0.055
_MARGIN = 0.02
_ROUNDS_OF_LAYOUT = 2
"""After one, the labels of axes with a fixed shape can still stick out."""
_ENDINGS = {"converged": ", converged", "limit": ", at the limit", "diverged": ", diverged"}
_LONGEST_NAME, _LONGEST_AXIS_NAME = 26, 44
_ENTRIES_IN_A_COLUMN = 17
_MOST_TICKS_ACROSS, _MOST_TICKS_UPWARDS = 8, 7
_ROOM_FOR_TICKS = 44
"""In characters, across."""


def to_one_scale(x: Axis, y: Axis) -> tuple[Axis, Axis]:
    return same_scale(x, y, 100 * CELL_ASPECT, 100 * HEIGHT_OVER_WIDTH)


class Page:
    def __init__(self, experiment: Experiment, *, is_animated: bool, embeds_fonts: bool) -> None:
        self.experiment, self.is_animated, self._embeds_fonts = experiment, is_animated, embeds_fonts
        self._layout = ConstrainedLayoutEngine(rect=(_MARGIN / 2, _FOOT, 1 - _MARGIN, 1 - _HEAD - _FOOT))
        self.figure = Figure(_INCHES, layout=self._layout)
        self.canvas = FigureCanvasAgg(self.figure)
        settings, muted = experiment.settings, COLOURS[Ink.MUTED]
        title = f"{self.name(experiment.dataset.about.name)}: {settings.rule} rule{model_words(settings)}"
        self.figure.text(_MARGIN, 0.975, title, size=13, weight="bold", va="top")
        self._standing = self.figure.text(_MARGIN, 0.915, "", size=10.5, va="top")
        self._note = self.figure.text(_MARGIN, 0.03, "", size=10, color=muted)
        self._entries: dict[tuple[str, int | None], Artist] = {}
        self._has_scale = False
        self.changing: list[Text] = [self._standing, self._note]
        """The words that may differ from one frame to the next."""

    def name(self, text: str, longest: int = _LONGEST_NAME) -> str:
        """The user's text as it can be printed. An SVG leaves the fonts to whatever shows it."""
        short = plain(shortened(text, longest))
        return printable(short) if self._embeds_fonts else short

    def tell(self, model: Predictor, whose: str = "", note: str = "") -> None:
        """The step, and how many rows the model that is drawn gets wrong."""
        experiment = self.experiment
        run, state = experiment.run, experiment.state
        where = f"Step {state.step:,}, {counted(state.updates, run.rule.update_noun)}"
        ending = _ENDINGS.get(experiment.outcome or "", "")
        wrong = f"{model.train.wrong:,} of {model.train.rows:,}"
        if model.test.rows:
            wrong += f" training, {model.test.wrong:,} of {model.test.rows:,} test"
        self._standing.set_text(f"{where}{ending}. Wrong{f' ({whose})' if whose else ''}: {wrong} rows.")
        self._note.set_text(self.name(note, 110))

    def plane(self, x: Axis, y: Axis | None) -> Axes:
        """Its coordinates are a scene's u and v, and its ticks are in the user's units."""
        axes = self.figure.add_subplot(xlim=(0, 1), ylim=(0, 1), autoscale_on=False)
        axes.set_box_aspect(HEIGHT_OVER_WIDTH if y else HEIGHT_OVER_WIDTH / 2)
        longest = max((len(label) for _, label in x.ticks(_MOST_TICKS_ACROSS)), default=0)
        across = x.ticks(min(_MOST_TICKS_ACROSS, _ROOM_FOR_TICKS // (longest + 1)))
        self._set_ticks(axes.xaxis, across, x)
        if len(across) * (longest + 1) > _ROOM_FOR_TICKS and x.categories:
            axes.tick_params("x", labelrotation=90, labelsize=9)
        self._set_ticks(axes.yaxis, y.ticks(_MOST_TICKS_UPWARDS) if y else [], y or x)
        self.changing += [axes.xaxis.label, axes.yaxis.label]
        return axes

    def _set_ticks(self, ruler: Ruler, ticks: Sequence[tuple[float, str]], axis: Axis) -> None:
        labels = [self.name(label) if axis.categories else label.replace("-", "\N{MINUS SIGN}") for _, label in ticks]
        ruler.set_ticks([min(max(share, 0), 1) for share, _ in ticks], labels)

    def name_axes(self, axes: Axes, names: tuple[str, str]) -> None:
        axes.set_xlabel(self.name(names[0], _LONGEST_AXIS_NAME))
        axes.set_ylabel(self.name(names[1], _LONGEST_AXIS_NAME))

    def explain(self, label: str, sample: Artist, key: int | None = None) -> None:
        """Add to the legend, once. A class has a `key`, since its name may be the same as any other label."""
        self._entries.setdefault((label, key), sample)

    def plot(self, axes: Axes, u: Any, v: Any, label: str, key: int | None = None, **look: Any) -> None:
        """Lines or marks, with their entry in the legend."""
        axes.plot(u, v, **look)
        self.explain(label, Line2D([], [], **look), key)

    def add_scale(self, colours: ScalarMappable, beside: Axes | Sequence[Axes], label: str, **look: Any) -> None:
        """A colour bar, once."""
        if not self._has_scale:
            self.figure.colorbar(
                colours, ax=beside, label=label, shrink=0.75, aspect=25, pad=0.03, panchor=False, **look
            )
            self._has_scale = True

    def finish(self) -> None:
        """Add the legend, and settle where everything goes."""
        if self._entries:
            columns = (len(self._entries) - 1) // _ENTRIES_IN_A_COLUMN + 1
            self.figure.legend(
                self._entries.values(),
                [label for label, _ in self._entries],
                loc="outside right center",
                ncols=columns,
                fontsize=10 if columns == 1 else 8,
                columnspacing=0.8,
            )
        for _ in range(_ROUNDS_OF_LAYOUT):
            self._layout.execute(self.figure)
        self.figure.set_layout_engine("none")


class Chart(ABC):
    """It sets up axes that suit all of `moments`, so that they stand still in an animation."""

    axes: Sequence[Axes]
    """All that `draw` adds is on these."""

    def __init__(self, page: Page, subject: Subject, moments: Sequence[State]) -> None:
        """The experiment stands at the last of them."""
        self.page, self.subject, self.moments = page, subject, moments
        self.experiment, self.run = page.experiment, page.experiment.run
        self.axes = self.set_up()

    @abstractmethod
    def set_up(self) -> Sequence[Axes]: ...

    @abstractmethod
    def draw(self) -> None:
        """At the experiment's position."""

    def course(self) -> Sequence[State]:
        """The way to the last moment."""
        return self.moments if self.page.is_animated else moments_until(self.experiment)

    def tell(self, model: Predictor, note: str = "") -> None:
        """Where the run keeps a result of its own, it says which of the two was counted."""
        kept = self.run.keeper.name
        is_result = model is self.experiment.result
        self.page.tell(model, kept if is_result or not kept else "last weights", note)

    def content(self) -> list[Artist]:
        """What `draw` added, from the lowest to the uppermost."""
        kinds = (
            kind for axes in self.axes for kind in (axes.images, axes.collections, axes.patches, axes.lines, axes.texts)
        )
        return sorted((artist for kind in kinds for artist in kind), key=Artist.get_zorder)
