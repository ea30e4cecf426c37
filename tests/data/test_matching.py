"""A second table, a data frame or a series is matched to the model's columns, and never by a guess."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from perceptron_tui import Dataset, InputError, fit, load


def predictions(cli, training, rows, *options):
    Path("train.csv").write_text(training)
    Path("new.csv").write_text(rows)
    cli("train", "train.csv", "--scale", "standard", "--save", "m.json", *options)
    cli("predict", "m.json", "new.csv")
    return cli.err or [line.rpartition(",")[2] for line in cli.out.splitlines()[1:]]


PEOPLE = "id,h,w,label\n1,150,50,0\n2,190,90,1\n"


def test_a_row_with_two_readings_is_not_guessed(cli):
    assert "two readings" in predictions(cli, PEOPLE, "190,90,1\n")
    assert "two readings" in predictions(cli, "a,b,label\n0,1,0\n1,0,1\n", "1,0\n", "--features", "b,a")


def test_the_label_column_settles_which_reading_fits(cli):
    assert predictions(cli, PEOPLE, "7,190,90\n") == ["1"]
    assert load("train.csv", test=write("190,90,1\n")).test.X.tolist() == [[190, 90]]
    assert predictions(cli, "label,a,b\nno,0,5\nyes,9,5\n", "9,5,yes\n") == ["yes"]


def write(text):
    Path("test.csv").write_text(text)
    return "test.csv"


def test_a_heading_that_names_the_label_is_never_taken_as_a_feature():
    test = load("and", test=write("label,p,q\n0,1,0\n1,1,1\n")).test
    assert (test.X.tolist(), test.targets.tolist()) == ([[1, 0], [1, 1]], [-1, 1])


def test_many_distinct_labels_take_one_look_up_each(monkeypatch):
    from perceptron_tui.data import table

    calls = []
    monkeypatch.setattr(table, "name_key", lambda name: calls.append(name) or name)
    Path("many.csv").write_text("a,label\n" + "".join(f"{i},n{i}\n" for i in range(2000)))
    assert len(load("many.csv", positive="n1", test="many.csv").test) == 2000
    assert len(calls) < 10 * 2000


@pytest.fixture
def model():
    """It says 1 when a is 1, whatever b is."""
    return fit(Dataset(pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}), [0, 0, 1, 1]))


def test_frames_and_series_are_matched_by_name(model):
    assert model.predict(pd.DataFrame({"B": [0, 1], "note": ["x", "y"], "A": [1, 0]})).tolist() == [1, 0]
    assert model.predict(pd.Series({"b": 0, "a": 1})).tolist() == [1]
    assert model.predict(pd.DataFrame([[1, 0]])).tolist() == model.predict(pd.Series([1, 0])).tolist() == [1]


@pytest.mark.parametrize("rows", [pd.DataFrame({"p": [1], "q": [0]}), pd.Series({"b": 0, "c": 1})])
def test_names_that_say_otherwise_are_an_error(model, rows):
    with pytest.raises(InputError, match="lacks the model's a"):
        model.predict(rows)


def test_feature_names_given_beside_a_frame():
    frame = pd.DataFrame({"a": [0, 1], "b": [5, 4]})
    assert Dataset(frame, [0, 1], features=["b", "a"]).X.tolist() == [[5, 0], [4, 1]]
    assert fit(Dataset(frame, [0, 1], features=["p", "q"])).predict(frame[["b", "a"]]).tolist() == [0, 1]


@pytest.mark.parametrize("gap", [pd.NA, None, np.nan])
@pytest.mark.parametrize("labels", [[0, 1], ["a", "b"]])
def test_a_missing_label_is_named_as_such(gap, labels):
    for y in ([gap, *labels], [*labels, gap]):
        with pytest.raises(InputError, match="missing label"):
            Dataset([1, 2, 3], pd.Series(y))
