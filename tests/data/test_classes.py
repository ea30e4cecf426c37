"""Choosing several classes, and rows that are pictures."""

import numpy as np
import pytest

from perceptron_tui import InputError, fit, load
from tests.support.tables import text_of, written


def table(labels):
    return written(text_of([[i * i, i % 7, label] for i, label in enumerate(labels)], "a,b,label"))


@pytest.mark.parametrize(
    ("labels", "classes", "names", "rows"),
    [
        ([10, 9, 2] * 2, (), ["2", "9", "10"], 6),
        (["owl", "Cat", "bat", "cat."], "all", ["bat", "Cat", "owl"], 4),
        (["owl", "cat", "bat"] * 2, "OWL,bat", ["owl", "bat"], 4),
        (['"x, y"', "z"] * 2, "z,x, y,unseen", ["z", "x, y", "unseen"], 4),
        (['"x, y"', "z"] * 2, 'z,"x, y"', ["z", "x, y"], 4),
        ([2, 2], "0,1,2.0", ["0", "1", "2"], 2),
        ([f"k{i:02}" for i in range(30)] * 2, (), [f"k{i:02}" for i in range(30)], 60),
        ([0.5, 1.5, 2.5], "all", ["0.5", "1.5", "2.5"], 3),
    ],
)
def test_the_classes_and_their_order(labels, classes, names, rows):
    data = load(table(labels), classes=classes)
    assert (list(data.about.class_names), len(data.train)) == (names, rows)


@pytest.mark.parametrize(
    ("labels", "options", "words"),
    [
        ([f"k{i}" for i in range(31)] * 2, {}, "At most 30"),
        (range(400), {"classes": "all"}, "measurements"),
        ([18, 25, 31, 44, 52, 67, 25], {}, "measurements"),
        (["versicolor", "setosa", "virginica"], {"classes": "setosa,versicolour"}, "no class 'versicolour'"),
        (list("abc"), {"classes": "x,y"}, "no class 'x'"),
        (list("abc"), {"classes": "a,A"}, "names only one"),
        (list("abc"), {"classes": "all", "positive": "a"}, "either --classes"),
        (list("abc"), {"image": "5x7"}, "35 pixels, but t.csv gives 2 inputs"),
        (list("abc"), {"image": "35"}, "such as 5x7"),
    ],
)
def test_a_refusal_names_the_cause(labels, options, words):
    with pytest.raises(InputError, match=words):
        load(table(labels), **options)


def test_a_class_with_one_row_or_none_is_pointed_out():
    notes = load(table(list("aabbccd")), classes="a,b,c,d,e").about.notes
    assert notes == ("No row is of class 'e'.", "Only one row is of class 'd' (line 8).")


def test_a_split_takes_from_each_class_and_empties_none():
    assert np.bincount(load("iris", classes="all", test_size=0.2).test.classes).tolist() == [10, 10, 10]
    data = load(table([*"aaaaabbbbb", "c", "d"]), classes="all", test_size=0.5)
    assert len(data.test) == 6 and all(data.class_sizes)


def test_a_test_table_may_lack_a_class_but_not_add_one():
    train = written("a,label\n1,x\n2,y\n3,z\n", "train.csv")
    assert load(train, test=written("a,label\n5,z\n")).test.classes.tolist() == [2]
    with pytest.raises(InputError, match="training classes are 'x', 'y' and 'z'"):
        load(train, test=written("a,label\n5,w\n"))


@pytest.mark.parametrize("count", [3, 7, 30])
def test_blobs_are_separable_and_noise_moves_labels_to_other_classes(count):
    clean, noisy = (load("blobs", classes=count, samples=90, margin=0.3, noise=noise) for noise in (0, 0.1))
    assert np.ptp(clean.class_sizes) <= 1 and (clean.y != noisy.y).sum() == 9
    means = np.array([clean.X[clean.y == each].mean(axis=0) for each in range(count)])
    assert (np.linalg.norm(clean.X[:, None] - means, axis=2).argmin(axis=1) == clean.y).all()
    assert count > 3 or fit(clean).outcome == "converged"


def test_a_pixel_that_is_always_on_is_no_bias_input():
    rows = [[1, i % 2, i // 2 % 2, 1, 0, i % 3 == 0, "abc"[i % 3]] for i in range(6)]
    about = load(written(text_of([[*map(int, row[:-1]), row[-1]] for row in rows])), image="2x3").about
    assert (about.picture_size, about.bias_column) == ((2, 3), None)
