"""Several classes and pictures in the app."""

import re

import numpy as np

from perceptron_tui.tui.state import counting
from tests.support.headless import Headless

FIVE = {"points": "1,1,A 2,0,A 0,2,B -1,1,B -1,-1,C", "rate": 1}


def test_a_step_shows_every_score_the_winner_and_what_moved():
    app = Headless(**FIVE).press("m m")
    for line in (
        "▲ A: 0·(-1) - 2·(-1) - 1 = 1",
        "● B: 0·(-1) + 2·(-1) + 1 = -1",
        "A wins, wrongly: C gains",
        "A loses it",
    ):
        assert line in app.words("step")
    assert re.search(r"5 ■ .*▲ ✗ \+■ -▲", app.words("log")) and "w1_▲" in app.press("4 right").words("log")
    assert "▲ A 1 ★" in app.press("3 v").words("plot") and "→ w (-1, -1) b 1" in app.words("plot")
    assert app.press("v").session.view.name == "data"
    assert "converged" in app.press("G 6").status and "■ 0 0 1" in app.words("results")


def test_the_quiz_and_typed_starting_weights():
    app = Headless(size=(80, 24), **FIVE).press("n n p").type("0 0 0")
    assert "Which class wins?" in app.words("step") and "is not a class here" in app.type("7").words()
    assert "new b, w1, w2 of B" in app.type("a").words()
    assert app.type("1 0 2").type("-1 0 -2").step == 3 and "Score 4/4" in app.words()
    app.press("escape i t").type("1,0,0,2,0,0,3,0,0")
    assert app.experiment.learner.user_bias.tolist() == [1, 2, 3]


def test_drawing_a_third_class():
    app = Headless("canvas", init="1,2,3").press("P right N K up P")
    assert app.experiment.dataset.y.tolist() == [1, 0, 2] and app.experiment.run.neurons == 3
    assert app.press("N left P F t").type("3 3 2").experiment.dataset.y.tolist() == [1, 0, 2, 1, 2]
    assert "predicted: ■ 2" in app.press("G").words("step") and "--classes 0,1,2" in app.experiment.command()
    assert app.press("u u u u u P").experiment.dataset.y.tolist() == [1, 0, 1]


def test_sorted_rows_get_advice_before_the_run_and_then_settle():
    app = Headless("iris", classes="all", epochs=20)
    assert "sorted by class" in app.words("message")
    assert app.press("f G").experiment.result.train.accuracy > 0.9
    assert (
        "Accuracy by epoch" in app.press("5").words("errors")
        and len(app.session.accuracies.so_far(app.experiment)) == 21
    )


def test_the_picker_and_the_settings_go_between_two_classes_and_all():
    app = Headless("iris").press("L").go_to("classes").press("right o")
    assert app.experiment.options.classes == ("all",) and app.experiment.run.neurons == 3
    assert "class-tie" in app.go_to_setting("class_tie").words("settings") and "formula" not in app.words("settings")
    assert app.set("positive", "setosa").experiment.run.scheme is None


def test_pictures_open_as_pictures_and_others_do_not():
    app = Headless("digits", size=(80, 24)).press("m")
    assert all(words in app.words("plot") for words in ("is 1", "taken for 0", "added to 1", "taken from 0"))
    assert "+ for 8" in app.open("digits", classes="3,8").settle().words("plot")
    assert app.open("iris", features="all").session.view.name == "data"
    assert app.press("v v v").session.view.name == "images"
    assert app.open(points="1,0,1,a 0,1,0,b", image="1x3").session.view.name == "images"


def test_a_count_that_lags_behind_names_its_step(monkeypatch):
    monkeypatch.setattr(counting, "_MOST_WORK_IN_A_FRAME", 0)
    app = Headless(**FIVE).send("m").settle(turns=0)
    assert "step 3" in app.status and "wrong 3/5 at step 0" in app.status
    predicted = app.experiment.learner.classify(app.experiment.dataset.X)
    assert f"wrong {np.count_nonzero(predicted != [0, 0, 1, 1, 2])}/5  " in app.settle().status
