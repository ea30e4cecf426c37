"""Figures: the files, and that what is drawn agrees with the numbers."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from perceptron_tui.experiment import Experiment
from perceptron_tui.figures.moments import moments_until
from perceptron_tui.figures.rendering import chart_of
from perceptron_tui.figures.style import class_colour, region_colour
from perceptron_tui.figures.subject import Subject
from perceptron_tui.presets import resolve
from tests.support.headless import Headless


def drawn(data, view="data", step=10**9, **options):
    experiment = Experiment.from_recipe(resolve(data, None, options)).go(step)
    chart = chart_of(experiment, Subject.named(view, experiment.run), ".png")
    chart.draw()
    return chart


def in_user_units(axes, places):
    """Read off the tick labels, as a reader would."""
    columns = []
    for ruler, shares in zip((axes.xaxis, axes.yaxis), np.transpose(places), strict=True):
        values = [float(label.get_text().replace("\N{MINUS SIGN}", "-")) for label in ruler.get_ticklabels()]
        columns.append(np.polyval(np.polyfit(ruler.get_ticklocs(), values, 1), shares))
    return np.column_stack(columns)


def words_in(path):
    return [each.text for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_the_line_and_the_mistakes_of_a_worked_exercise():
    """By hand, AND has w = (0.2, 0.1) and b = -0.1 after step 9. That takes (0, 1) and (1, 0) for positive."""
    (axes,) = drawn("and", step=9).axes
    (line,) = [each for each in axes.lines if each.get_linewidth() == 2]
    assert in_user_units(axes, line.get_xydata()) @ [0.2, 0.1] - 0.1 == pytest.approx([0, 0], abs=1e-9)
    (rings,) = [each for each in axes.lines if (each.get_marker(), each.get_markerfacecolor()) == ("o", "none")]
    assert in_user_units(axes, rings.get_xydata()).round(9).tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("data", "view", "options"),
    [
        ("iris", "data", {"features": "all", "scale": "standard", "positive": "virginica", "negative": "versicolor"}),
        ("blobs", "data", {"classes": "4", "noise": 0.1}),
        ("blobs", "data", {"rule": "voted", "noise": 0.2}),
        ("circles", "data", {"lift": "squares", "noise": 0.1}),
        ("moons", "data", {"kernel": "rbf", "noise": 0.1}),
        ("moons", "data", {"hidden": 3, "rule": "logistic"}),
        ("moons", "hidden", {"hidden": 2, "rule": "logistic"}),
    ],
)
def test_a_row_is_ringed_just_if_it_lies_in_another_class_region(data, view, options):
    chart = drawn(data, view, epochs=3, **options)
    (axes,), canvas = chart.axes, chart.page.canvas
    marks = [each for each in axes.lines if each.get_linestyle() == "None"]
    ringed = {tuple(place) for each in marks if each.get_markerfacecolor() == "none" for place in each.get_xydata()}
    for each in (*axes.lines, *axes.texts):
        each.set_visible(False)
    canvas.draw()
    pixels, tints = np.asarray(canvas.buffer_rgba())[::-1, :, :3], [region_colour(index) for index in range(4)]
    judged = []
    for each in (each for each in marks if each.get_markerfacecolor() != "none" and each.get_markeredgewidth() != 0):
        for place in each.get_xydata():
            column, row = axes.transData.transform(place).astype(int)
            around = pixels[row - 1 : row + 2, column - 1 : column + 2] / 255
            if regions := [colour for colour in tints if np.allclose(around, colour, atol=0.01)]:
                judged.append((class_colour(tints.index(regions[0])) != each.get_color()) == (tuple(place) in ringed))
    assert all(judged) and len(judged) > 0.75 * chart.run.rows and ringed


def test_weight_space_has_the_path_and_the_true_error():
    chart = drawn(None, "weights", points="1,2,1 2,-1,-1 -1,1,1", rule="delta", rate=0.1, bias="none", steps=2)
    (axes,) = chart.axes
    path = next(each for each in axes.lines if each.get_marker() == ".")
    # 0.1·(1 - 0)·(1, 2), and then 0.1·(-1 - 0)·(2, -1)
    assert in_user_units(axes, path.get_xydata()) == pytest.approx(np.array([[0, 0], [0.1, 0.2], [-0.1, 0.3]]))
    errors = axes.images[0].get_array()
    (corner,) = in_user_units(axes, [[0.5 / errors.shape[1], 1 - 0.5 / errors.shape[0]]])
    assert errors[0, 0] == pytest.approx(
        0.5 * np.sum(([1, -1, 1] - np.array([[1, 2], [2, -1], [-1, 1]]) @ corner) ** 2)
    )


def test_the_bars_are_the_updates_of_each_epoch():
    assert [bar.get_height() for bar in drawn("and", "errors").axes[0].patches] == [2, 3, 3, 2, 1, 0]


def test_pictures_show_each_class_weights():
    chart = drawn("digits", None, step=1, order="reversed")
    last, pictures = chart.run.dataset.X[-1].reshape(8, 8), [tile.images[0].get_array() for tile in chart.axes]
    assert np.allclose(pictures[8], 0.1 * last) and np.allclose(pictures[0], -0.1 * last) and not pictures[3].any()


def test_a_sample_of_a_crowd_covers_it_all():
    (axes,) = drawn("circles", samples=40_000, epochs=1).axes
    places = in_user_units(axes, np.vstack([each.get_xydata() for each in axes.lines if each.get_marker() == "^"]))
    assert 2_000 < len(places) < 3_000 and np.abs(places.mean(axis=0)).max() < 0.05


@pytest.mark.parametrize(
    "arguments",
    [
        "xor --kernel polynomial --view weights",
        "xor --hidden 3 --view weights",
        "iris --classes all --features all --epochs 2",
        "blobs --classes 7 --multiclass one-vs-rest --test-size 7 --epochs 1",
        "blobs --rule delta --rate 50 --view errors",
        "blobs --rule logistic --epochs 1",
        "--points 1,1 --step 0",
    ],
)
def test_every_model_and_state_can_be_drawn(cli, arguments):
    assert cli("figure", *arguments.split(), "-o", "it.svg").status == 0
    assert any(word.startswith("Step ") for word in words_in("it.svg")) and not cli.err


def test_names_stay_text_in_each_format(cli):
    Path("t.csv").write_text("$a^$ [cm],\\frac 长,kind\n1,2,_no$x$\n2,1,_no$x$\n3,3,wrong\n4,2,wrong\n", "utf-8")
    for name, start in (("a.png", b"\x89PNG"), ("a.PDF", b"%PDF"), ("a.svg", b"<?xml")):
        assert cli("figure", "t.csv", "--step", 3, "-o", name).status == 0 and not cli.err
        assert Path(name).read_bytes().startswith(start)
    assert {"$a^$ [cm]", "\\frac 长", "_no$x$"} <= set(words_in("a.svg")) and words_in("a.svg").count("wrong") == 2


def test_a_gif_has_a_frame_an_update_and_a_bar_that_fills(cli):
    cli("figure", "and", "-o", "and.gif")
    with Image.open("and.gif") as animation:
        assert animation.n_frames == 1 + 11 + 1
        filled = []
        for place in (0, 6, 12):
            animation.seek(place)
            filled.append(np.mean(np.asarray(animation.convert("L"))[-3] < 128))
        assert (
            filled == pytest.approx([0, 0.5, 1], abs=0.01) and animation.convert("RGB").getpixel((2, 2)) == (255,) * 3
        )


def test_many_updates_are_thinned_and_a_batch_moves_once_an_epoch():
    updates = [state.updates for state in moments_until(Experiment.from_recipe(resolve("xor", None, {})).go())]
    assert len(updates) <= 100 and updates[:5] == [0, 1, 2, 3, 4] and updates == sorted(set(updates))
    batch = Experiment.from_recipe(resolve("and", None, {"rule": "batch-delta", "epochs": 3})).go()
    assert [state.step for state in moments_until(batch)] == [0, 4, 8, 12]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("and", "needs a file"),
        ("and -o a.jpg", ".png, .svg, .pdf or .gif"),
        ("and -o a.png --step 25", "has 24 steps"),
        ("and -o a.png --view hidden", "needs a hidden layer"),
        ("and -o missing/a.png", "Cannot write"),
        ("canvas -o a.png", "no rows"),
    ],
)
def test_refusals(cli, arguments, words):
    assert words in cli.refusal("figure", *arguments.split()) and not Path("a.png").exists()


def test_the_app_draws_what_is_on_show():
    app = Headless("and").press("n n n v v")
    assert app.session.view.name == "weights"
    app.press("x").click_on("The plot as a figure").press("ctrl+u").type("now.svg")
    assert "Wrote now.svg" in app.session.message and app.experiment.position == 3
    assert {"w1", "Step 3, 1 update. Wrong: 1 of 4 rows."} <= set(words_in("now.svg"))


def test_the_app_can_cancel_an_animation():
    app = Headless("and").press("x").click_on("The run as an animation").send("enter")
    assert app.session.playback.chore.title == "drawing and.gif"
    app.send("escape").settle()
    assert app.session.playback.chore is None and not Path("and.gif").exists()


def test_matplotlib_is_loaded_only_to_draw():
    script = "import sys, perceptron_tui.cli.main, perceptron_tui.tui.launch; print('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
