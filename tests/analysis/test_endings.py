"""Advice is followed to its end, through the app and through the printed command."""

import math
import random
import re
import shlex
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron_tui.learning.options import flag
from perceptron_tui.learning.orders import ORDERS
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.settings import BIASES, TIES
from perceptron_tui.learning.speed.compiler import Compiler, using
from tests.support import paper
from tests.support.headless import Headless
from tests.support.rounds import rounds

MOST_REMEDIES = 12


def small_problem(chance, rule):
    features, rows = chance.randint(1, 2), chance.randint(2, 7)
    unit, shift = chance.choice([(1, 0), (1, 0), (0.5, 0), (1, 8)])
    X = [[chance.randint(-2, 2) * unit + shift for _ in range(features)] for _ in range(rows)]
    labels = [0, 1, *(chance.randint(0, 1) for _ in range(rows - 2))]
    options = {
        "points": " ".join(",".join(map(str, [*x, label])) for x, label in zip(X, labels, strict=True)),
        "features": ",".join(str(place + 1) for place in range(features)),
        "rule": rule,
        "tie": chance.choice(list(TIES)),
        "bias": chance.choice(["learned", *BIASES]),
        "order": chance.choice(["given", *ORDERS]),
        "epochs": chance.choice([1, 3, 20]),
    }
    if chance.random() < 0.4:
        options["rate"] = chance.choice([0.001, 0.1, 1, 5])
    if chance.random() < 0.4:
        count = features + (options["bias"] != "none")
        options["init"] = ",".join(str(chance.randint(-9, 9) / 10) for _ in range(count))
    if chance.random() < 0.2:
        options["decay"] = chance.choice(["inverse", "sqrt"])
    if chance.random() < 0.1:
        options["steps"] = chance.choice([2, 30])
    if chance.random() < 0.3 and RULES[rule].takes_margin:
        options["update_margin"] = chance.choice([0.5, 2])
    if chance.random() < 0.2:
        options["preset"] = chance.choice(["gate", "sklearn"])
    return X, labels, options


def follow_commands(cli, arguments):
    """The report and the result of each command, until none is advised."""
    runs = []
    while len(runs) <= MOST_REMEDIES:
        report = cli("train", *arguments).out
        assert cli.status == 0, (arguments, cli.err)
        runs.append((report, cli.json("train", *arguments)))
        if not (advice := re.search(r"^Try (.*?) to ", report, re.MULTILINE)):
            return runs
        arguments = [*arguments, *shlex.split(advice[1])]
    raise AssertionError(f"the advice never ends: {arguments}")


def wrong_rows(result):
    return result["train_confusion"]["false_positive"] + result["train_confusion"]["false_negative"]


def can_get_right(X, labels, count):
    """Whether some quadratic boundary gets all but `count` rows right, by trying every choice of them."""
    rows = np.array([[*paper.lift_row(x, "quadratic"), 1] for x in X]) * np.where(labels, 1, -1)[:, None]
    choices = (np.array(kept) for kept in product([True, False], repeat=len(X)) if kept.count(False) == count)
    return any(
        linprog(np.zeros(rows.shape[1]), -rows[kept], -np.ones(kept.sum()), bounds=(None, None)).success
        for kept in choices
    )


def assert_promise_kept(report, then):
    if found := re.search(r"converges in epoch ([\d,]+)", report):
        assert (then["outcome"], f"{then['epochs']:,}") == ("converged", found[1]), report
    if found := re.search(r"leaves (at most )?(\d+) wrong", report):
        assert wrong_rows(then) == int(found[2]) or (found[1] and wrong_rows(then) < int(found[2])), report
    if "Diverged" in report:
        assert then["outcome"] != "diverged", report


@pytest.fixture
def compiled_where_slow(rule):
    """The two rules with the longest trials run compiled, if Numba is there."""
    with using(Compiler(patience=0 if rule in ("perceptron", "delta") else math.inf)):
        yield


@pytest.mark.parametrize("rule", RULES)
def test_advice_ends_in_success_or_in_an_honest_last_word(cli, rule, compiled_where_slow):
    chance, remedies, app = random.Random(rule), 0, Headless(size=(80, 24))
    for _ in range(rounds(6)):
        X, labels, options = small_problem(chance, rule)
        runs = follow_commands(cli, [word for name, value in options.items() for word in (flag(name), value)])
        for (report, _), (later_report, later) in pairwise(runs):
            assert_promise_kept(report, later)
            if found := re.search(r"brings E to (\S+)\.\n", report):
                assert re.search(rf"E (is|=) {re.escape(found[1])}\b|Converged", later_report), report + later_report
        report, result = runs[-1]
        if wrong := wrong_rows(result):
            assert "Nothing more" in report and not can_get_right(X, labels, 0), report
            assert "fewest possible" not in report or not can_get_right(X, labels, wrong - 1), report

        app.open(**options).send("G").work()
        for _, expected in runs:
            classifier = app.experiment.run.result_weights(app.experiment.state).classifier
            assert [classifier.bias, *classifier.weights] == [expected["bias"], *expected["weights"]], options
            app.send("f").work().send("G").work()
        remedies += len(runs) - 1
    assert remedies > rounds(6) / 3


@pytest.mark.parametrize(
    "arguments",
    [
        "or --rule averaged",
        "nand --rule averaged",
        "nor --rule averaged",
        "xor --init 0,1,1",
        "xor --bias none",
        "and --bias fixed --init -0.2,0,0 --rate 1",
        "and --rule batch-delta --order mistake --rate 3",
        "and --init -1000,1,1 --rate 1e-9",
        "iris --rule delta --rate 1",
        "or --bias none --tie negative --epochs 1",
    ],
)
def test_following_the_advice_gets_every_row_right(cli, arguments):
    runs = follow_commands(cli, arguments.split())
    assert len(runs) > 1 and runs[-1][1]["train_accuracy"] == 1
    assert "epochs will" not in runs[0][0] and "never stop" not in runs[0][0]


def test_a_shuffled_descent_is_not_called_still_descending(cli):
    runs = follow_commands(cli, shlex.split("overlap --rule delta --order shuffle --test-size 40 --epochs 30"))
    errors = [float(found[1]) for report, _ in runs if (found := re.search(r"E (?:is|=) ([\d.]*\d)", report))]
    assert errors == sorted(set(errors), reverse=True)
    assert "Still descending" not in runs[0][0] and "Nothing more would help" in runs[-1][0]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("xor --rule logistic", "--lift product"),
        ("and --rule voted --epochs 3", "--epochs 30 "),
        ("and --rule passive-aggressive --rate 0.001", "--rate 1 "),
        ("--points 1,1;-1,1 --rule passive-aggressive --bias none", "--bias learned"),
    ],
)
def test_advice_keeps_the_rule_where_that_is_enough(cli, arguments, advice):
    report = cli("train", *arguments.split()).out
    (offer,) = (line for line in report.splitlines() if line.startswith("Try "))
    assert offer.startswith(f"Try {advice}") and "--rule" not in offer


def test_one_point_in_both_classes_has_no_remedy(cli):
    report = cli("train", "--points", "1,1,0 1,1,1").out
    assert "same point in both classes" in report and "1 wrong is the fewest possible" in report
    assert "Try" not in report
