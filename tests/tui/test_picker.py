"""Choosing columns in the app, and pasting into it."""

from pathlib import Path

import pytest

from tests.support.headless import Headless
from tests.support.tables import ROWS, X, is_the_plain_table, saved_bytes, text_of, workbook, written


def opened(name):
    return Headless("and").press("o").type(name)


def test_the_picker_settles_label_classes_and_features():
    Path("sub").mkdir()
    written("id,a,b,grade\n1,1,5,low\n2,2,6,mid\n3,3,7,top\n4,4,8,top\n", "sub/marks.csv")
    app = opened("sub").press("m")
    assert "id,a,b,grade" in app.text
    assert "each on its own" in app.press("enter").words() and "--" not in app.text
    app.go_to("classes").press("right").go_to("class mid").press("right")
    app.go_to("feature b").press("enter o")
    about = app.experiment.dataset.about
    assert (about.positive, about.negative, about.features) == (("mid", "top"), ("low",), ("a",))
    assert "Left out id" in app.words()


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_what_was_decided_shows_on_opening_with_the_key_that_changes_it(size):
    app = Headless(written(text_of([[row[2], i, *row[:2]] for i, row in enumerate(ROWS)], "d,id,a,b")), size=size)
    assert all(words in app.words() for words in ("Press L", "Took d as the label", "Left out id"))
    app.press("L").go_to("feature id").press("enter o")
    assert app.experiment.dataset.features == ("id", "a", "b")


def test_the_key_explains_itself_where_there_is_no_table():
    assert "not read from one" in Headless("moons").press("L").words()


def test_a_bundled_set_starts_from_its_own_choices():
    app = Headless("iris")
    before = app.experiment.dataset
    assert app.press("L o").experiment.dataset.has_rows_of(before)


@pytest.mark.parametrize(("item", "typed"), [("type the features", "2-3"), ("type columns to drop", "total")])
def test_typed_ranges_and_drops(item, typed):
    app = opened(written(text_of([[a + b, a, b, k] for a, b, k in ROWS], "total,a,b,k")))
    assert "has no column '9'" in app.go_to(item).press("enter").type("9").words()
    assert is_the_plain_table(app.type(typed).press("o").experiment.dataset)


def test_turning_the_label_brings_the_old_one_back_as_a_feature():
    app = opened(written("p,q,r\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"))
    app.go_to("label").press("right o")
    assert (app.experiment.dataset.about.label, app.experiment.dataset.features) == ("p", ("q", "r"))


def test_a_labels_file():
    written("0 1 0 1 0 1", "y.txt")
    app = opened(written(text_of(X)))
    assert "Cannot read z.txt" in app.go_to("labels from").press("enter").type("z.txt").words()
    assert is_the_plain_table(app.press("enter").type("y.txt").press("o").experiment.dataset)
    assert "--labels y.txt" in app.experiment.command()


def test_sheets_are_turned_past_one_that_holds_no_table():
    header = ["a", "b", "label"]
    book = workbook(Big=[header, *ROWS * 3], Notes=[["Read me"]], Small=[header, *ROWS])
    app = opened(written(saved_bytes(book), "t.xlsx"))
    app.go_to("sheet").press("right right")
    data = app.go_to("test sheet").press("right o").experiment.dataset
    assert is_the_plain_table(data) and len(data.test) == 18


def test_losing_most_rows_is_shown_and_can_be_accepted_or_avoided():
    name = written(text_of([[value, *row] for value, row in zip([4, 5, *"????"], ROWS, strict=True)], "p,a,b,k"))
    app = opened(name)
    assert all(words in app.words() for words in ("Only 2 of the 6 rows", "missing in 4 rows", "uses 2 rows"))
    assert len(app.press("o").experiment.dataset.train) == 2
    assert "uses 6 rows" in app.press("L").go_to("feature p").press("enter").words()
    assert is_the_plain_table(app.press("o").experiment.dataset)


@pytest.mark.parametrize(
    "text",
    [
        str(ROWS),
        "[1 2 0\r6 5 1\r2 1 0\r7 7 1\r3 3 0\r8 5 1]",
        text_of(ROWS, "a,b,k").replace(",", "\t"),
        "'my rows.csv' ",
    ],
)
def test_pasting_rows_or_a_path_opens_them(text):
    written(text_of(ROWS), "my rows.csv")
    app = Headless("and").paste(text)
    if app.dialog:
        app.press("o")
    assert is_the_plain_table(app.experiment.dataset)
    assert "pasted rows" not in app.experiment.command()


def test_a_matrix_pasted_over_the_points_keeps_its_lines():
    app = Headless(points="0,0 1,1").go_to_setting("points").press("enter")
    app.paste("[1 2 0\n6 5 1\n2 1 0\n7 7 1\n3 3 0\n8 5 1]").press("enter")
    assert is_the_plain_table(app.experiment.dataset)


@pytest.mark.parametrize("text", ["see you at noon", "Dear all,\nsee you at noon.\n", "x" * 5000, "a\0b"])
def test_pasting_anything_else_changes_nothing(text):
    app = Headless("and").press("n").paste(text)
    assert app.step == 1 and app.session.is_complaint and not app.dialog


@pytest.mark.parametrize(("label", "target"), [("0", -1), ("cat", 1)])
def test_a_table_of_one_class_opens_on_either_side(label, target):
    app = opened(written(f"a,b,label\n1,2,{label}\n3,5,{label}\n"))
    assert "uses 2 rows" in app.words()
    assert app.press("o").experiment.dataset.train.targets.tolist() == [target] * 2
    app.press("L").go_to("class").press(f"{'right' if target > 0 else 'left'} o")
    assert app.experiment.dataset.train.targets.tolist() == [-target] * 2
