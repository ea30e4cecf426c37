"""The quiz and the walkthroughs, played by keys at 80×24."""

import re
from pathlib import Path

import pytest

from perceptron_tui import InputError
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.plotting.palette import Ink, Paper
from perceptron_tui.teaching.lesson_reader import open_lesson, rehearse
from perceptron_tui.teaching.lessons import BUILT_IN
from tests.support.headless import Headless

FIVE_EPOCHS = "e e e e e"
# For each page: the keys, then what is typed, then words that the screen must show. Answers are worked out
# from what the page displays, or read off it.
SCRIPTS = {
    "neuron": [
        ("", [], "sunny: 1"),
        ("", [], "total 1.3"),
        ("", ["0"], "total 0.6"),
        ("", ["-2/5"], "sum = -0.4"),
        ("enter", ["2"], "wrong 2/4"),
        ("t", ["0.5 1 1"], "every point is on its own side"),
        ("t", ["1.5, 1, 1"], "θ = 1.5 works"),
        ("G", [], "converged"),
    ],
    "and-gate": [
        ("", [], "All three start at 0"),
        ("enter", ["0"], "mistake"),
        ("enter", ["0.01, 0.01"], "b = 0.01"),
        (
            "",
            ["0.02", "1", "0 0 0.01", "", "0.01", "1", "-0.01 0 0", "", "-0.01", "0", "-0.01 0 0"],
            "step 4",
        ),
        (FIVE_EPOCHS, [], "6 epochs and 12 updates"),
        ("enter", ["12"], "updates 12"),
        ("enter", ["1"], "wrong 1/4"),
        ("] ] d", [], "comes out wrong"),
        ("G", [], "converged"),
        ("", ["0.01"], "Right. Whatever the size"),
    ],
    "geometry": [
        ("", [], "w = (-0.56, -0.82)"),
        ("enter", ["-1"], "-0.2736"),
        ("m", [], "from (-0.56, -0.82) to (-0.638, -0.7)"),
        ("G", [], "wrong 0/14"),
        ("right " * 6, [], "wrong 0/14"),
        ("enter", ["97.5%"], "test 97.5%"),
        ("", [], "test 72.5%"),
    ],
    "threshold": [
        ("enter", ["0"], "converged"),
        ("right right right N right right right P", [], "these 2 points"),
        ("G", [], "A bias is needed"),
        ("f", [], "converged"),
        ("enter", ["-5"], "θ = 5"),
        ("", ["0", "1", "1 -1 -1"], "θ 0 → 1"),
    ],
    "xor": [
        ("left up", [], "Try it by hand"),
        ("", [], "(●)"),
        ("E", ["2"], "repeats for ever"),
        ("", [], "wrong 2/4"),
        ("G", [], "pocket: train 75%"),
        ("G", [], "wrong 0/4"),
        ("", ["-0.2"], "y = 0"),
    ],
    "margin": [
        ("", [], "widest"),
        ("G", [], "updates 6"),
        ("G", [], "updates 31"),
        ("", [], "It took 6"),
        ("enter", ["25/9"], "makes 2 updates"),
        ("down " + "right " * 7, [], "Still 31 updates"),
        ("", [], "updates 507"),
    ],
    "delta-rule": [
        ("", [], "η = 0.1"),
        ("enter", ["0.26 0.22"], "still moved"),
        (FIVE_EPOCHS, [], "E fell from 3"),
        (FIVE_EPOCHS, [], "zigzags"),
        (FIVE_EPOCHS, [], "lands higher"),
        ("", [], "Still descending"),
        (FIVE_EPOCHS, [], "after just 5 epochs"),
    ],
    "iris": [
        ("", [], "● virginica"),
        ("enter", ["75"], "/75"),
        ("m m G", [], "converged"),
        ("", [], "w3 = 3"),
        ("enter", ["0"], "accuracy 100% 100%"),
        ("G", [], "(●)"),
        ("enter", ["2"], "accuracy 98%"),
    ],
    "classes": [
        ("", [], "■ C"),
        ("enter", ["3"], "so B wins"),
        ("enter", ["-1 -1"], "from (0, -2) to (1, -1)"),
        ("G", [], "converged"),
        ("G", [], "dashed line cuts"),
        ("f", [], "only its rivals"),
        ("enter", ["5"], "precision recall"),
    ],
    "digits": [
        ("enter", ["64"], "All are still 0"),
        ("m", [], "taken from 0"),
        ("e", [], "hole in the 0"),
        ("", [], "of the 449 test digits"),
        ("", [], "Accuracy by epoch"),
        ("", [], "The mean of the weights"),
        ("G", [], "Blue speaks for 8"),
    ],
    "kernel": [
        ("G", [], "×2"),
        ("n", [], "Gram matrix"),
        ("", ["-3"], "so y = 0"),
        ("G", [], "wrong 0/4"),
        ("G", [], "wrong 0/40"),
        ("G", [], "Training accuracy is 100%"),
    ],
    "hidden-layer": [
        ("", [], "h2"),
        ("", ["0"], "h1 = 1 and h2 = 0"),
        ("G", [], "(0,1) (1,0)"),
        ("", ["-0.45"], "which way"),
        ("", [], "δ2 ="),
        ("G", [], "0 rows are wrong"),
        ("G", [], "stay equal"),
        ("G", [], "100% are right"),
    ],
}


