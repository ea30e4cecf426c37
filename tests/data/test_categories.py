"""Text columns as inputs, from the table to the prediction."""

import json
from pathlib import Path

import pandas as pd
import pytest

from perceptron_tui import Dataset, InputError, fit, load
from perceptron_tui.files.exports import points_text
from tests.support import paper
from tests.support.headless import Headless
from tests.support.tables import CYCLING, written

INPUTS = ["sky=clear", "sky=grey", "sky=storm", "road=wet", "wind"]
X = [[1, 0, 0, 0, 3], [0, 1, 0, 0, 1], [0, 0, 1, 0, 2], [0, 0, 1, 1, 9], [1, 0, 0, 1, 1], [0, 1, 0, 1, 8]]
LABELS = [1, 1, 0, 0, 1, 0]
PEOPLE = "sex,age,buys\nm,20,0\nf,30,1\nm,40,1\nf,10,0\n"


def test_categories_become_inputs(cli):
    record = cli.json("train", written(CYCLING))
    assert (record["features"], record["inputs"]) == (["sky", "road", "wind"], INPUTS)
    assert record["weights"] == list(map(float, paper.train(X, LABELS).weights))
    assert "row 4 (storm, wet): x = (0, 0, 1, 1, 9)" in cli("train", "t.csv", "--explain").out


def test_spelling_makes_no_new_category_and_a_gap_skips_the_row():
    data = load(written(CYCLING.replace("clear,wet", " CLEAR ,Wet.") + "?,dry,1,no\n"))
    assert (data.X.tolist(), data.about.skipped_rows) == (X, 1)


def test_a_test_table_may_end_its_labels_with_a_full_stop():
    data = load(written("sex,age,buys\nm,20,no\nf,30,yes\nm,40,yes\n"), test=written("m,5,yes.\nf,6,no.\n", "u.csv"))
    assert data.test.targets.tolist() == [1, -1]


def test_common_words_among_numbers_are_categories():
    rows = "".join(f"{doors},{i % 3 == 0}\n" for i, doors in enumerate(["2", "3", "4", "5more"] * 3))
    assert load(written("doors,label\n" + rows)).inputs == ("doors=2", "doors=3", "doors=4", "doors=5more")


def test_twelve_categories_are_the_limit():
    def table(count):
        return written("town,n,label\n" + "".join(f"t{i % count}x,{i},{i % 5 > 2}\n" for i in range(2 * count)))

    assert len(load(table(12)).inputs) == 13
    assert load(table(13)).inputs == ("n",)


@pytest.mark.parametrize("header", ["wind,road,sky\n", ""])
def test_predict_leaves_a_new_category_empty_and_names_it(cli, header):
    cli.json("train", written(CYCLING), "--save", "m.json")
    rows = [["Clear", "dry", "3"], ["fog", "dry", "1"], ["storm", "wet", "9"], ["grey", "", "1"]]
    cli("predict", "m.json", written(header + "".join(",".join(row[:: -1 if header else 1]) + "\n" for row in rows)))
    assert [line.split(",")[-1] for line in cli.out.splitlines()] == ["prediction", "yes", "", "no", ""]
    assert cli.status == 0 and "'fog' in 'sky'" in cli.err and "missing value in " in cli.err


def test_a_test_table_takes_the_categories_of_training():
    data = load(written(CYCLING), test=written("sky,road,wind,cycle\nstorm,wet,1,no\nfog,wet,1,no\n", "u.csv"))
    assert data.test.X.tolist() == [[0, 0, 1, 1, 1]] and "'fog' in 'sky'" in data.about.notes[-1]


def test_a_category_that_the_split_keeps_from_training_has_no_input():
    name = written(CYCLING + CYCLING.partition("\n")[2] + "fog,wet,1,no\n")
    held_back = set()
    for seed in range(12):
        data = load(name, test_size=0.4, seed=seed)
        is_held_back = 13 not in data.train.numbers
        assert ("sky=fog" not in data.inputs) == is_held_back == ("'fog'" in data.about.notes[-1])
        held_back.add(is_held_back)
    assert held_back == {True, False}


def test_saved_and_exported_categories_come_back(cli):
    trained = cli.json("train", written(CYCLING), "--save", "m.json")
    assert "".join(points_text(load("t.csv"))) == CYCLING
    Path("t.csv").unlink()
    assert cli.json("train", "m.json") == trained
    record = json.loads(Path("m.json").read_text())
    record["about"]["categories"].pop()
    assert "damaged" in cli.refusal("train", written(json.dumps(record), "m.json"))


def test_a_saved_experiment_keeps_the_columns_it_was_saved_with(cli):
    record = json.loads((Path(__file__).parent.parent / "fixtures" / "version-1-edited-points.json").read_text())
    record["about"]["features"] = ["one", "a"]
    record["train"]["x"] = [[1, 1], [1, 2], [1, 5]]
    assert cli.json("train", written(json.dumps(record), "m.json"))["inputs"] == ["one", "a"]


@pytest.mark.parametrize("kind", ["str", "category", "object"])
def test_a_data_frame_of_categories(kind):
    frame = pd.read_csv(written(CYCLING)).astype({"sky": kind, "road": kind})
    data = Dataset(frame.drop(columns="cycle"), frame["cycle"])
    assert (list(data.inputs), data.X.tolist()) == (INPUTS, X)
    for model in (fit(data), fit(load("t.csv"))):
        assert model.predict(frame.iloc[:, ::-1]).tolist() == model.predict(X).tolist() == frame["cycle"].tolist()
        with pytest.warns(UserWarning, match="'fog' in 'sky'"):
            assert model.predict([["fog", "dry", 1], ["clear", "dry", 3]]).tolist() == [None, "yes"]


def test_a_missing_category_in_a_frame_is_named():
    with pytest.raises(InputError, match="Row 2 has a missing value in sky"):
        Dataset(pd.DataFrame({"sky": ["clear", None, "grey"]}), [0, 1, 1])


def test_an_axis_shows_its_categories_and_points_stay_on_them():
    app = Headless(written(PEOPLE))
    assert [line.split() for line in app.pane("plot").replace("┃", " ").splitlines()].count(["f", "m"]) == 1
    app.press("a right right right P left left left N t").type("F 25 +")
    assert app.experiment.dataset.X[4:, 0].tolist() == [1, 0, 0]
    assert "'sex' is f or m, not '0.5'" in app.press("t").type("0.5 25 +").words()


def test_of_many_inputs_a_number_runs_across_the_plot_first():
    assert "wind →" in Headless(written(CYCLING)).pane("plot")
