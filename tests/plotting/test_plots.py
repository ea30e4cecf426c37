"""The picture never contradicts the numbers."""

import re
from pathlib import Path

import numpy as np
import pytest

import perceptron_tui
from perceptron_tui import Dataset, Settings
from perceptron_tui.experiment import Experiment
from perceptron_tui.notation import ASCII, number, percent
from perceptron_tui.plotting import strokes
from perceptron_tui.plotting.data_scene import DataScene, Overlay
from perceptron_tui.plotting.geometry import Slope
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink, Look, Paper
from perceptron_tui.plotting.projection import Boundary, Projection
from tests.support.headless import Headless


def random_experiment(chance, features, lift="none"):
    X = chance.normal(chance.normal(0, 5, features), chance.uniform(0.1, 9, features), (25, features))
    settings = Settings(
        init="uniform",
        seed=int(chance.integers(99)),
        scale=chance.choice(["none", "standard"]),
        bias=chance.choice(["learned", "none", "threshold"]),
        lift=lift,
    )
    return Experiment(Dataset(X, np.arange(25) % 2), settings).go(int(chance.integers(60)))


def predictions(experiment):
    """Worked out from the weights in the user's units, by the definition of each lift."""
    X, classifier = experiment.dataset.X, experiment.line.classifier
    if experiment.settings.lift == "quadratic":
        X = np.column_stack(
            [X, *(X[:, i] * X[:, j] for i in range(X.shape[1]) for j in range(i + 1, X.shape[1])), X**2]
        )
    return X @ classifier.weights + classifier.bias > 0


@pytest.mark.parametrize("features", range(1, 31))
def test_a_points_side_of_the_drawn_line_is_its_prediction(features):
    chance = np.random.default_rng(features)
    for trial in range(6):
        experiment = random_experiment(chance, features, "quadratic" if 2 < features < 6 and trial % 2 else "none")
        projection = Projection(experiment.run, int(chance.integers(features))).fitted_to(experiment.line)
        slope = projection.slope(Boundary.of(experiment.line))
        u, v = projection.positions(experiment.line)
        assert ((u > 0) & (u < 1) & (v > 0) & (v < 1)).all()
        assert ((slope.along_u * u + slope.along_v * v + slope.level > 0) == predictions(experiment)).all()
        if ends := slope.zero_line():
            (u0, v0), (u1, v1) = ends
            is_left = (u1 - u0) * (v - v0) - (v1 - v0) * (u - u0) > 0
            assert len(set(is_left == predictions(experiment))) == 1


@pytest.mark.parametrize(
    ("features", "lift"), [(1, "none"), (2, "none"), (7, "none"), (1, "quadratic"), (2, "quadratic")]
)
def test_the_cells_show_each_prediction(features, lift):
    chance = np.random.default_rng(features)
    for _ in range(10):
        experiment, grid = random_experiment(chance, features, lift), Grid.blank(150, 60, Look())
        scene = DataScene(Projection(experiment.run), grid.copy(), experiment.line)
        scene.draw(grid, Overlay(experiment.line))
        plot = grid.part(*scene.area)
        u, v = scene.projection.positions(experiment.line)
        places = list(zip((plot.height * (1 - v)).astype(int), (plot.width * u).astype(int), strict=True))
        for (row, column), is_positive, label in zip(
            places, predictions(experiment), experiment.dataset.y, strict=True
        ):
            if places.count((row, column)) > 1:
                continue
            assert chr(plot.codes[row, column]) == "▲●"[label]
            assert (plot.inks[row, column] in (Ink.WRONG_POSITIVE, Ink.WRONG_NEGATIVE)) == (is_positive != label)
            around = plot.part(column - 2, row - 1, 5, 3)
            if not (around.inks == Ink.LINE).any():
                is_empty = around.codes == ord(" ")
                assert set(around.papers[is_empty]) <= {Paper.POSITIVE if is_positive else Paper.NEGATIVE}


def test_the_dots_of_a_line_lie_on_it():
    chance = np.random.default_rng(0)
    for _ in range(50):
        a, b = chance.normal(size=2)
        slope = Slope(a, b, -a * chance.random() - b * chance.random())
        rows, columns = np.nonzero(strokes.path_dots(slope.zero_line(), 70, 25))
        assert len(rows) and (np.abs(slope.on_cells(70, 25)[rows, columns]) <= 0.8 * (abs(a) / 70 + abs(b) / 25)).all()


def test_the_arrow_looks_perpendicular():
    slope = Slope(3, 1, -2)
    (u0, v0), (u1, v1) = slope.zero_line()
    across, up = slope.uphill(80, 20)
    assert across > 0 and across * (u1 - u0) * 80 + up * (v1 - v0) * 40 == pytest.approx(0, abs=1e-9)


def line_cells(app):
    area = app.plot
    return np.argwhere(area.inks == Ink.LINE)