def is_whole(app):
    return app.screen.panes["lesson"].scroller.max_scroll_y == 0


def open_walkthrough(name):
    return Headless(size=(80, 24)).press("w pageup " + "down " * BUILT_IN.index(name) + "enter")


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_walkthrough_plays_to_its_end(name, monkeypatch):
    if name == "digits":  # no page reads its verdicts, which take seconds each
        monkeypatch.setattr("perceptron_tui.tui.state.study.judge", lambda run: Verdict())
    rehearse(open_lesson(name), name)
    app = open_walkthrough(name)
    for number, (keys, typed, words) in enumerate(SCRIPTS[name], 1):
        assert f"{number}/{len(SCRIPTS[name])}" in app.pane("lesson") and "plot" in app.shown
        assert is_whole(app), app.text
        app.press(keys)
        for text in typed:
            app.type(text)
        assert not app.session.walkthrough.is_waiting, app.text
        assert words in app.words() or words in app.words("lesson"), app.text
        assert is_whole(app), app.text
        app.press("enter")
    assert "You have finished" in app.words() and "✓ done" in app.press("w").text


def page_of(name, number):
    return open_walkthrough(name).press("escape > " * (number - 1))


@pytest.mark.parametrize(
    ("name", "number", "giveaways"),
    [
        ("neuron", 3, ["total 0.6", "total 1.3", "friend: 1"]),
        ("neuron", 4, ["-0.4", "x2 = 1"]),
        ("neuron", 5, ["wrong 2", "50%"]),
        ("and-gate", 6, ["12"]),
        ("and-gate", 7, ["wrong 1", "75%", "1 of"]),
        ("geometry", 6, ["97.5"]),
        ("threshold", 5, ["-5"]),
        ("xor", 7, ["-0.2", "x3 = 0"]),
        ("iris", 2, ["75"]),
    ],
)
def test_the_screen_neither_tells_an_answer_nor_contradicts_its_question(name, number, giveaways):
    app = page_of(name, number)
    beside = " ".join(app.words(pane) for pane in app.shown - {"lesson"})
    assert app.session.walkthrough.is_asking and [each for each in giveaways if each in beside] == []
    if app.session.walkthrough.page.answer == "wrong":
        assert not {Ink.WRONG_POSITIVE, Ink.WRONG_NEGATIVE} & set(app.plot.inks.ravel())
        assert {Ink.WRONG_POSITIVE, Ink.WRONG_NEGATIVE} & set(app.press("enter").type("?").plot.inks[:-1].ravel())


def test_the_first_walkthrough_shows_no_symbol_before_it_teaches_them():
    app = open_walkthrough("neuron")
    for _ in range(3):
        assert app.shown == {"status", "plot", "lesson", "message"}
        assert not re.search(r"[θΣη·≥]|\b[wxy]\d?\b", app.text.rpartition("\n")[0]), app.text
        app.press(">")
    assert "wrong" not in app.press("<").type("0").text
    app.press(">")
    assert "θ (theta)" in app.words("lesson") and "θ = 1" in app.pane("plot")


def test_a_page_that_says_nothing_of_panes_has_the_arithmetic_and_the_log():
    Path("mine.toml").write_text(GOOD)
    assert {"plot", "step", "log"} <= Headless().press("w pagedown enter").type("mine.toml").shown


