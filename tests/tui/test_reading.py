"""A screen that a beginner can read: what greets them, and how the arithmetic is broken into lines."""

import re

import pytest

from perceptron_tui.plotting.palette import Look
from perceptron_tui.tui.widgets.wrapping import wrap
from tests.support.headless import Headless


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 60)])
def test_the_first_screen_has_few_settings_and_no_theory(size):
    app = Headless("blobs", size=size)
    app.session.greet()
    assert "keep every ● on one side" in app.press("g").words("step")
    assert not re.search("[γη]|bound|Separable", app.text)
    assert re.findall(r"│ ([a-z]+) ", app.pane("settings")) == ["data", "rule", "rate", "epochs"]
    assert re.search("Separable.*γ =.*R =", app.press("6").words("results"))
    assert re.search(
        "Learning .* Your course's conventions .* Data ",
        app.press("2 z").words() + app.press("pagedown pagedown").words(),
    )


def test_the_plot_has_three_tenths_of_the_screen():
    area = Headless().screen.plot.scene().area
    assert area.width * area.height >= 0.3 * 120 * 36


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("options", [{"data": "blobs"}, {"data": "iris", "features": "all", "scale": "standard"}])
def test_up_to_four_inputs_the_sum_is_whole_and_no_line_ends_inside_brackets(size, options):
    app = Headless(size=size, init="uniform", rule="logistic", **options)
    for _ in range(8):
        pane = app.press("n").pane("step")
        assert (
            "…" not in pane
            and re.search(r"sum = (.*?) [=≈]", app.words("step"))[1].count("·") == app.experiment.run.width
        )
        assert all(line.count("(") == line.count(")") for line in pane.splitlines()), pane


def test_a_formula_moves_to_the_next_line_whole_or_breaks_between_terms():
    assert wrap("It works out sum = w1·x1 + b, then y.", 22, Look()) == ("It works out", "sum = w1·x1 + b, then", "y.")
    assert wrap("sum = 0.5·(-1) + 2·(1 - 3) - 4 = -8.5 < 0", 16, Look()) == (
        "sum = 0.5·(-1)",
        "+ 2·(1 - 3) - 4",
        "= -8.5 < 0",
    )
    assert wrap("the rate η = 0.1", 14, Look(is_ascii=True)) == ("the rate", "eta = 0.1")
