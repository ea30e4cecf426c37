"""What must hold for every rule and model. A new one is covered by being listed in the table of rules."""

import csv
import math
import random
import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from perceptron_tui import Dataset, Settings, fit, load, steps
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.saved import open_saved
from perceptron_tui.learning import timeline as timeline_module
from perceptron_tui.learning.options import as_arguments
from perceptron_tui.learning.orders import ORDERS
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.speed.compiler import using
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.teaching.arithmetic import work_out
from perceptron_tui.teaching.quiz import Question, Score
from tests.support.headless import Headless
from tests.support.rounds import rounds

pytestmark = pytest.mark.parametrize("rule", RULES)


def variations(rule):
    """Each order, and each other option that reaches the loop."""
    yield from ({"order": order} for order in ORDERS)
    yield {"formula": "bipolar", "tie": "mistake", "bias": "threshold", "decay": "inverse"}
    yield {"formula": "signed", "bias": "none", "decay": "sqrt", "decay_steps": 3, "steps": 29}
    yield {"bias": "fixed", "scale": "standard", "lift": "product"}
    if RULES[rule].takes_margin:
        yield from ({"update_margin": 0.3, "formula": formula} for formula in ("binary", "bipolar"))


def settings_of(rule, epochs=5):
    return [Settings(rule=rule, epochs=epochs, init="uniform", **options) for options in variations(rule)]


def evaluated(arithmetic):
    """What a student with a calculator would get."""
    return eval(
        arithmetic.replace("·", "*"), {"__builtins__": {"min": min, "max": max, "exp": math.exp, "ln": math.log}}
    )


def test_the_explained_change_is_the_real_one(rule):
    updates = 0
    for settings in settings_of(rule):
        run, owed = Run(load("overlap", samples=7), settings), 0
        for step in steps(run.dataset, settings):
            working = work_out(run, step, digits=14)
            assert evaluated(re.split(" [=≈] ", working.sum)[1]) == pytest.approx(step.sum, abs=1e-11)
            if found := re.search(r"(?:add|save up) .*? = (.*)·x [=≈] (\S+)·x$", working.decision):
                assert evaluated(found[1]) == pytest.approx(float(found[2]), rel=1e-9)
                owed = owed + float(found[2]) * np.append(step.x, settings.learns_bias)
                updates += 1
            assert bool(found) == step.updated
            change = np.append(step.weights - step.weights_before, step.bias - step.bias_before)
            assert change == pytest.approx(owed if "→" in working.weights else 0, abs=1e-11)
            owed = 0 if "→" in working.weights else owed
    assert updates > 50


def plain(state):
    return [value.tolist() if isinstance(value, np.ndarray) else value for value in state]


def test_going_back_and_forth_changes_nothing(rule, monkeypatch):
    monkeypatch.setattr(timeline_module, "_MOST_RECENT", 3)
    monkeypatch.setattr(timeline_module, "_MOST_CHECKPOINTS", 4)
    data, chance = load("overlap", samples=13, test_size=9), random.Random(rule)
    for settings in settings_of(rule, epochs=30):
        in_order, timeline = list(steps(data, settings)), Timeline(Run(data, settings))
        for step in chance.choices(in_order, k=rounds(10)):
            timeline.run.slice_rows = chance.choice([1, 7, 50, 5000])
            assert plain(timeline.state(step.number)) == plain(step.state)
            assert timeline.step(step.number).sum == step.sum
            result, alone = (
                timeline.run.result(step.state),
                fit(data, Settings(**vars(settings) | {"steps": step.number})),
            )
            assert (result.train, result.test) == (alone.result.train, alone.result.test)
        assert timeline.state(10**9).step == len(in_order)
        assert len(timeline.checkpoints) <= 4


def test_saving_changes_nothing(rule, cli):
    data = load("overlap", samples=9, test_size=20)
    Path("new.csv").write_text("x1,x2\n" + "".join(f"{a},{b}\n" for a, b in data.test.X))
    for options in variations(rule):
        chosen = as_arguments({"rule": rule, "epochs": 4, **options}).split()
        first = cli.json("train", "overlap", "--samples", 9, "--test-size", 20, *chosen, "--save", "m.json")
        assert cli.json("train", "m.json") == first
        assert open_saved("m.json").position == first["steps"]
        predicted = [int(row["prediction"]) for row in csv.DictReader(cli("predict", "m.json", "new.csv").out.split())]
        assert np.mean(data.test.classes == predicted) == first["test_accuracy"]


def test_scores_and_counts_agree(rule):
    data = load("overlap", samples=30)
    for settings in settings_of(rule):
        model = fit(data, settings)
        scores = model.result.scores(data.X)
        assert scores.shape == (30, 2) and (scores[:, 0] != scores[:, 1]).any()
        is_clear = scores[:, 0] != scores[:, 1]
        assert (scores.argmax(axis=1) == model.result.train_classes)[is_clear].all()
        assert np.mean(model.predict(data.X) == data.y) == model.train_accuracy


