"""Makes the bytes of a figure's file. Importing this loads matplotlib, so callers do so only when they draw."""

import io
import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

import matplotlib.style

from perceptron_tui.experiment import Experiment
from perceptron_tui.figures.animation import animated
from perceptron_tui.figures.data_charts import DataChart, HiddenChart
from perceptron_tui.figures.dual_chart import DualChart
from perceptron_tui.figures.error_chart import ErrorChart
from perceptron_tui.figures.image_chart import ImageChart
from perceptron_tui.figures.lettering import families_for
from perceptron_tui.figures.moments import moments_until
from perceptron_tui.figures.page import Chart, Page
from perceptron_tui.figures.paths_chart import PathsChart
from perceptron_tui.figures.style import SETTINGS
from perceptron_tui.figures.subject import ANIMATION, PICTURES, Subject
from perceptron_tui.figures.weight_space_chart import WeightSpaceChart
from perceptron_tui.learning.run import Run

_DOTS_PER_INCH = 200
_CHARTS: dict[str, type[Chart]] = {"data": DataChart, "hidden": HiddenChart, "errors": ErrorChart, PICTURES: ImageChart}
_UNDATED = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
# matplotlib's settings are global, and a figure that the app has cancelled may not have stopped yet.
_ONE_AT_A_TIME = Lock()
# It would remark on each font that it falls back to.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


def rendered(experiment: Experiment, subject: Subject, suffix: str, report: Callable[[float], None]) -> bytes:
    """Of the experiment's position; or for a GIF, of the run up to there. `report` is told the share done."""
    with _styled(experiment):
        chart = chart_of(experiment, subject, suffix)
        if suffix == ANIMATION:
            return animated(chart, report)
        chart.draw()
        chart.page.finish()
        file = io.BytesIO()
        chart.page.figure.savefig(file, format=suffix[1:], dpi=_DOTS_PER_INCH, metadata=_UNDATED.get(suffix))
        return file.getvalue()


def chart_of(experiment: Experiment, subject: Subject, suffix: str) -> Chart:
    page = Page(experiment, is_animated=suffix == ANIMATION, embeds_fonts=suffix != ".svg")
    moments = moments_until(experiment) if page.is_animated else [experiment.state]
    kind = _CHARTS.get(subject.view) or _weight_chart(experiment.run)
    return kind(page, subject, moments)


def _weight_chart(run: Run) -> type[Chart]:
    if run.is_one_line:
        return WeightSpaceChart
    return PathsChart if run.settings.kernel == "none" else DualChart


@contextmanager
def _styled(experiment: Experiment) -> Iterator[None]:
    """From matplotlib's defaults, whatever the user's own settings are."""
    about = experiment.dataset.about
    meanings = [word for words in about.input_meanings for word in words]
    families = families_for("".join([about.name, *about.inputs, *about.class_names, *meanings]))
    style = matplotlib.style.context(["default", SETTINGS, {"font.family": families}])
    with _ONE_AT_A_TIME, style, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # only in an SVG, whose viewer has its own fonts
        yield
