"""The built-in data sets, and choosing rows and columns."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn import datasets

from perceptron_tui import InputError, load
from perceptron_tui.data.generators import SHAPES


def is_separable(data, through_origin=False):
    design = data.X if through_origin else np.column_stack([data.X, np.ones(len(data.X))])
    rows = design * data.train.targets[:, None]
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize(
    ("gate", "outputs"),
    [
        ("and", "00000001"),
        ("or", "01111111"),
        ("nand", "11111110"),
        ("nor", "10000000"),
        ("xor", "01101001"),
        ("majority", "00010111"),
    ],
)
def test_truth_tables(gate, outputs):
    data = load(gate, inputs=3)
    assert "".join(map(str, data.y)) == outputs
    assert data.X[[1, 4]].tolist() == [[0, 0, 1], [1, 0, 0]]
    assert load(gate, inputs=8).X.shape == (256, 8)


@pytest.mark.parametrize("seed", range(8))
def test_generated_sets_keep_their_promises(seed):
    for samples in (2, 3, 30):
        assert is_separable(load("line", samples=samples, seed=seed))
        assert all(load("line", samples=samples, seed=seed, margin=0.5).class_sizes)
        assert is_separable(load("blobs", samples=samples, seed=seed))
        assert is_separable(load("quadrants", samples=samples, seed=seed), through_origin=True)
        assert not is_separable(load("overlap", samples=samples, seed=seed))
    quadrants = load("quadrants", seed=seed, margin=0.3)
    assert (np.sign(quadrants.X) == np.outer(quadrants.train.targets, [-1, 1])).all()
    assert np.abs(quadrants.X @ [1, -1]).min() / 2**0.5 > 0.3


@pytest.mark.parametrize("name", SHAPES)
def test_generated_sets_draw_extra_points_to_test_on(name):
    data = load(name, samples=30, test_size=0.25)
    assert (len(data.train), len(data.test)) == (30, 10)
    assert name == "line" or data.y[:4].tolist() == [1, 0, 1, 0]
    assert data.X.tolist() != load(name, samples=30, seed=1).X.tolist()


def test_bundled_tables_are_scikit_learns():
    iris, cancer = datasets.load_iris(), datasets.load_breast_cancer()
    assert load("iris", features="all", positive="setosa").X.tolist() == iris.data.tolist()
    assert load("iris").X.tolist() == iris.data[:100, [0, 2]].tolist()
    assert load("breast-cancer").X.tolist() == cancer.data.tolist()
    assert (load("breast-cancer").y == cancer.target_names[cancer.target]).all()


def test_penguins_without_measurements_are_skipped_and_counted():
    data = load("penguins")  # 152 Adelie and 124 Gentoo, one of each unmeasured
    assert (len(data.train), data.about.skipped_rows, data.about.positive) == (274, 2, ("Gentoo",))


def test_a_split_keeps_the_classes_in_proportion():
    data = load("iris", positive="setosa", test_size=0.2, seed=5)
    assert ((data.test.targets > 0).sum(), len(data.test)) == (10, 30)
    assert sorted([*data.train.numbers, *data.test.numbers]) == list(range(1, 151))


def test_classes_and_features_can_be_lists_names_or_numbers():
    data = load("iris", positive=["Setosa", "virginica"], features=[4, "Sepal_Width"])
    assert (data.features, data.about.negative) == (("petal_width", "sepal_width"), ("versicolor",))
    assert load("iris", negative="virginica").about.positive == ("setosa", "versicolor")


@pytest.mark.parametrize("points", ["0,1,-1 2,0,1", "0, 1, -1; 2, 0, +1", "(0,1,-1) (2,0,1.0)", "0,1,\u22121\n2,0,1"])
def test_typed_points(points):
    data = load(points=points)
    assert (data.X.tolist(), data.y.tolist()) == ([[0, 1], [2, 0]], [-1, 1])


def test_load_names_an_unknown_keyword():
    with pytest.raises(InputError, match="test_size"):
        load("iris", testsize=3)
