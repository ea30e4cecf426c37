"""What is particular to a rule in the plot: the vote's boundary, the margin's band, and a sigmoid's shading."""

import numpy as np
import pytest

from perceptron_tui.learning.models import vote
from perceptron_tui.plotting.palette import OUTPUT_LEVELS, Ink, Look, Paper
from tests.support import family
from tests.support.headless import Headless

X, LABELS = [[3, 3], [4, 3], [1, 1], [0, 2], [2, 4], [3, 1]], [1, 1, 0, 0, 1, 0]
POINTS = [[*x, label] for x, label in zip(X, LABELS, strict=True)]


def plot_of(app):
    """The plot's cells, and the point at the centre of each."""
    scene = app.screen.plot.scene()
    plot = app.plot.part(1 + scene.area.x, 1 + scene.area.y, *scene.area[2:])
    across = [scene.projection.x.at((column + 0.5) / plot.width) for column in range(plot.width)]
    up = [scene.projection.y.at(1 - (row + 0.5) / plot.height) for row in range(plot.height)]
    return plot, np.meshgrid(across, up)


def test_the_regions_at_the_end_are_the_votes_and_not_the_last_lines():
    rows, _ = family.train(X, LABELS, "voted", rate=1, epochs=4)
    plot, (a, b) = plot_of(Headless(points=POINTS, rule="voted", rate=1, epochs=4).press("G"))
    elected = np.vectorize(lambda *x: family.vote(rows, x, "positive"))(a, b)
    is_plain = (plot.codes == ord(" ")) & np.isin(plot.papers, (Paper.POSITIVE, Paper.NEGATIVE))
    assert is_plain.mean() > 0.7 and ((plot.papers == Paper.POSITIVE) == elected)[is_plain].all()
    bias, w1, w2 = map(float, rows[-1].weights)
    assert ((bias + w1 * a + w2 * b >= 0) != elected)[is_plain].any()


def test_a_long_count_of_votes_is_spread_over_frames(monkeypatch):
    monkeypatch.setattr(vote, "_SUMS_AT_ONCE", 100_000)
    app = Headless("overlap", rule="voted", epochs=30).press("G")
    assert "counting the votes" in app.pane("plot")
    for _ in range(100):
        app.settle()
    assert "counting" not in app.pane("plot") and not app.screen.needs_frame


@pytest.mark.parametrize(("options", "margin"), [({"update_margin": 0.8}, 0.8), ({"rule": "passive-aggressive"}, 1)])
def test_the_band_lies_where_the_sum_is_the_margin(options, margin):
    app = Headless(points=POINTS, init="-4,1,1", **options)
    plot, (a, b) = plot_of(app)
    sums = (a + b - 4)[(plot.inks == Ink.ACCENT) & (plot.codes > 0x2800)]
    is_edge = np.abs(np.abs(sums) - margin) < 0.2
    assert np.count_nonzero(is_edge & (sums > 0)) > 15 and np.count_nonzero(is_edge & (sums < 0)) > 15
    assert "margin" in app.pane("plot")


def test_the_shading_is_the_sigmoids_output():
    plot, (a, b) = plot_of(Headless(points=POINTS, rule="logistic", init="-6.01,1.5,1.2"))
    levels = (OUTPUT_LEVELS / (1 + np.exp(6.01 - 1.5 * a - 1.2 * b))).astype(int)
    assert (plot.papers == Paper.OUTPUT + levels).all() and len(np.unique(levels)) == OUTPUT_LEVELS


def test_without_colour_the_doubtful_band_is_dotted():
    plot, (a, b) = plot_of(Headless(points=POINTS, rule="sigmoid", init="-6,1.5,1.2", look=Look(colours=0)))
    sums = (1.5 * a + 1.2 * b - 6)[plot.codes == ord("∙")]
    assert len(sums) > 50 and np.abs(sums).max() < np.log(3)


def test_the_exact_view_says_that_it_shows_the_last_weights_and_not_the_vote():
    app = Headless("iris", features="all", positive="virginica", rule="voted", epochs=3).press("G")
    data, weights = app.experiment.dataset, app.experiment.line.classifier
    right = np.mean((data.X @ weights.weights + weights.bias >= 0) == data.train.classes)
    assert f"last: train {round(100 * right, 1):g}%" in app.pane("plot") and "vote" not in app.pane("plot")