def test_compiling_changes_nothing(rule, eager):
    tolerance = 0 if RULES[rule].is_whole else 1e-9
    for data, settings in product(
        [load("overlap", samples=25), load("xor"), load("breast-cancer", test_size=545)], settings_of(rule, 3)
    ):
        with using(eager):
            fast_steps, fast = list(steps(data, settings)), fit(data, settings)
        plain_steps, slow = list(steps(data, settings)), fit(data, settings)
        assert [(s.index, s.y, s.updated) for s in fast_steps] == [(s.index, s.y, s.updated) for s in plain_steps]
        assert fast.weights == pytest.approx(slow.weights, rel=tolerance, abs=0)
        assert fast.train_accuracy == slow.train_accuracy
    assert eager.has_compiled


def test_the_aligned_form_changes_nothing(rule, eager, monkeypatch):
    chance = np.random.default_rng(0)
    data = Dataset(chance.integers(-9, 10, (200, 60)) / 10, chance.integers(0, 2, 200))
    settings = Settings(rule=rule, epochs=30 if rule == "pocket" else 40)
    with using(eager):
        run = Run(data, settings)
        end = run.engine.advance(run.start, run.visits.after(0)[0], np.zeros(2), (run.last_step, 10**9, 10**9))
    assert (vars(run.engine)["aligned"] is not None) == run.counts_exactly
    expected = fit(data, settings)
    assert (end.step, end.updates) == (expected.steps, expected.updates)
    assert run.result_weights(end).user_weights == pytest.approx(
        expected.weights, rel=0 if run.counts_exactly else 1e-8, abs=0
    )


def test_the_runs_own_trace_passes_check(rule, cli):
    chance = random.Random(rule)
    for options in variations(rule):
        data = [
            "overlap",
            *as_arguments({"samples": 5, "rule": rule, "epochs": 3, "init": "uniform", **options}).split(),
        ]
        layout = [
            "--rows",
            chance.choice(["steps", "updates", "epochs"]),
            "--weights",
            chance.choice(["after", "before"]),
        ]
        for chosen in ([], layout):
            cli.json("train", *data, *chosen, "--trace", "t.csv")
            assert cli.json("check", *data, "t.csv")["agrees"], (options, chosen)


def test_one_wrong_weight_in_its_trace_is_found(rule, cli):
    data = "overlap", "--samples", 5, "--rule", rule, "--epochs", 2, "--init", "uniform", "--rate", 0.5
    cli.json("train", *data, "--trace", "t.csv")
    rows = list(csv.DictReader(Path("t.csv").read_text().split()))
    rows[6]["w1"] = float(rows[6]["w1"]) + 0.05
    Path("t.csv").write_text("\n".join([",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]))
    assert cli.json("check", *data, "t.csv")["first_wrong_row"] == 7


def test_the_quiz_takes_the_true_answers_and_not_the_old_weights(rule):
    timeline = Experiment(load("and"), Settings(rule=rule, rate=0.25, init="0.1,0.3,-0.2", epochs=2)).timeline
    refused = 0
    for step in map(timeline.step, range(1, 9)):
        question = Question(timeline, step, Score())
        assert question.answer(f"{step.sum:.4f}") is None
        assert question.answer(str(step.y) if step.o is None else f"{step.o:.3f}") is None
        if step.has_moved and (step.bias, *step.weights) != (step.bias_before, *step.weights_before):
            assert question.answer(" ".join(f"{w:.5f}" for w in (step.bias_before, *step.weights_before)))
            refused += 1
        assert question.answer(" ".join(f"{w:.5f}" for w in (step.bias, *step.weights))) is None
    assert refused


@pytest.mark.parametrize("data", ["overlap", "breast-cancer"])
def test_it_works_in_every_view_of_the_app(rule, data):
    app = Headless(data, rule=rule, epochs=2, size=(80, 24))
    for keys in ("m m", "v", "v", "v G", "c 6", "escape a", "escape g p", "escape"):
        app.press(keys)
        assert not (app.session.is_complaint and app.session.message), (keys, app.session.message)
        assert "nan" not in app.text.replace("malignant", "") and "too large" not in app.text


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_its_arithmetic_fits_the_screen_to_the_last_line(rule, size):
    margin = {"update_margin": 0.25} if RULES[rule].takes_margin else {}
    app = Headless("blobs", rule=rule, samples=6, init="uniform", decay="sqrt", size=size, **margin)
    for _ in range(rounds(7)):
        assert re.search(r"b \S+ → |as before|until the epoch ends", app.press("n").words("step")), app.pane("step")
