"""Several classes, against fractions and against scikit-learn."""

import random
from itertools import product

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from perceptron_tui import Dataset, InputError, Settings, fit, load, steps
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.schemes import SCHEMES
from perceptron_tui.learning.settings import CLASS_TIES, TIES
from perceptron_tui.learning.speed.compiler import using
from perceptron_tui.learning.steps import arrive
from perceptron_tui.learning.timeline import Timeline
from tests.support import classes as paper

each_scheme = pytest.mark.parametrize("multiclass", SCHEMES)


def problem(chance, rule, multiclass, class_tie):
    """Few and small numbers, so that ties are common."""
    count, width, rows = chance.randint(2, 4), chance.randint(1, 3), chance.randint(2, 6)
    unit = chance.choice([1, 10])
    X = [[chance.randint(-2, 2) / unit for _ in range(width)] for _ in range(rows)]
    labels = [chance.randrange(count) for _ in X]
    options = {
        "rule": rule,
        "multiclass": multiclass,
        "class_tie": class_tie,
        "tie": chance.choice(list(TIES)),
        "formula": chance.choice(["binary", "bipolar", "signed"]),
        "bias": chance.choice(["learned", "learned", "fixed", "none"]),
        "rate": chance.choice([0.1] if rule == "delta" else [0.1, 0.3, 1]),
        "epochs": 2 if rule in ("delta", "logistic") else 4,
    }
    if rule == "perceptron":
        options |= {"update_margin": chance.choice([0, 0, 0.1, 1]), "order": chance.choice(["given", "first-mistake"])}
    scale = chance.choice([0, 0.1])
    init = [[round(chance.randint(-2, 2) * scale, 1) for _ in range(width + 1)] for _ in range(count)]
    if options["bias"] == "none":
        init = [[0, *vector[1:]] for vector in init]
    typed = [value for vector in init for value in vector[options["bias"] == "none" :]]
    expected = paper.train(X, labels, count, init=init, **options)
    return Dataset(X, labels, classes=range(count)), Settings(init=typed, **options), *expected


@each_scheme
@pytest.mark.parametrize("rule", ["perceptron", "hebb", "mira", "passive-aggressive", "delta", "logistic"])
def test_every_step_is_the_one_on_paper(rule, multiclass):
    chance, tolerance, ties = random.Random(rule + multiclass), 0 if rule in ("perceptron", "hebb") else 1e-9, 0
    for class_tie in [*CLASS_TIES] * (25 if rule == "perceptron" else 5):
        data, settings, rows, outcome = problem(chance, rule, multiclass, class_tie)
        for step, row in zip(steps(data, settings), rows, strict=settings.definition.is_whole):
            assert (step.index, step.y) == (row.index, row.winner), settings
            ours = np.column_stack([step.scores, step.bias, step.weights])
            theirs = np.column_stack([row.scores, row.weights]).astype(float)
            assert ours == pytest.approx(theirs, rel=0, abs=tolerance), settings
            assert step.factors == pytest.approx(np.array(row.factors, float), abs=1e-9)
            ties += row.scores.count(max(row.scores)) > 1
        if settings.definition.is_whole:
            model = fit(data, settings)
            assert (model.outcome, model.updates) == (outcome, sum(any(row.factors) for row in rows))
    assert ties > 3


@each_scheme
@pytest.mark.parametrize("rule", ["perceptron", "pocket", "averaged", "voted"])
def test_the_result_predicts_as_on_paper(rule, multiclass):
    chance = random.Random(rule + multiclass)
    for class_tie in [*CLASS_TIES] * 4:
        data, settings, rows, _ = problem(chance, rule, multiclass, class_tie)
        if not rows:
            continue
        points = [*data.X.tolist(), *([chance.randint(-2, 2) / 10 for _ in data.X[0]] for _ in range(5))]
        model = fit(data, settings)

        def wrong(weights, data=data, class_tie=class_tie):
            return sum(paper.predict(weights, x, class_tie) != own for x, own in zip(data.X, data.y, strict=True))

        if rule == "pocket":
            assert model.result.wrong_count <= min(wrong(row.weights) for row in rows)
            assert model.result.wrong_count == wrong(
                [list(map(paper.exact, row)) for row in np.c_[model.bias, model.weights]]
            )
            continue
        weights = np.sum([row.weights for row in rows], axis=0) if rule == "averaged" else rows[-1].weights
        expected = [
            paper.vote(rows, x, class_tie) if rule == "voted" else paper.predict(weights, x, class_tie) for x in points
        ]
        assert model.predict(points).tolist() == expected, settings
        assert model.result.train_classes.tolist() == expected[: len(data.X)]


