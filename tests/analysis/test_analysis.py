"""Verdicts, endings and sweeps."""

import random

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from perceptron_tui import Dataset, Settings, fit, load
from perceptron_tui.analysis import solver
from perceptron_tui.analysis.endings import explain_ending
from perceptron_tui.analysis.separability import judge
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.run import Run
from perceptron_tui.presets import resolve


def signed_rows(X, y, has_bias):
    design = np.column_stack([X, np.ones(len(X))]) if has_bias else np.asarray(X, float)
    return design * np.where(y, 1, -1)[:, None]


def feasible(rows):
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success


def small_problem(chance):
    features, rows = chance.integers(1, 5), chance.integers(2, 14)
    X = chance.integers(-3, 4, (rows, features)) if chance.random() < 0.6 else chance.normal(size=(rows, features))
    y = X @ chance.normal(size=features) + chance.normal(size=rows) * chance.choice([0, 2]) > 0
    y[:2] = y[0], not y[0]
    return X, y, chance.random() < 0.6


def test_verdicts_are_right_and_witnesses_really_are_inseparable():
    chance, found = np.random.default_rng(0), []
    for _ in range(200):
        X, y, has_bias = small_problem(chance)
        verdict = judge(Run(Dataset(X, y), Settings(bias="learned" if has_bias else "none")))
        rows = signed_rows(X, y, has_bias)
        assert verdict.separable == feasible(rows)
        if not verdict.separable:
            assert 0 < len(verdict.witnesses) <= X.shape[1] + 2
            assert not feasible(rows[list(verdict.witnesses)])
        found.append(verdict.separable)
    assert 40 < sum(found) < 160


def test_updates_never_pass_a_bound_that_is_shown():
    chance, picker, shown = np.random.default_rng(1), random.Random(1), 0
    for _ in range(250):
        X, y, has_bias = small_problem(chance)
        settings = Settings(
            rule=picker.choice(["perceptron", "pocket", "averaged", "batch-perceptron"]),
            bias="learned" if has_bias else picker.choice(["none", "fixed"]),
            formula=picker.choice(["binary", "bipolar"]),
            tie=picker.choice(["positive", "mistake"]),
            init=picker.choice(["zeros", "zeros", "uniform"]),
            order=picker.choice(["given", "shuffle", "mistake"]),
            scale=picker.choice(["none", "standard"]),
            lift=picker.choice(["none", "squares"]),
        )
        run = Run(Dataset(X, y), settings)
        if (bound := judge(run).mistake_bound(run)) is not None:
            shown += 1
            assert settings.init == "zeros" and settings.rule != "batch-perceptron"
            assert fit(run.dataset, settings).updates <= bound
    assert shown > 50


def test_the_margin_matches_a_general_optimiser():
    for seed in range(5):
        data = load("blobs", seed=seed, margin=0.05)
        rows = signed_rows(data.X, data.y, True)
        constraint = {"type": "ineq", "fun": lambda w, rows=rows: rows @ w - 1}
        best = minimize(lambda w: w @ w, np.ones(3), constraints=constraint, tol=1e-12)
        assert judge(Run(data, Settings())).margin == pytest.approx(best.fun**-0.5, rel=1e-5)


@pytest.mark.parametrize("units", [(1e-9, 1e-9), (1e12, 1), (1e-12, 1e9)])
def test_the_verdict_does_not_depend_on_the_units(units):
    for name, separable in (("blobs", True), ("overlap", False)):
        data = load(name)
        assert judge(Run(Dataset((data.X + 1000) * units, data.y), Settings())).separable is separable


def test_badly_scaled_rows_neither_crash_nor_print(capfd):
    chance, margins = np.random.default_rng(0), 0
    for _ in range(400):
        rows, features = chance.integers(2, 12), chance.integers(1, 5)
        X = (chance.integers(-3, 4, (rows, features)) + chance.choice([0, 100, 1e6], features)).astype(float)
        data = Dataset(X * 10.0 ** chance.integers(-9, 10, features), np.arange(rows) % 2)
        margins += judge(Run(data, Settings(lift=chance.choice(["none", "quadratic"])))).margin is not None
    assert margins > 50 and capfd.readouterr() == ("", "")


def test_an_answer_that_fails_the_check_is_undecided(monkeypatch):
    wrong = solver.Solution(np.ones(3), np.array([0, 1, 3]), np.ones(3))
    monkeypatch.setattr(solver, "deepest_in_box", lambda *_: wrong)
    assert judge(Run(load("and"), Settings())).separable is None


