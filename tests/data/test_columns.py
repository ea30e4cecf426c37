"""Which column is the label, which are features, and which rows are used."""

import random
from pathlib import Path

import numpy as np
import pytest

from perceptron_tui import Settings, fit, load
from perceptron_tui.errors import ChoiceNeeded
from tests.support import paper
from tests.support.headless import Headless
from tests.support.tables import LABELS, ROWS, X, is_the_plain_table, text_of, written

LONG = ROWS * 4
CODES = random.Random(0).sample(range(100_000, 9_999_999), len(LONG))


def read(rows, header=None, **options):
    return load(written(text_of(rows, header)), **options)


def first(values, rows):
    return [[value, *row] for value, row in zip(values, rows, strict=False)]


@pytest.mark.parametrize(
    ("header", "rows", "label"),
    [
        ("d,x1,x2", [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 1, 1]], "d"),
        ("Outcome,age,smokes", [[0, 20, 1], [1, 60, 1], [0, 30, 0], [1, 50, 0]], "Outcome"),
        ("y,a,b", [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 1, 1]], "y"),
        ("t,age,bought", [[i % 4, i + 0.5, i % 3 == 0] for i in range(12)], "bought"),
        ("verdict,F1,F2", [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 1, 1]], "verdict"),
        ("x,y,side", [[0, 0, "l"], [0, 1, "l"], [1, 0, "r"], [1, 1, "r"]], "side"),
        ("a,b,c,d,e", [[0, 0, 0, 0, 1], [0, 1, 1, 1, 0], [1, 0, 1, 1, 1], [1, 1, 0, 0, 0]], "e"),
        (None, [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]], "column 3"),
        (None, [[*map(int, f"{i:05b}"), i % 3 == 0] for i in range(32)], "column 6"),
        (None, [[23, 1, 0], [41, 0, 1], [35, 1, 1], [19, 0, 0], [52, 0, 1], [28, 1, 0]], "column 3"),
        (None, [[row[2], *row[:2], f"case_{i}"] for i, row in enumerate(ROWS)], "column 1"),
        (None, [[i % 2, i + 0.5, i * 1.5] for i in range(8)], "column 1"),
    ],
)
def test_the_label_is_found_on_evidence(header, rows, label):
    assert read(rows, header).about.label == label