def test_typed_fractions_stay_exact():
    X, labels = [[1 / 1009, 1 / 1013], [1 / 1019, -1 / 1021], [-1 / 1031, 1 / 1033], [1 / 1009, 1 / 1021]], [0, 1, 2, 1]
    typed = [["1/1009", "1/1013"], ["1/1019", "-1/1021"], ["-1/1031", "1/1033"], ["1/1009", "1/1021"]]
    rows, _ = paper.train(typed, labels, 3, "perceptron", "rivals", 1, 6)
    model = fit(Dataset(X, labels), Settings(multiclass="rivals", rate=1, epochs=6))
    assert model.run.inputs.fractions is not None
    assert np.c_[model.bias, model.weights].tolist() == np.array(rows[-1].weights, float).tolist()


def test_one_vs_rest_on_digits_is_scikit_learns():
    X, y = load_digits(return_X_y=True)
    digits = load("digits")
    assert np.array_equal(digits.X, X) and np.array_equal(digits.y, y)
    model = fit(digits, Settings(formula="signed", tie="mistake", rate=1, multiclass="one-vs-rest", epochs=3))
    theirs = Perceptron(shuffle=False, tol=None, max_iter=3).fit(X, y)
    assert np.array_equal(model.weights, theirs.coef_) and np.array_equal(model.bias, theirs.intercept_)
    assert np.array_equal(model.sums(X), theirs.decision_function(X))
    predicted, confusion = theirs.predict(X), model.result.train
    assert confusion.counts == confusion_matrix(y, predicted).tolist()
    assert confusion.precisions == pytest.approx(precision_score(y, predicted, average=None))
    assert confusion.recalls == pytest.approx(recall_score(y, predicted, average=None))


@pytest.mark.parametrize(
    "options",
    [{"multiclass": "one-vs-rest"}, {"multiclass": "rivals", "rule": "pocket"}, {"rule": "logistic"}],
    ids=str,
)
def test_compiling_and_rewinding_change_nothing(options, eager):
    """Long decimals, where two classes with the same weights must still tie."""
    chance = np.random.default_rng(0)
    data = Dataset(chance.normal(size=(12, 37)), np.arange(12) % 7)
    for order, class_tie in product(["given", "mistake"], CLASS_TIES):
        settings = Settings(epochs=3, order=order, class_tie=class_tie, **options)
        plain = list(steps(data, settings))
        with using(eager):
            timeline = Timeline(Run(data, settings))
            for step in reversed(plain):
                fast = timeline.step(step.number)
                assert (fast.index, fast.y, fast.updated_classes) == (step.index, step.y, step.updated_classes)
                assert fast.weights == pytest.approx(step.weights)
            # A plain step with no update leaves its factor as an int, and the compiled loop must go on from that.
            quiet = min(plain[:-1], key=lambda step: step.updated).state
            assert arrive(timeline.run, quiet).weights == pytest.approx(plain[-1].state.weights)


def test_a_batch_is_the_sum_of_its_epoch():
    data = Dataset([[1, 1], [2, 0], [0, 2], [-1, -1]], list("aabc"))
    model = fit(data, Settings(rule="batch-perceptron", rate=1, epochs=1))
    # All scores stay 0, so a wins each tie: it loses (0, 2) to b, and (-1, -1) to c.
    assert (model.weights.tolist(), model.bias.tolist()) == ([[1, -1], [0, 2], [-1, -1]], [-2, 1, 1])


def test_labels_come_back_as_they_were_given():
    X, y = [[0, 0], [4, 0], [0, 4]], ["owl", "Cat", "bat"]
    model = fit(Dataset(X, y))
    assert model.classes.tolist() == ["bat", "Cat", "owl"] and model.predict(X).tolist() == y
    assert fit(Dataset(X, y, classes=["owl", "elk", "bat", "Cat"])).weights.shape == (4, 2)
    with pytest.raises(InputError, match="'owl', which is not among"):
        Dataset(X, y, classes=["bat", "Cat"])
