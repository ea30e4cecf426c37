"""Pictures of several classes agree with the numbers."""

import random

import numpy as np
import pytest

from perceptron_tui import Dataset, Settings, load
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.schemes import SCHEMES
from perceptron_tui.plotting.data_scene import DataScene, Overlay
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.image_scene import ImageFrame, draw_images
from perceptron_tui.plotting.lead_projection import projection_for
from perceptron_tui.plotting.palette import WRONG_INKS, Look, Paper
from perceptron_tui.plotting.picture_layout import lay_out
from perceptron_tui.plotting.symbols import symbols_for


def drawn(experiment):
    grid = Grid.blank(70, 24, Look())
    scene = DataScene(projection_for(experiment.run), grid.copy(), experiment.learner)
    scene.draw(grid, Overlay(experiment.learner))
    return scene, grid.part(*scene.area)


@pytest.mark.parametrize("multiclass", SCHEMES)
def test_a_place_is_tinted_for_the_class_that_is_predicted_there(multiclass):
    chance = random.Random(multiclass)
    for seed in range(8):
        options = {"scale": chance.choice(["none", "standard"]), "lift": chance.choice(["none", "squares"])}
        settings = Settings(multiclass=multiclass, class_tie=chance.choice(["first", "last"]), **options)
        data = load("blobs", classes=chance.randint(3, 6), samples=12, noise=0.2, seed=seed)
        experiment = Experiment(data, settings).go(chance.choice([0, 2, 5, 30]))
        (scene, plot), learner = drawn(experiment), experiment.learner

        def scores(X, learner=learner, options=options):
            inputs = np.c_[X, X**2] if options["lift"] == "squares" else X
            return (inputs @ learner.user_weights.T + learner.user_bias).round(9)

        places = scores(scene.projection.points(plot.width, plot.height))
        order = slice(None, None, -1 if settings.class_tie == "last" else 1)
        winners = np.arange(places.shape[1])[order][places[:, order].argmax(axis=1)].reshape(plot.papers.shape)
        is_blank = plot.codes == ord(" ")
        assert is_blank.mean() > 0.6 and (plot.papers == Paper.REGION + winners)[is_blank].all()
        cells = scene._marks.cells
        for x, own, cell in zip(data.X, data.y, cells, strict=True):
            predicted, place = (
                np.arange(places.shape[1])[order][scores(x[None])[0, order].argmax()],
                divmod(cell, plot.width),
            )
            if np.count_nonzero(cells == cell) == 1:
                assert plot.papers[place] == Paper.REGION + predicted
                assert (plot.inks[place] in WRONG_INKS) == (predicted != own)


def test_with_many_features_a_row_is_above_the_line_just_if_it_is_right():
    data = load("iris", classes="all", features="all")
    experiment = Experiment(data, Settings(order="shuffle", init="uniform")).go(400)
    projection, learner = drawn(experiment)[0].projection, experiment.learner
    u, v = projection.positions(learner)
    is_right = (data.X @ learner.user_weights.T + learner.user_bias).argmax(axis=1) == data.train.classes
    assert 0 < is_right.mean() < 1 and np.array_equal(projection.y.low + v * projection.y.span > 0, is_right)
    assert np.array_equal(np.floor(3 * u), data.train.classes)


@pytest.mark.parametrize(
    "names", ["abc", "abcde", "0123456789", ["A", "B", "B+", "C", "D", "F"], [f"k{i}" for i in range(30)]]
)
def test_marks_differ_in_ascii_too(names):
    for look in (Look(), Look(is_ascii=True)):
        symbols = symbols_for(list(names))
        assert all(each.mark == name or each.mark not in names for each, name in zip(symbols, names, strict=True))
        assert len({look.spell(each.mark) for each in symbols}) == len(names)
        assert len({look.spell(each.test_mark) for each in symbols}) == len(names)


def test_an_update_adds_the_picture_to_one_class_and_takes_it_from_another():
    corner = np.zeros((4, 4))
    corner[:2, 3] = 1
    data = Dataset([corner.ravel(), np.ones(16), -np.ones(16)], [2, 0, 1])
    experiment, grid = Experiment(data, Settings(rate=1)).go(1), Grid.blank(60, 16, Look())
    draw_images(grid, ImageFrame(experiment.learner, experiment.step, True, experiment.shown))
    layout = lay_out(60, 16, (4, 4), 3)
    assert layout.zoom == 4
    expected = np.kron(corner, np.ones((2, 4)))
    for place, sign in zip(layout.weights, (-1, 0, 1), strict=True):
        assert np.array_equal(grid.part(*place).papers, Paper.WEIGHT + 5 + 5 * sign * expected)
    assert all(words in str(grid) for words in ("added to 2", "taken from 0", "2  +1·x", "wrong: 2 of 3"))


@pytest.mark.parametrize(("pixels", "count"), [((8, 8), 10), ((28, 28), 10), ((5, 7), 26), ((8, 8), 1), ((1, 3), 3)])
def test_pictures_stay_inside_the_pane_and_off_each_other(pixels, count):
    for width, height in ((84, 24), (78, 12), (68, 30), (138, 48)):
        layout, used = lay_out(width, height, pixels, count), np.zeros((height + 9, width + 9), int)
        for x, y, across, down in (*layout.weights, layout.sample, *layout.mistakes):
            used[y : y + down, x : x + across] += 1
        assert used.max() == 1 and used.sum() == used[1:height, :width].sum() and len(layout.weights) == count


def test_no_class_gets_the_name_of_another_for_its_mark():
    assert [each.mark for each in symbols_for(["A+", "A", "B", "C", "D", "fail"])] == list("EABCDF")