def test_no_line_while_w_is_zero_and_a_vertical_one_at_the_end():
    app = Headless(preset="sklearn", points="1,0,0 3,0,1")
    while not app.experiment.outcome:
        if not app.experiment.line.weights.any():
            assert "no line yet: w is 0" in app.pane("plot") and not len(line_cells(app))
        app.press("n")
    rows, columns = line_cells(app).T
    ticks = next(line for line in app.pane("plot").splitlines() if re.search(r" 1 .* 2 .* 3 ", line))
    assert set(columns) <= {ticks.index(" 2 ") + offset for offset in (0, 1)}
    assert len(set(rows)) == app.screen.plot.scene().area.height


def test_a_line_out_of_view_gets_a_hint_and_the_right_tint():
    app = Headless("and", init="1000000,1,1")
    assert "the line is out of view ↙" in app.pane("plot")
    assert Paper.POSITIVE in app.plot.papers and Paper.NEGATIVE not in app.plot.papers


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_a_constant_column_gets_a_padded_axis(scale):
    app = Headless(points="1,0,0 2,0,0 4,0,1 5,0,1", scale=scale).press("G")
    assert "converged" in app.status and not re.search(r"\bnan\b", app.text.lower())
    assert "0.4┤" in app.pane("plot") and "-0.4┤" in app.pane("plot")


def test_one_point_in_both_classes_has_its_own_mark():
    app = Headless(points="1,1,0 1,1,1").press("G")
    assert app.pane("plot").count("◆") == 2 and "same point in both classes" in app.words()


def test_at_the_end_the_marks_and_the_count_are_the_pockets():
    app = Headless("xor", rule="pocket", order="shuffle", init="uniform", seed=4).press("G")
    area = app.plot
    assert "wrong 1/4" in app.status and "pocket" in str(area.part(0, 1, 99, 99))
    assert np.isin(area.inks[:-1], (Ink.WRONG_POSITIVE, Ink.WRONG_NEGATIVE)).sum() == 1


def test_undo_brings_the_axes_back():
    app = Headless("canvas").press("P right N")
    before = app.pane("plot").splitlines()[-3]
    assert app.press("t").type("100 100 1").pane("plot").splitlines()[-3] != before
    assert app.press("u").pane("plot").splitlines()[-3] == before


def test_two_raw_features_of_many_get_no_line():
    app = Headless(preset="iris").press("G")
    assert len(line_cells(app))
    app.press("]")
    assert not len(line_cells(app)) and "↑ sepal_width" in app.pane("plot")


def test_the_neuron_shows_the_steps_numbers():
    plot = Headless("and").press("n n n n v").words("plot")
    for part in ("x1 = 1", "w1 = 0", "→ 0.1", "b = -0.1", "sum = -0.1", "≥ 0? no", "y = 0", "a mistake"):
        assert part in plot
    assert "largest of 31 weights" in Headless("breast-cancer").press("m v").words("plot")


def test_weight_space_marks_the_solutions_where_they_are():
    app = Headless(points="1,0,1 0,1,1 -1,-1,0", bias="none", init="-1,-1").press("v v")
    plot = app.pane("plot").splitlines()
    zero_row = next(y for y, line in enumerate(plot) if re.match(r"┃ +0┤", line))
    zero_column = next(found.start() + 1 for line in plot[-4:] if (found := re.search(" 0 ", line)))
    solved = [(y, x) for y, line in enumerate(plot[:-1]) for x, glyph in enumerate(line) if glyph == "✓"]
    assert solved and all(y <= zero_row and x >= zero_column for y, x in solved)  # both weights must be positive


def test_the_delta_rule_ends_on_the_marked_minimum_and_names_its_slice():
    app = Headless("or", rule="batch-delta", epochs=1000).press("v v")
    assert "★" in app.pane("plot").split("┗")[0] and "slice at b = 0" in app.pane("plot")
    app.press("G")
    assert "★" not in app.pane("plot").split("┗")[0] and "slice at b = -0.5" in app.pane("plot")
    assert "▲" in app.press("z").pane("plot")  # wide enough for the data to sit beside it


def test_only_zero_is_written_as_zero():
    assert [number(v, 3) for v in (-0.0, 2e-9, -0.00123456, 1234567.0, 0.1 + 0.2, 999.7)] == [
        "0",
        "2e-9",
        "-0.00123",
        "1234567",
        "0.3",
        "1000",
    ]
    assert [percent(v) for v in (1, 0.99999, 0.5, 1e-9)] == ["100%", ">99.9%", "50%", "<0.1%"]


def test_every_symbol_in_the_source_has_an_ascii_stand_in():
    root = Path(perceptron_tui.__file__).parent
    sources = [path for pattern in ("*.py", "*.toml") for path in root.rglob(pattern) if path.name != "escaping.py"]
    used = {character for path in sources for character in path.read_text("utf-8") if not character.isascii()}
    assert {character for character in used if ord(character) not in ASCII} == set()


def test_wide_and_combining_characters_keep_their_cells():
    grid = Grid.blank(8, 1, Look())
    assert grid.text(0, 0, "长e\u0301度x") == 6
    grid.text(1, 0, "|")
    grid.mend_wide_characters()
    assert str(grid) == " |e\u0301度x  "
