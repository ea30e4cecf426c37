"""Whether several classes can be separated, against SciPy; and the advice when they cannot."""

import random
import shlex

import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron_tui import Dataset, Settings, fit, load
from perceptron_tui.analysis.accuracy import AccuracyMeter, charted_epochs
from perceptron_tui.analysis.separability import judge
from perceptron_tui.learning.run import Run
from tests.analysis.test_endings import follow_commands

IN_A_ROW = "--points", "-3,1,A -2,-1,A 0,1,B 0,-1,B 2,1,C 3,-1,C"


def is_feasible(X, labels, count, multiclass, has_bias):
    inputs, constraints = np.c_[X, np.full(len(X), has_bias)], []
    for x, own in zip(inputs, labels, strict=True):
        for other in range(count):
            row = np.zeros((count, len(x)))
            row[other] = x if other == own else -x
            if multiclass == "argmax":
                row[own] = x
            if multiclass != "argmax" or other != own:
                constraints.append(row.ravel())
    rows = np.array(constraints)
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize("multiclass", ["argmax", "one-vs-rest"])
def test_the_verdict_is_scipys_and_its_witnesses_suffice(multiclass):
    chance, seen = random.Random(multiclass), []
    for _ in range(60):
        count, has_bias = chance.randint(3, 4), chance.random() < 0.7
        X = np.array([[chance.randint(-6, 6) for _ in range(2)] for _ in range(chance.randint(3, 7))])
        labels = np.array([chance.randrange(count) for _ in X])
        data = Dataset(X, labels, classes=range(count))
        settings = Settings(
            multiclass=multiclass, bias="learned" if has_bias else "none", class_tie="mistake", epochs=10**5
        )
        verdict = judge(run := Run(data, settings))
        assert verdict.separable == is_feasible(X, labels, count, multiclass, has_bias)
        if not verdict.separable:
            chosen = list(verdict.witnesses)
            assert not is_feasible(X[chosen], labels[chosen], count, multiclass, has_bias)
        elif multiclass == "argmax":
            assert 0 < fit(data, settings).updates <= verdict.mistake_bound(run)
        seen.append(verdict.separable)
    assert 10 < sum(seen) < 50


def test_classes_that_each_pair_separates_may_still_defeat_argmax(cli):
    """Three blades of a windmill."""
    turns = [np.exp(2j * np.pi * each / 3) for each in range(3)]
    blades = [(point * turn, own) for own, turn in enumerate(turns) for point in (10 - 14j, 10 + 90j, 30 + 90j)]
    X, labels = np.array([[round(z.real), round(z.imag)] for z, _ in blades]), np.array([own for _, own in blades])
    assert all(is_feasible(X[labels != out], labels[labels != out], 3, "argmax", True) for out in range(3))
    assert not is_feasible(X, labels, 3, "argmax", True)
    points = " ".join(f"{a},{b},{own}" for (a, b), own in zip(X, labels, strict=True))
    assert "no set of weights gives the true class the top score" in cli("analyze", "--points", points).out


def test_argmax_separates_where_one_vs_rest_cannot(cli):
    assert cli.json("analyze", *IN_A_ROW)["separable"] is True
    result = cli.json("analyze", *IN_A_ROW, "--multiclass", "one-vs-rest")
    assert (result["separable"], result["separable_by_argmax"]) == (False, True)
    assert "separates B from the rest" in cli("analyze", *IN_A_ROW, "--multiclass", "one-vs-rest").out


@pytest.mark.parametrize(
    "options",
    ["--multiclass one-vs-rest", "--rule delta", "--rule delta --rate 5", "--rule hebb", "--bias none", "--epochs 1"],
)
def test_following_the_advice_gets_every_row_right(cli, options):
    runs = follow_commands(cli, [*IN_A_ROW, *shlex.split(options)])
    assert len(runs) > 1 and runs[-1][1]["train_accuracy"] == 1


@pytest.mark.parametrize("rule", ["perceptron", "pocket", "voted"])
def test_accuracy_by_epoch_is_that_of_a_run_that_stops_there(rule):
    data = load("blobs", classes=3, noise=0.2, samples=20, test_size=15)
    run = Run(data, Settings(rule=rule, order="shuffle", epochs=9))
    for point in AccuracyMeter(run).measure([2, 9, 5], [run.start], seconds=60):
        model = fit(data, Settings(rule=rule, order="shuffle", epochs=point.epoch))
        assert point[1:] == (model.train_accuracy, model.test_accuracy)
    assert list(charted_epochs(3)) == [0, 1, 2, 3] and 32 <= len(charted_epochs(10**6)) <= 65