def test_the_learner_can_stray_return_turn_back_and_resume():
    app = open_walkthrough("and-gate").press("> > enter").type("0.5 0.5")
    assert "Not yet. w1 becomes" in app.words()
    assert "ctrl+r return" in app.press("escape G").pane("lesson")
    assert app.press("ctrl+r").step == 0 and "return" not in app.pane("lesson")
    assert "2/10" in app.press("<").pane("lesson")
    assert "2/10" in open_walkthrough("and-gate").pane("lesson")


def test_the_quiz_gives_nothing_away_names_the_cause_and_keeps_score():
    app = Headless("and", rate=0.25).press("n n n p")  # step 4: w = (0, 0), b = -0.25, x = (1, 1), d = 1
    hidden = {Ink.LINE, Ink.WRONG_POSITIVE, Ink.WRONG_NEGATIVE}
    assert not hidden & set(app.plot.inks.ravel()) and Paper.NEGATIVE not in app.plot.papers
    assert "wrong" not in app.status and "%" not in app.text and "sum" not in app.pane("log")
    assert "left out of the sum" in app.type("0").words()
    assert "not a number" in app.type("half").words()
    app.type("-1/4").type("0")
    assert "rate was forgotten" in app.type("0.75, 1, 1").words() and app.step == 3
    assert "arithmetic of w2" in app.type("0, 0.25, 0.7").words()
    app.type("0 1/4 0,25")
    assert app.step == 4 and "Score 1/3" in app.text and "w (0, 0) → (0.25, 0.25)" in app.words("step")
    app.press("enter").type("?").type("?").type("?")
    assert app.step == 5 and "Score 1/6" in app.text


def test_the_quiz_does_not_take_zero_for_a_small_number():
    assert "Not yet" in Headless("and", rate=0.001).press("n p").type("0").text


def test_the_quiz_asks_only_what_the_screen_has_the_numbers_for():
    app = Headless("iris", size=(80, 24), features="all", rule="delta").press("n n p")
    x, w = (list(map(float, found.split(", "))) for found in re.findall(r"[xw] = \((.*?)\)", app.words("step")))
    b = float(re.search(r"b = (\S+)", app.words("step"))[1])
    assert "Right" in app.type(total := f"{sum(i * j for i, j in zip(x, w, strict=True)) + b:.7f}").words()
    assert "not the sum" in app.type(total).words()
    assert "Is y 1 or 0?" in Headless("breast-cancer", init="uniform").press("p").words("step")


GOOD = 'title = "Mine"\n[[page]]\ndata = "or"\ntext = "One"\n[[page]]\ntext = "{{w}} is {end.w} [b]"\n'


def test_a_teachers_file_takes_its_numbers_from_the_run():
    Path("mine.toml").write_text(GOOD + "options = { rate = 2 }\n")
    app = Headless().press("w pagedown enter").type("mine.toml").press(".")
    assert "{w} is (2, 2) [b]" in app.words("lesson")


@pytest.mark.parametrize(
    ("addition", "field"),
    [
        ('txet = "x"', "txet"),
        ("step = -1", "step"),
        ("step = 9999", "step"),
        ('view = "3d"', "view"),
        ('data = "missing.csv"', "data"),
        ('preset = "none"', "preset"),
        ("options = { rate = 0 }", "options"),
        ("options = { speed = 1 }", "options"),
        ("options = { init = [1] }", "options"),
        ("options = { epochs = 100000000 }", "options"),
        ('ask = "What?"', "answer"),
        ('ask = "What?"\nanswer = "w9"', "answer"),
        ("until = { happy = true }", "until"),
        ('then = "{sum}"', "then"),
        ('title = "{__import__(1)}"', "title"),
        ('title = "{w.__class__}"', "title"),
        ('until = { outcome = "convergd" }', "until"),
        ("widest = 3", "widest"),
        ('hide = "counts"', "hide"),
        ('hide = ["answers", []]', "hide"),
    ],
)
def test_a_mistake_is_reported_with_its_page_and_field(addition, field):
    Path("mine.toml").write_text(GOOD + addition)
    with pytest.raises(InputError, match=re.escape(f"mine.toml, page 2, field {field}:")):
        open_lesson("mine.toml")


def test_the_old_weights_do_not_pass_for_the_new_after_a_small_update():
    app = Headless("and", rate=0.001, init="0.5,0.5,0.5").press("p").type("0.5").type("1")
    assert "Not yet" in app.type("0.5 0.5 0.5").text and "Right" in app.type("0.499 0.5 0.5").text
