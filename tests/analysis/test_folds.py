"""Cross-validation, against scikit-learn on the same folds."""

import re

import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from perceptron_tui import load
from perceptron_tui.data.split import folds
from tests.support.headless import Headless

AS_SKLEARN = ["--formula", "signed", "--tie", "mistake", "--rate", 1, "--epochs", 5]


def places(data, rows):
    index = {tuple(row): place for place, row in enumerate(data.X.tolist())}
    return [index[tuple(row)] for row in rows.X.tolist()]


@pytest.mark.parametrize("count", [2, 5, 569])
def test_every_row_is_tested_once_and_each_fold_has_its_share_of_each_class(count):
    data = load("breast-cancer")
    parts = list(folds(data, count, seed=3))
    assert sorted(place for part in parts for place in places(data, part.test)) == list(range(569))
    assert all(np.ptp([np.count_nonzero(part.test.classes == kind) for part in parts]) <= 1 for kind in (0, 1))
    assert places(data, parts[0].train) == sorted(set(range(569)) - set(places(data, parts[0].test)))


def test_the_mean_and_spread_are_scikit_learns_with_scaling_inside_each_fold(cli):
    data = load("breast-cancer")
    splits = [(places(data, part.train), places(data, part.test)) for part in folds(data, 5, seed=0)]
    learner = Perceptron(shuffle=False, tol=None, max_iter=5)
    results = cli.json("sweep", "breast-cancer", "--folds", 5, "--vary", "scale=none,standard", *AS_SKLEARN)["results"]
    for result, model in zip(results, (learner, make_pipeline(StandardScaler(), learner)), strict=True):
        scores = cross_val_score(model, data.X, data.y, cv=splits)
        ours = [result[key] for key in ("runs", "mean_test_accuracy", "std_test_accuracy")]
        assert ours == pytest.approx([5, scores.mean(), scores.std()])


def test_more_runs_deal_the_rows_anew(cli):
    once, thrice = (cli.json("sweep", "overlap", "--folds", 4, *more)["results"][0] for more in ([], ["--runs", 3]))
    assert (once["runs"], thrice["runs"]) == (4, 12) and once["mean_updates"] != thrice["mean_updates"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("xor --folds 1", "from 2"),
        ("xor --folds 5", "there are 4"),
        ("and --folds 2", "'1' has one"),
        ("xor --folds 2 --order 2,1,3,4", "typed order"),
    ],
)
def test_folds_that_cannot_be_made_are_refused(cli, arguments, cause):
    assert cause in cli.refusal("sweep", *arguments.split())


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        ("line", "number of updates"),
        ("line --rule delta", "E at the end"),
        ("line --rule delta --test-size 50", "test accuracy"),
        ("overlap --rule hebb", "training accuracy"),
        ("overlap --folds 3", "test accuracy"),
    ],
)
def test_a_sweep_charts_what_varies(cli, arguments, title):
    report = cli("sweep", *arguments.split(), "--runs", 20, "--epochs", 10).out
    assert f"Runs by {title}" in report and max(len(re.findall("█+", line)) for line in report.splitlines()) > 2


def test_the_app_cross_validates_and_reopens_a_fold():
    app = Headless("breast-cancer", epochs=2).press("S").type("4 folds scale=none,standard")
    accuracy = re.search(r"scale none, lowest: test accuracy (\S+) +seed 0, fold \d", app.text)[1]
    assert "±" in app.text and f"test {accuracy}" in app.press("enter G").pane("plot")
    assert len(app.experiment.dataset.test) in (142, 143)
