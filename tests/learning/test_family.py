"""The vote, Hebb, MIRA, passive-aggressive and the sigmoid rules, with margins, decay, orders and limits."""

import random
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

from perceptron_tui import Dataset, InputError, Settings, fit, load, steps
from perceptron_tui.learning.models import vote
from tests.support import family
from tests.support.tables import written


def exercise(chance, rule):
    """Small whole numbers, where ties are common."""
    features, rows = chance.choice([1, 2, 2, 3, 16]), chance.randint(2, 6)
    X = [[chance.randint(-2, 2) for _ in range(features)] for _ in range(rows)]
    labels = [0, 1, *(chance.randint(0, 1) for _ in range(rows - 2))]
    options = {
        "rate": chance.choice([0.1, 0.25, 0.3, 1, 2]),
        "epochs": 4,
        "tie": chance.choice(["positive", "negative", "mistake"]),
        "bias": chance.choice(["learned", "learned", "fixed", "none"]),
        "formula": chance.choice(["binary", "bipolar", "signed"]),
        "order": chance.choice(["given", chance.sample(range(1, rows + 1), rows)]),
        "decay": chance.choice(["none", "none", "inverse", "sqrt"]),
        "steps": chance.choice([None, None, 5]),
    }
    if options["decay"] != "none":
        options["decay_steps"] = chance.choice([None, 1, 3])
    if rule in ("perceptron", "voted"):
        options["update_margin"] = chance.choice([0, 0.2, 0.5, 1])
    if rule in ("perceptron", "mira", "passive-aggressive") and chance.random() < 0.3:
        options["order"] = "first-mistake"
    init = [chance.randint(-5, 5) / 10 for _ in range(features + 1)] if chance.random() < 0.3 else [0] * (features + 1)
    if options["bias"] == "none":
        init[0] = 0
    settings = Settings(rule=rule, init=init[options["bias"] == "none" :], **options)
    return X, labels, settings, family.train(X, labels, rule, init=init, **options)


@pytest.mark.parametrize("rule", ["perceptron", "voted", "hebb", "mira", "passive-aggressive", "logistic", "sigmoid"])
def test_every_step_is_the_one_in_fractions(rule):
    chance, ties = random.Random(rule), 0
    for _ in range(250):
        X, labels, settings, (rows, outcome) = exercise(chance, rule)
        taken = list(steps(Dataset(X, labels), settings))
        # Fractions go on making ever smaller updates, where floats have settled or see only rounding noise.
        if tiny := [place for place, row in enumerate(rows) if 0 < abs(row.factor) < 1e-9]:
            taken, rows = taken[: tiny[0]], rows[: tiny[0]]
        ours = [(step.index, step.is_mistake, step.updated, step.sum == 0) for step in taken]
        theirs = [(row.index, row.is_wrong, row.factor != 0, abs(row.sum) < 1e-30) for row in rows]
        if rule in ("logistic", "sigmoid") or settings.decay == "sqrt":  # 50 digits cannot break a tie either
            ours, theirs = ([(each[0], each[1] or each[3], each[3]) for each in side] for side in (ours, theirs))
        assert ours == theirs, (X, labels, settings)
        for step, row in zip(taken, rows, strict=True):
            expected = list(map(float, [row.sum, row.factor, *row.weights]))
            assert [step.sum, step.factor, step.bias, *step.weights] == pytest.approx(expected, rel=1e-9, abs=1e-11)
            ties += any(row.weights) and abs(row.sum) in (0, 1, family.exact(settings.update_margin))
        if rule not in ("logistic", "sigmoid") and not tiny:
            assert fit(Dataset(X, labels), settings).outcome == outcome
    assert ties > 30


def test_the_vote_is_the_one_in_fractions(monkeypatch):
    monkeypatch.setattr(vote, "_SUMS_AT_ONCE", 40)
    chance = random.Random(0)
    for _ in range(150):
        X, labels, settings, (rows, _) = exercise(chance, "voted")
        if settings.decay == "sqrt":
            continue
        points = [*X, *([chance.randint(-20, 20) / 10 for _ in X[0]] for _ in range(10))]
        expected = [family.vote(rows, x, settings.tie, settings.bias != "none") for x in points]
        model = fit(Dataset(X, labels), settings)
        assert model.predict(points).tolist() == expected, (X, labels, settings)
        assert model.train_accuracy == np.mean(np.equal(expected[: len(X)], labels))
        assert [model.bias, *model.weights] == pytest.approx(list(map(float, rows[-1].weights)), abs=1e-12)


