"""The shape of the plot, its equation, zooming, crowded cells, the neuron and weight space."""

import re

import numpy as np
import pytest

from perceptron_tui.plotting.palette import Ink, Paper
from tests.support.headless import Headless


def cells_with(app, marks):
    """Their rows and columns within the plot's area."""
    area = app.screen.plot.scene().area
    codes = app.plot.part(area.x + 1, area.y + 1, area.width, area.height).codes
    return np.argwhere(np.isin(codes, [ord(mark) for mark in marks]))


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 60)])
def test_a_ring_is_as_wide_as_it_is_high(size):
    ring = [[np.cos(angle), np.sin(angle), 0] for angle in np.arange(24) * np.pi / 12]
    rows, columns = cells_with(Headless(points=[*ring, [0, 0, 1]], size=size), "▲").T
    assert np.ptp(columns) == pytest.approx(2 * np.ptp(rows), abs=2)


def test_each_tick_stands_where_its_value_is_plotted():
    app = Headless(points="0,0,0 4,2,1 -2,3,0")
    lines = app.pane("plot").splitlines()[:-1]
    row = next(line for line in lines if "●" in line)
    assert row.startswith("┃   2┤") and lines[-2][row.index("●")] == "┬" and lines[-1][row.index("●")] == "4"


@pytest.mark.parametrize(
    ("options", "equation"),
    [
        ({"init": "-3,2,4"}, "x2 = -0.5·x1 + 0.75 (slope -0.5, intercept 0.75)"),
        ({"init": "1,1,3", "bias": "threshold"}, "x2 ≈ -0.333·x1 + 0.333"),
        ({"init": "1,0,2"}, "x2 = -0.5 (slope 0,"),
        ({"init": "-1,4,0"}, "x1 = 0.25 (upright"),
        ({"init": "0,1,1", "scale": "standard"}, "x2 = -1·x1 + 1"),  # through the mean, which is (0.5, 0.5)
    ],
)
def test_the_equation_is_in_the_users_units(options, equation):
    assert equation in Headless("and", **options).pane("plot")


def test_no_equation_is_given_for_a_curve_or_during_a_question():
    assert "line:" not in Headless("xor", lift="product").press("G").pane("plot")
    assert "line:" not in Headless("and", init="-3,2,4").press("p").pane("plot")


def test_zooming_out_finds_the_line_and_panning_leaves_points_behind():
    app = Headless("and", init="3,1,1")
    home = app.pane("plot")
    assert "O zooms out" in home and Ink.LINE in app.press("O O").plot.inks
    app.press("Z I shift+right shift+right shift+up shift+up")
    assert len(cells_with(app, "●")) == 1 and not len(cells_with(app, "▲")) and "Z shows 3 more" in app.pane("plot")
    assert app.press("Z").pane("plot") == home


def test_a_click_in_a_zoomed_plot_adds_the_point_under_it():
    app = Headless("canvas").press("I I shift+right").click(50, 8)
    area = app.screen.plot.scene().area
    (place,) = cells_with(app, "●")
    assert np.abs(place - [8 - 2 - area.y, 50 - 1 - area.x]).max() <= 1


@pytest.mark.parametrize("keys", ["", "m", "e", "G"])
def test_the_exact_view_is_filled_by_the_points_as_they_are_now(keys):
    app = Headless("breast-cancer").press(keys)
    rows = cells_with(app, "●▲∙▴◕◔◆")[:, 0]
    assert np.ptp(rows) >= 0.6 * app.screen.plot.scene().area.height


def test_a_crowded_cell_shows_how_full_and_how_mixed_it_is():
    piles = {0: (1, 0), 1: (8, 0), 2: (200, 0), 3: (9, 1), 4: (5, 5), 5: (1, 9), 6: (0, 1)}
    points = [
        [x, 0, label]
        for x, counts in piles.items()
        for label, count in zip((1, 0), counts, strict=True)
        for _ in range(count)
    ]
    app = Headless(points=points)
    row = app.plot.codes[np.nonzero(app.plot.codes == ord("◕"))[0][0]]
    assert [chr(code) for code in row if chr(code) in "∙●◕◆◔▴▲"] == list("∙●●◕◆◔▴")
    assert np.count_nonzero(app.plot.inks[:-1] == Ink.FULL_POSITIVE) == 1


def test_an_edge_shows_its_weights_sign_and_size():
    app = Headless("and", init="0.1,-0.5,1").press("v")
    lines, dots = app.pane("plot").splitlines(), {}
    for name in ("x1", "x2", "+1"):
        row = next(row for row, line in enumerate(lines) if line[1:].lstrip().startswith(name))
        lead = app.plot.part(8, row, 8, 1)
        dots[name] = (
            max(int(code - 0x2800).bit_count() for code in lead.codes[lead.codes > 0x2800]),
            set(lead.inks[lead.codes > 0x2800]),
        )
    assert dots == {"x1": (4, {Ink.NEGATIVE}), "x2": (8, {Ink.POSITIVE}), "+1": (2, {Ink.POSITIVE})}


def test_the_neuron_stands_beside_the_data_where_there_is_room():
    assert "▲" not in Headless("and").press("v").pane("plot")
    assert all(mark in Headless("and", size=(200, 60)).press("v").pane("plot") for mark in "▲Σ")


def test_weight_space_has_two_colours_a_cell_and_a_long_path_stays_thin():
    app = Headless("overlap", epochs=300).press("G v v")
    is_split = app.plot.codes == ord("▀")
    assert is_split.sum() > 30 and (app.plot.inks[is_split] - Ink.HEAT != app.plot.papers[is_split] - Paper.HEAT).all()
    is_path = (app.plot.codes > 0x2800) & np.isin(app.plot.inks, (Ink.TEXT, Ink.CHANGED))
    assert app.experiment.state.updates > 3000 and 10 < is_path.sum() < 0.1 * is_path.size


@pytest.mark.parametrize("height", range(24, 34))
def test_a_point_is_on_the_row_of_its_tick_at_any_height(height):
    lines = Headless(points="1,1,0 2,2,0 3,3,1 4,4,1", bias="none", size=(80, height)).pane("plot").splitlines()
    ticked = [line for line in lines if re.match(r"┃ +[1-4]┤", line)]
    assert ticked and all(re.search("[●▲]", line) for line in ticked)


def test_the_current_sample_keeps_its_ring():
    assert len(re.findall(r"\([●▲]\)", Headless("xor").press("G").pane("plot"))) == 4