@pytest.mark.parametrize(
    ("header", "rows", "candidates"),
    [
        (None, [[i + 0.5, (-1) ** i, (-1) ** (i // 2)] for i in range(8)], ["2", "3"]),
        (None, [[i + 0.5, i % 3 == 0, i % 3 == 1, i % 3 == 2] for i in np.arange(9)], ["2", "3", "4"]),
        (None, [[i < 12, i % 2, i // 2 % 2] for i in range(24)], ["1", "3"]),
        (None, [[i % 2, 20 * i, 0] for i in range(6)], ["1"]),
        (
            "kind,p,q,r",
            [["ab"[i % 2], *f"{i:03b}".replace("0", "n").replace("1", "y")] for i in range(8)],
            ["kind", "r"],
        ),
        ("class,age,survived", [[i % 2, i, i // 2 % 2] for i in range(8)], ["class", "survived"]),
        ("y,age,bought", [[i % 2, i, i // 2 % 2] for i in range(8)], ["y", "bought"]),
        ("x1,x2,d,output", [[i, i * i, i % 2, i // 2 % 2] for i in range(8)], ["d", "output"]),
        ("x1,x2,d,y", [[i, i * i, i % 2, i // 2 % 2] for i in range(8)], ["d", "y"]),
        ("age,Bought,Sex_f,Sex_m", [[i, i // 2 % 2, i % 2, 1 - i % 2] for i in range(8)], ["Bought", "Sex_m"]),
        ("label,a,class", [[i % 2, i, i // 2 % 2] for i in range(8)], ["label", "class"]),
    ],
)
def test_even_evidence_is_a_question(header, rows, candidates):
    rows = [[int(cell) if isinstance(cell, bool | np.bool_) else cell for cell in row] for row in rows]
    with pytest.raises(ChoiceNeeded, match="Which column") as question:
        read(rows, header)
    assert all(f"--label {name} (" in str(question.value) for name in candidates)


def test_given_options_settle_what_would_be_a_question():
    rows = [[i + 0.5, (-1) ** i, (-1) ** (i // 2)] for i in range(8)]
    assert read(rows, positive=1).about.label == "column 3"
    assert read(rows, features="1,3").about.label == read(rows, drop=3).about.label == "column 2"
    assert load(points=rows).about.label == "column 3"


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (None, first(CODES, LONG)),
        (None, first(range(1, 99), LONG)),
        (None, first(range(99), LONG)),
        ("Sample code number,a,b,k", first(CODES, LONG)),
        ("No.,a,b,k", first(range(1, 99), ROWS)),
        (
            "a,b,ticket,k",
            [
                [*row[:2], f"KX {code}" if code % 3 == 0 else code, row[2]]
                for code, row in zip(CODES, LONG, strict=True)
            ],
        ),
        ("a,b,species,target", [[a, b, "iris" if a == 1 else ("rose", "tulip")[k], k] for a, b, k in ROWS]),
        ("a,b,kind,target", [[a, b, "iris" if a == 1 else ("rose", "tulip")[k], k] for a, b, k in LONG]),
        ("height,a,b,k", first(["160cm", "170 cm"] * 3, ROWS)),
        ("a,b,flower,target", [[*row[:2], ("rose", "tulip")[row[2]], row[2]] for row in LONG]),
        ("set,a,b,k", first(["train"] * 4 + ["test"] * 2, ROWS)),
        ("paid,a,b,k", first(["$3", "$5"] * 3, ROWS)),
        ("when,a,b,k", first(["2024-01-05", "2024-01-06"] * 3, ROWS)),
        (None, [[*row[:2], 1 - row[2], row[2]] for row in ROWS]),
    ],
)
def test_columns_that_are_not_features_are_left_out_and_named(header, rows):
    data = read(rows, header)
    assert data.X.tolist() == X * (len(rows) // 6)
    assert [note for note in data.about.notes if note.startswith("Left out")]


@pytest.mark.parametrize(
    ("header", "rows", "options"),
    [
        (None, first(range(1, 99), ROWS), {}),
        (None, first(range(25_000, 99_000, 1500), LONG), {}),
        ("hours,a,b,k", first(range(1, 99), LONG), {}),
        (None, first(range(1, 99), LONG), {"features": "1-3"}),
        (None, first([1] * 6, ROWS), {"features": "1-3"}),
        (None, first([1, 1], ROWS), {}),
        (None, [[*map(int, f"{i:03b}"), 1 - i % 2] for i in range(8)], {}),
    ],
)
def test_columns_that_only_look_like_those_stay(header, rows, options):
    assert read(rows, header, **options).X.tolist() == [row[:3] for row in rows]


def test_the_output_of_another_gate_is_not_a_feature():
    rows = [[a, b, a & b, a | b] for a in (0, 1) for b in (0, 1)]
    assert read(rows, "A,B,AND,OR", label="AND").features == ("A", "B")


def test_a_truth_table_in_words_has_no_header():
    assert read(["TTT", "TFF", "FTF", "FFF"]).X.tolist() == [[1, 1], [1, 0], [0, 1], [0, 0]]


def test_a_constant_column_that_is_given_a_starting_weight_is_a_feature():
    points, start = [[2, -1], [0, -1], [3, -1]], [0, 1, 1]
    model = fit(load(points="2,-1,1 0,-1,0 3,-1,1"), Settings(init=start))
    assert model.run.settings.bias == "learned"
    assert model.weights.tolist() == list(map(float, paper.train(points, [1, 0, 1], init=start).weights))


def test_a_guess_never_takes_the_only_feature_nor_a_typed_one():
    assert read([[i, int(i > 12)] for i in range(1, 25)]).X.shape == (24, 1)
    assert load(points=first(range(1, 99), LONG)).X.shape == (24, 3)


@pytest.mark.parametrize("label", [1, 2, 3])
def test_the_other_columns_of_a_one_hot_label_are_not_features(label):
    data = read([[*np.eye(3, dtype=int)[i % 3], *x] for i, x in enumerate(X)], label=label)
    assert data.X.tolist() == X and data.y.tolist() == [i % 3 == label - 1 for i in range(6)]


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize("constant", [1, -1])
def test_a_constant_column_gives_the_run_of_a_course_that_writes_it_as_an_input(constant, place):
    inputs = [[*x[:place], constant, *x[place:]] for x in X]
    start = [0.1, 0.2]
    course = paper.train(inputs, LABELS, bias="none", init=[*start[:place], 0.5, *start[place:]])
    data = read([[*x, label] for x, label in zip(inputs, LABELS, strict=True)])
    weights = list(map(float, course.weights))

    literal = fit(data, Settings(bias="none", init=[*start[:place], 0.5, *start[place:]]))
    assert literal.weights.tolist() == weights
    usual = fit(data, Settings(init=[0.5, *start]))
    assert (usual.bias, usual.weights.tolist()) == (constant * weights.pop(place), weights)
    for model in (literal, usual):
        assert model.predict(X).tolist() == model.predict(inputs).tolist() == LABELS


@pytest.mark.parametrize("bias", ["learned", "threshold", "none"])
def test_a_constant_column_survives_saving_testing_and_the_copied_command(cli, bias):
    name = written(text_of(first([-1] * 6, ROWS)))
    trained = cli.json("train", name, "--test", name, "--bias", bias, "--save", "m.json")
    assert len(trained["weights"]) == 2 + (bias == "none") and trained["test_accuracy"] == 1
    assert cli.json("train", "m.json") == trained
    assert len(cli.json("train", "m.json", "--bias", "none")["weights"]) == 3
    assert [line[-1] for line in cli("predict", "m.json", name).out.split("\n")[1:-1]] == list("010101")
    assert f"--bias {bias}" in Headless(name, bias=bias).experiment.command()


@pytest.mark.parametrize(
    "options",
    [
        {"features": "2-3"},
        {"features": "a-b"},
        {"features": "3:2"},
        {"drop": "total,x-ray"},
        {"features": "1-4", "drop": [1, 4]},
    ],
)
def test_ranges_and_dropping(options):
    assert is_the_plain_table(read([[a + b, a, b, a * b, k] for a, b, k in ROWS], "total,a,b,x-ray,k", **options))


def test_dropping_from_a_bundled_set_starts_from_all_its_features():
    assert load("iris", drop="sepal_length").features == ("sepal_width", "petal_length", "petal_width")


def test_the_columns_that_cost_rows_are_named():
    data = read([["?", 1, 0], [1, "", 1], [2, "NA", 1], *ROWS], "age,dose,k")
    assert data.about.notes == ("Skipped 3 rows with a missing value in dose (2) and age (1): lines 2, 3, 4.",)


def test_losing_most_rows_is_a_question_unless_the_features_were_named():
    rows = first([4, 5, *"????"], ROWS)
    with pytest.raises(ChoiceNeeded, match=r"Only 2 of the 6 rows .* in protein\. Try --drop protein \(to keep 6 rows"):
        read(rows, "protein,a,b,k")
    assert len(read(rows, "protein,a,b,k", features="1-3").train) == 2


@pytest.mark.parametrize(
    "labels",
    [
        "0\n1\n0\n1\n0\n1\n",
        "0 1 0 1 0 1",
        "-1,1,-1,1,-1,1\n",
        "kind\n" + "a cat\nthe dog\n" * 3,
        "y = [0, 1, 0, 1, 0, 1]",
    ],
)
def test_labels_in_a_file_of_their_own(labels):
    assert is_the_plain_table(read(X, labels=written(labels, "y.txt")))


def test_the_headings_that_pandas_gives_two_unnamed_arrays():
    rows = [[a + 0.5, b + 0.5, a / 8] for a, b in X]
    data = read(rows, "0,1,2", labels=written("0\n" + text_of(zip(LABELS, strict=True)), "y.csv"))
    assert (data.X.tolist(), data.y.tolist()) == (rows, LABELS)


def test_a_test_table_can_have_a_labels_file_too_and_none_is_written_over(cli):
    files = written(text_of(X)), "--labels", written("0 1 0 1 0 1", "y.csv"), "--test", written("1,1\n9,9\n", "u.csv")
    assert "--test-labels" in cli.refusal("train", *files)
    files = *files, "--test-labels", written("1\n1\n", "v.csv")
    assert cli.json("train", *files)["test_accuracy"] == 0.5
    for name in ("y.csv", "v.csv"):
        cli.refusal("train", *files, "--trace", name)
    assert Path("v.csv").read_text() == "1\n1\n"
    assert "has 2 labels, but t.csv has 6 rows" in cli.refusal("train", "t.csv", "--labels", "v.csv")