def test_analyze(cli):
    # The widest line for AND is (2, 2, -3), whose length is √17, and the longest input is (1, 1, 1).
    result = cli.json("analyze", "and")
    assert [result[key] for key in ("margin", "radius", "mistake_bound")] == pytest.approx([17**-0.5, 3**0.5, 51])
    assert cli.json("analyze", "and", "--init", "uniform")["mistake_bound"] is None
    assert cli.json("analyze", "xor")["witness_rows"] == [1, 2, 3, 4]
    assert cli.json("analyze", "xor", "--lift", "product")["separable"] is True
    assert cli.json("analyze", "breast-cancer")["margin"] == pytest.approx(4.137e-5, rel=1e-4)
    pair = cli.json("analyze", "iris", "--features", "all", "--positive", "virginica", "--negative", "versicolor")
    assert pair["separable"] is False and min(pair["witness_rows"]) > 50
    assert cli.json("analyze", "--points", "0,5,0 1,1,0 3,3,1 1,1,1 2,0,0")["witness_rows"] == [2, 4]
    for start, separable in (("-0.2,0,0", True), ("0.2,0,0", False)):
        assert cli.json("analyze", "and", "--bias", "fixed", "--init", start)["separable"] is separable


SLOW = {"points": "10,1,0 11,2,0 12,1,1 13,2,1"}
HUGE = {"points": "100,200,0 200,100,0 800,900,1 900,800,1"}


@pytest.mark.parametrize(
    ("data", "options", "words", "remedy", "then"),
    [
        pytest.param(
            None,
            SLOW,
            "exists, but the limit came first",
            "scale",
            "converged",
            id="a limit is not proof that no line exists",
        ),
        pytest.param(
            None, HUGE | {"rule": "delta", "rate": 0.01}, "Diverged", "rate", "limit", id="a delta rule that overflows"
        ),
        ("and", {"epochs": 2}, "limit came first", "epochs", "converged"),
        ("and", {"epochs": 5}, "converging takes an epoch with no update", "epochs", "converged"),
        ("xor", {}, "Epoch 3 ends on the weights of epoch 2", "lift", "converged"),
        ("circles", {"order": "shuffle"}, "Not separable", "lift", "converged"),
        ("overlap", {"order": "shuffle"}, "Not separable", "rule", "limit"),
        ("nand", {"bias": "none"}, "A bias is needed", "bias", "converged"),
        ("and", {"rule": "batch-delta", "epochs": 20}, "Still descending", "epochs", "converged"),
        ("and", {"rule": "batch-delta", "rate": 0.33, "epochs": 50}, "overshoot", "rate", "limit"),
        (
            None,
            {"points": "0,0 1,0 2,1 3,1 40,1 0.5,0 0.2,0", "rule": "batch-delta", "scale": "standard"},
            "need not separate",
            "rule",
            "converged",
        ),
    ],
)
def test_a_run_ends_with_its_reason_and_a_remedy_that_works(data, options, words, remedy, then):
    experiment = Experiment.from_recipe(resolve(data, None, options)).go()
    ending = explain_ending(experiment.run, experiment.state, judge(experiment.run))
    assert words in ending.sentence and remedy in ending.remedy
    assert experiment.changed(ending.remedy).go().outcome == then


def test_the_first_homework_of_learning_from_data(cli):
    """An independent implementation gave about 11 updates and an error of 0.107, then 116 and 0.013."""
    options = "--test-size 500 --formula signed --tie mistake --rate 1 --order mistake --epochs 100000 --runs 300"
    few, many = cli.json("sweep", "line", *options.split(), "--vary", "samples=10,100")["results"]
    assert (few["value"], few["converged"], many["value"], many["converged"]) == (10, 300, 100, 300)
    assert [few["mean_updates"], many["mean_updates"]] == pytest.approx([11, 116], rel=0.3)
    assert [1 - few["mean_test_accuracy"], 1 - many["mean_test_accuracy"]] == pytest.approx([0.107, 0.013], rel=0.15)


def test_each_run_of_a_sweep_can_be_reopened_from_its_seed(cli):
    singles = [cli.json("train", "line", "--seed", seed)["updates"] for seed in (7, 8, 9)]
    (result,) = cli.json("sweep", "line", "--seed", 7, "--runs", 3)["results"]
    assert (result["mean_updates"], result["median_updates"]) == (
        pytest.approx(np.mean(singles)),
        np.median(singles),
    )
    report = cli("sweep", "line", "--seed", 7, "--runs", 3).out
    assert "█" in report and f"perceptron-tui line --seed {7 + np.argmax(singles)}" in report


def test_a_sweep_says_when_the_seed_changes_nothing(cli):
    assert "Nothing here depends on the seed" in cli("sweep", "and", "--runs", 5, "--vary", "rate=0.1,1").out
