"""Pictures of kernels and networks agree with the numbers."""

import pytest

from perceptron_tui import Settings, fit, load
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.models.predictor import winners
from perceptron_tui.plotting.data_scene import DataScene, Overlay
from perceptron_tui.plotting.geometry import Window
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.hidden_scene import HiddenScene
from perceptron_tui.plotting.lead_projection import projection_for
from perceptron_tui.plotting.palette import Look, Paper

MODELS = [
    {"kernel": "rbf"},
    {"kernel": "rbf", "rule": "voted", "scale": "standard"},
    {"kernel": "polynomial", "degree": 3, "coef0": 0.5, "scale": "standard"},
    {"kernel": "linear", "lift": "squares", "rule": "averaged"},
    {"hidden": 4, "rule": "logistic", "scale": "standard"},
    {"hidden": 9, "rule": "pocket"},
]


@pytest.mark.parametrize("options", MODELS, ids=str)
@pytest.mark.parametrize("data", [{"data": "moons"}, {"data": "blobs", "classes": 3}], ids=str)
def test_a_place_is_drawn_as_the_class_that_is_predicted_there(data, options):
    data, settings = load(**data, samples=20), Settings(epochs=6, **options)
    experiment = Experiment(data, settings).go(120)
    places = projection_for(experiment.run).points(41, 23)
    while (scores := experiment.result.survey(places, (23, 41))) is None:
        pass
    predicted = fit(data, settings).predict(places)
    assert len(set(predicted)) > 1 and winners(scores, experiment.run).tolist() == predicted.tolist()


def test_the_digits_on_a_crowded_plot_add_up_to_the_updates():
    experiment = Experiment(load("moons"), Settings(kernel="rbf")).go(500)
    grid, dual = Grid.blank(80, 30, Look()), experiment.learner
    scene = DataScene(projection_for(experiment.run), grid.copy(), dual)
    scene.draw(grid, Overlay(dual, counts=dual.counts))
    assert sum(int(each) for each in str(grid.part(*scene.area)) if each.isdigit()) == experiment.state.updates > 0


def test_a_count_never_passes_for_a_class_that_is_a_digit():
    experiment = Experiment(load("blobs", classes=7), Settings(kernel="rbf")).go(100)
    plain, counted, dual = Grid.blank(80, 30, Look()), Grid.blank(80, 30, Look()), experiment.learner
    scene = DataScene(projection_for(experiment.run), plain.copy(), dual)
    scene.draw(plain, Overlay(dual))
    scene.draw(counted, Overlay(dual, counts=dual.counts))
    assert dual.counts.any() and str(plain) == str(counted)


def test_in_hidden_space_xor_lies_on_the_two_sides_of_a_line():
    experiment = Experiment(load("xor"), Settings(hidden=2, rule="logistic", seed=2)).go(400)
    grid = Grid.blank(60, 24, Look())
    HiddenScene(experiment.run, experiment.learner, grid.copy(), Window()).draw(grid, Overlay(experiment.learner))
    for mark, paper in (("●", Paper.POSITIVE), ("▲", Paper.NEGATIVE)):
        assert set(grid.papers[grid.codes == ord(mark)]) == {paper}
    assert "(1,1)" in str(grid)