def test_a_vote_too_large_to_keep_is_refused_with_a_limit_that_fits(cli):
    data = "line", "--samples", 20_000, "--rule", "voted"
    assert "--epochs 25 (as many as fit)" in cli.refusal("train", *data)
    assert cli.json("train", *data, "--epochs", 25)["steps"] == 500_000


@pytest.mark.parametrize("features", [1, 2, 10, 40])
def test_agrees_with_scikit_learn(features):
    chance = np.random.default_rng(features)
    X = chance.normal(size=(150, features))
    y = X @ chance.normal(size=features) + chance.normal(size=150) > 0.3
    common = {"penalty": None, "shuffle": False, "tol": None, "max_iter": 6}

    theirs = SGDClassifier("log_loss", learning_rate="constant", eta0=0.05, **common).fit(X, y)
    ours = fit(Dataset(X, y), Settings(rule="logistic", rate=0.05, epochs=6))
    assert [ours.bias, *ours.weights] == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], rel=1e-7)

    theirs = SGDClassifier("hinge", learning_rate="pa1", eta0=0.4, fit_intercept=False, **common).fit(X, y)
    ours = fit(Dataset(X, y), Settings(rule="passive-aggressive", rate=0.4, epochs=6, bias="none"))
    assert ours.weights == pytest.approx(theirs.coef_[0], rel=1e-7)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("rule", "rate", "start"), [*product(["logistic", "sigmoid"], [1, 1e30], [0, 1e30])])
def test_an_overflowing_exponential_gives_no_warning_and_no_nan(cli, rule, rate, start):
    options = "--points", "1e30,0 -1e30,1 5,1", "--rule", rule, "--rate", rate, "--init", f"0,{start}", "--epochs", 3
    assert np.isfinite(cli.json("train", *options)["weights"]).all()
    assert "nan" not in cli("train", *options, "--explain").out and not cli.err


def test_shuffle_once_keeps_one_order_that_depends_on_the_seed():
    orders = set()
    for seed in range(5):
        visits = [
            step.index for step in steps(load("xor", inputs=3), Settings(order="shuffle-once", epochs=3, seed=seed))
        ]
        assert sorted(visits[:8]) == list(range(8)) and visits == visits[:8] * 3
        orders.add(tuple(visits))
    assert len(orders) == 5


def test_a_typed_order_names_rows_as_the_screen_does():
    data = load(written("a,y\n1,0\n?,0\n3,1\n4,1\n"))
    for order in ("4,1,3", "3,1,2"):
        assert [step.row for step in steps(data, Settings(order=order, steps=3))] == [4, 1, 3]
    with pytest.raises(InputError, match="They are 1, 3 and 4"):
        fit(data, Settings(order="1,1,3"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rule": "delta", "update_margin": 1}, "not delta"),
        ({"decay_steps": 5}, "needs --decay"),
        ({"update_margin": -1}, "from 0 up"),
        ({"steps": 0}, "from 1 up"),
        ({"order": "0,1"}, "rows' numbers"),
        ({"order": "1.5,2"}, "rows' numbers"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        Settings(**options)


@pytest.mark.parametrize(("label", "sign"), [("1", 1), ("0", -1), ("-1", -1)])
def test_typed_rows_of_one_class(label, sign):
    model = fit(load(points=f"3,2,{label}"), Settings(tie="mistake", rate=1))
    assert (model.outcome, model.bias, model.weights.tolist()) == ("converged", sign, [3 * sign, 2 * sign])
    assert model.predict([[3, 2]]).tolist() == [int(label)]


def test_a_file_of_one_class_needs_to_be_told_its_side(cli):
    command = "train", written("a,b,kind\n3,2,cat\n1,5,cat\n"), "--tie", "mistake", "--rate", 1
    assert "--positive cat" in cli.refusal(*command)
    for side, weights in (
        ("--positive cat", [3, 2]),
        ("--negative cat", [-3, -2]),
        ("--positive cat --negative dog", [3, 2]),
    ):
        assert cli.json(*command, "--label", "kind", *side.split())["weights"] == weights
