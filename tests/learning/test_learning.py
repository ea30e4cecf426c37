"""The rules against exact fractions and against scikit-learn."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Perceptron, SGDRegressor

from perceptron_tui import Dataset, InputError, Settings, fit, load, steps
from perceptron_tui.learning.settings import BIASES, FORMULAS, LIFTS, TIES
from tests.support import paper

EXACT_RULES = ["perceptron", "batch-perceptron", "pocket", "averaged"]


def classroom_problem(chance, features=None):
    """Short decimals on a coarse grid, where ties are common."""
    unit = chance.choice(["1", "1", "0.1", "0.25", "0.05", "1e9", "1e-9"])
    features, rows = features or chance.randint(1, 4), chance.randint(2, 8)
    X = [[float(chance.randint(-3, 3) * Fraction(unit)) for _ in range(features)] for _ in range(rows)]
    labels = [0, 1] + [chance.randint(0, 1) for _ in range(rows - 2)]
    options = {
        "formula": chance.choice(list(FORMULAS)),
        "tie": chance.choice(list(TIES)),
        "bias": chance.choice(list(BIASES)),
        "order": chance.choice(["given", "reversed"]),
        "rate": chance.choice([0.1, 0.01, 0.3, 0.25, 1, 7]),
        "epochs": 12,
    }
    if "e" not in unit and chance.random() < 0.5:
        options["init"] = [chance.randint(-9, 9) / 10 for _ in range(features + (options["bias"] != "none"))]
    elif "e" not in unit and features < 4:
        options |= {
            "scale": chance.choice(["none", "standard"]),
            "lift": chance.choice(list(LIFTS)) if features < 3 else "none",
        }
    return X, labels, options


def close(ours, theirs):
    """Equal to rounding, and zero exactly where the fraction is."""
    return list(ours) == pytest.approx([float(value) for value in theirs], rel=1e-12, abs=0)


@pytest.mark.parametrize("rule", EXACT_RULES)
def test_every_step_is_the_one_on_paper(rule):
    chance, ties = random.Random(rule), 0
    for _ in range(150):
        X, labels, options = classroom_problem(chance, features=chance.choice([None] * 9 + [16]))
        expected, settings = paper.train(X, labels, rule, **options), Settings(rule=rule, **options)
        taken = list(steps(Dataset(X, labels), settings))
        assert [step.y for step in taken] == [row.y for row in expected.rows], (X, labels, options)
        for step, row in zip(taken, expected.rows, strict=True):
            assert close([step.sum, step.bias, *step.weights], [row.sum, row.bias, *row.weights]), (
                X,
                labels,
                options,
            )
            ties += row.sum == 0 and any(row.weights)
        model = fit(Dataset(X, labels), settings)
        assert (model.outcome, model.updates) == (expected.outcome, expected.updates)
        assert close([model.learner.bias, *model.learner.weights], [expected.bias, *expected.weights])
    assert ties > 100


def test_typed_fractions_are_exact():
    for rate, start, points in product(
        ("1/3", "2/7", "1/6"), ("0,0,0.1", "-2/3,0,1/3"), ("0,0 0,1 1,0 1,1", "1/3,0 0,2/3 0.5,1/6 1,1")
    ):
        X = [row.split(",") for row in points.split()]
        expected = paper.train(X, [0, 0, 0, 1], rate=rate, init=start.split(","))
        data = load(points=[[*x, label] for x, label in zip(X, [0, 0, 0, 1], strict=True)])
        assert close(
            [step.sum for step in steps(data, Settings(rate=rate, init=start))], [row.sum for row in expected.rows]
        )


def test_seventeenths_make_a_tie():
    model = fit(load(points="2/17,2/17,1 -1/17,3/17,0 2/17,-2/17,1"))
    assert (model.epochs, model.updates) == (3, 4)


@pytest.mark.parametrize("rule", EXACT_RULES)
def test_fractions_are_exact_whatever_their_denominators(rule):
    chance, ties = random.Random(rule), 0
    for _ in range(60):
        bottoms = chance.sample([13, 17, 27, 49, 97, 1009, 10007, 999983, 1000000007], chance.randint(1, 3))
        X = [[f"{chance.randint(-3, 3)}/{bottom}" for bottom in bottoms] for _ in range(5)]
        labels = [0, 1, *(chance.randint(0, 1) for _ in range(3))]
        options = {
            "rate": chance.choice(["0.1", f"2/{chance.choice(bottoms)}"]),
            "init": [f"{chance.randint(-1, 1)}/{bottom}" for bottom in (1, *bottoms)]
            if chance.random() < 0.3
            else "zeros",
            "lift": "none",
            "tie": chance.choice(list(TIES)),
            "epochs": 8,
        }
        if options["init"] == "zeros":
            options |= {"lift": chance.choice(["none", "product"]), "bias": chance.choice(["learned", "none"])}
        expected = paper.train(X, labels, rule, **options)
        data = load(points=[[*x, label] for x, label in zip(X, labels, strict=True)])
        taken = list(steps(data, Settings(rule=rule, **options)))
        assert close([step.sum for step in taken], [row.sum for row in expected.rows]), (X, labels, options)
        model = fit(data, Settings(rule=rule, **options))
        assert close([model.bias, *model.weights], [expected.bias, *expected.weights])
        assert np.mean(model.predict(data.X) == data.y) == model.train_accuracy
        ties += sum(row.sum == 0 and any(row.weights) for row in expected.rows)
    assert ties > 30


@pytest.mark.parametrize("seed", range(4))
def test_long_runs_that_never_converge_do_not_drift(seed):
    chance = random.Random(seed)
    X = [[chance.randint(-30, 30) / 10 for _ in range(2)] for _ in range(9)]
    X, labels = [*X, X[0]], [1, *(chance.randint(0, 1) for _ in range(8)), 0]
    expected = paper.train(X, labels, rate=0.1, epochs=1200, init=[0.3, -0.7, 0.1])
    model = fit(Dataset(X, labels), Settings(rate=0.1, epochs=1200, init=[0.3, -0.7, 0.1]))
    assert (model.outcome, model.updates) == ("limit", expected.updates)
    assert [model.bias, *model.weights] == [float(value) for value in (expected.bias, *expected.weights)]


@pytest.mark.parametrize("rule", ["delta", "batch-delta"])
def test_delta_rules_follow_paper_to_rounding(rule):
    chance = random.Random(rule)
    for _ in range(60):
        X, labels, options = classroom_problem(chance)
        X = (np.array(X) / (np.abs(X).max() or 1)).round(2).tolist()
        options |= {"rate": 0.02, "epochs": 3, "lift": "none"}
        expected = paper.train(X, labels, rule, **options)
        for step, row in zip(steps(Dataset(X, labels), Settings(rule=rule, **options)), expected.rows, strict=False):
            ours, theirs = [step.sum, step.bias, *step.weights], [row.sum, row.bias, *row.weights]
            assert ours == pytest.approx([float(value) for value in theirs], rel=1e-9, abs=1e-14)
            assert [value == 0 for value in ours] == [value == 0 for value in theirs], (X, labels, options)


@pytest.mark.parametrize("order", ["shuffle", "mistake"])
def test_random_orders_use_the_same_arithmetic(order):
    chance = random.Random(order)
    for seed in range(40):
        X, labels, options = classroom_problem(chance)
        options |= {"order": order}
        taken = list(steps(Dataset(X, labels), Settings(seed=seed, **options)))
        visits = [step.index for step in taken]
        expected = paper.train(X, labels, visits=visits, **options)
        assert close([step.sum for step in taken], [row.sum for row in expected.rows])
        if order == "mistake":
            assert all(step.updated for step in taken)
        else:
            assert all(sorted(visits[i : i + len(X)]) == list(range(len(X))) for i in range(0, len(visits), len(X)))


def test_each_mistake_is_equally_likely_to_be_picked():
    # Rows 0, 7 and 29 stay wrong throughout, because so small a rate changes no sign.
    labels = [0 if index in (0, 7, 29) else 1 for index in range(30)]
    settings = Settings(order="mistake", init=[1, 0], rate=1e-9, epochs=200)
    counts = np.bincount([step.index for step in steps(Dataset([[1]] * 30, labels), settings)])
    assert np.flatnonzero(counts).tolist() == [0, 7, 29]
    assert counts[[0, 7, 29]] == pytest.approx(2000, abs=150)


@pytest.mark.parametrize("features", [1, 2, 10, 40])
def test_agrees_with_scikit_learn_on_continuous_data(features):
    chance = np.random.default_rng(features)
    X = chance.normal(size=(200, features))
    y = np.where(X @ chance.normal(size=features) + chance.normal(size=200) > 0.3, "yes", "no")
    theirs = Perceptron(shuffle=False, tol=None, max_iter=20).fit(X, y)
    ours = fit(Dataset(X, y), Settings(formula="signed", tie="mistake", rate=1, epochs=20))
    assert [ours.bias, *ours.weights] == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], rel=1e-9)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()

    targets = np.where(y == "yes", 1, -1)
    theirs = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.003, shuffle=False, tol=None, max_iter=5)
    theirs.fit(X, targets)
    ours = fit(Dataset(X, y), Settings(rule="delta", rate=0.003, epochs=5))
    assert [ours.bias, *ours.weights] == pytest.approx([*theirs.intercept_, *theirs.coef_], rel=1e-9)


def test_scaled_results_are_in_the_users_units():
    chance = np.random.default_rng(3)
    X = chance.normal([100, -5], [20, 0.01], size=(80, 2))
    y = X[:, 0] - 100 + 2000 * (X[:, 1] + 5) + chance.normal(0, 5, 80) > 0
    theirs = Perceptron(shuffle=False, tol=None, max_iter=9).fit((X - X.mean(0)) / X.std(0), y)
    ours = fit(Dataset(X, y), Settings(formula="signed", tie="mistake", rate=1, epochs=9, scale="standard"))
    assert ours.weights == pytest.approx(theirs.coef_[0] / X.std(0))
    assert X @ ours.weights + ours.bias == pytest.approx(theirs.decision_function((X - X.mean(0)) / X.std(0)))


def test_batch_delta_settles_at_the_least_squares_line():
    data = load("overlap")
    model = fit(data, Settings(rule="batch-delta", epochs=10_000))
    design = np.column_stack([data.X, np.ones(len(data.X))])
    assert model.outcome == "converged"
    assert model.rate == pytest.approx(1 / np.linalg.norm(design, 2) ** 2)
    assert [*model.weights, model.bias] == pytest.approx(np.linalg.lstsq(design, 2 * data.y - 1)[0], rel=1e-6)


def test_the_unset_delta_rate_counts_the_bias_input():
    assert fit(load(points="3,4,1 0,1,0"), Settings(rule="delta")).rate == pytest.approx(0.1 / 26)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), ("no", "yes"), (2, 4), (False, True), ("9", "10"), ("a", "B")])
def test_the_spelling_of_labels_does_not_change_the_run(labels):
    y = [labels[bit] for bit in paper.AND[1]]
    model = fit(Dataset(paper.AND[0], y))
    assert (model.epochs, model.updates, model.bias, model.weights.tolist()) == (6, 11, -0.3, [0.2, 0.1])
    assert model.predict(paper.AND[0]).tolist() == y


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("gate", ["and", "or", "nand", "nor", "majority"])
@pytest.mark.parametrize("scale", ["none", "standard"])
def test_converged_always_means_all_right(tie, gate, scale):
    data = load(gate, inputs=3)
    model = fit(data, Settings(tie=tie, scale=scale))
    assert (model.outcome, model.train_accuracy) == ("converged", 1)
    assert model.predict(data.X).tolist() == data.y.tolist()


def test_predictions_on_new_rows_break_ties_as_on_paper():
    model = fit(load("and"))  # 0.2·x1 + 0.1·x2 - 0.3, which floats put on either side of 0 for these rows
    on_the_line = [[round(k / 10, 1), round(3 - k / 5, 1)] for k in range(-20, 40)]
    assert not model.sums(on_the_line).any()
    assert model.predict(on_the_line).all()
    assert model.predict([1, 0.999999999999]).tolist() == [0]


@pytest.mark.parametrize("rule", ["delta", "batch-delta"])
@pytest.mark.parametrize("rate", [0.01, 1e30])
def test_divergence_keeps_finite_weights(rule, rate):
    model = fit(load(points="100,200,0 200,100,0 800,900,1 900,800,1"), Settings(rule=rule, rate=rate))
    assert model.outcome == "diverged"
    assert np.isfinite([*model.weights, model.bias]).all()


def test_the_generator_skips_ahead_when_asked():
    every = list(steps(load("and")))
    skipping = steps(load("and"))
    assert next(skipping).number == 1
    assert skipping.send(10).weights.tolist() == every[10].weights.tolist()
    last = skipping.send(1000)
    assert (last.number, last.outcome) == (24, "converged")


def test_each_use_of_the_seed_is_independent():
    plain, tested, noisy = (load("line", seed=4, **extra) for extra in ({}, {"test_size": 9}, {"noise": 0.25}))
    assert plain.X.tolist() == tested.X.tolist() == noisy.X.tolist()
    assert (plain.y != noisy.y).sum() == 10
    orders = [
        [s.index for s in steps(load("xor"), Settings(order="shuffle", init=init))] for init in ("zeros", "uniform")
    ]
    assert orders[0] == orders[1]


@pytest.mark.parametrize(
    ("X", "y", "complaint"),
    [
        ([[1], [np.nan]], [0, 1], "Row 2"),
        ([[1], [1e200]], [0, 1], "Row 2"),
        ([[1], [2, 3]], [0, 1], "same length"),
        ([[1], [2]], [0], "as many labels"),
        ([[1], [2]], [1, 1], "two classes"),
        ([[1]] * 31, range(31), "at most 30"),
        ([[1], [2], [3]], [0.5, 1.7, 2.2], "measurements"),
        ([[1], [2]], [0, np.nan], "missing label"),
        ([], [], "two classes"),
    ],
)
def test_bad_arrays_are_refused(X, y, complaint):
    with pytest.raises(InputError, match=complaint):
        Dataset(X, y)
