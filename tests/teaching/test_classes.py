"""Several classes in the arithmetic, traces, `check`, the quiz and saved files."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

from perceptron_tui import Settings, load, steps
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.schemes import SCHEMES
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.teaching.class_arithmetic import work_out_classes
from perceptron_tui.teaching.quiz import Question, Score
from tests.learning.test_contract import evaluated

FIVE = "--points", "1,1,A 2,0,A 0,2,B -1,1,B -1,-1,C", "--rate", 1
HEADINGS = "b_A,w1_A,w2_A,b_B,w1_B,w2_B,b_C,w1_C,w2_C\n"
STILL = "0,0,0,0,0,0,0,0,0\n" * 2


@pytest.mark.parametrize("rule", RULES)
def test_the_explained_change_is_the_real_one(rule):
    data = load("blobs", classes=3, samples=5, noise=0.4)
    for multiclass in SCHEMES:
        run, owed = Run(data, Settings(rule=rule, multiclass=multiclass, init="uniform", epochs=2)), np.zeros((3, 3))
        for step in steps(data, run.settings):
            working = work_out_classes(run, step, digits=14)
            assert [evaluated(re.split(" [=≈] ", text)[0]) for text in working.sums] == pytest.approx(step.scores)
            assert working.decision.startswith(f"class {step.scores.argmax()} wins")
            told = np.array([stated_factor(text) for text in working.updates])
            if found := re.search(r"class (\d) gains (.*); (.*) loses? it", working.decision):
                told[int(found[1])] = stated_factor(found[2])
                told[list(map(int, re.findall(r"\d", found[3])))] = -told[int(found[1])]
            owed += np.outer(told, [*step.x, 1])
            if step.has_moved:
                assert np.c_[step.weights - step.weights_before, step.bias - step.bias_before] == pytest.approx(owed)
                owed[:] = 0
        assert step.state.moved_at


def stated_factor(text):
    """What the text comes to, after its own numbers have been seen to give that."""
    *_, result = parts = re.split(" [=≈] ", text.replace("·x", ""))
    assert len(parts) < 3 or evaluated(parts[1]) == pytest.approx(float(result))
    return float(result or 0)


@pytest.mark.parametrize("suffix", ["csv", "md", "tex"])
@pytest.mark.parametrize(
    "options", ["", "--rule logistic --rows updates", "--rule pocket --rows epochs --bias threshold"]
)
def test_a_trace_passes_its_own_check(cli, suffix, options):
    Path("t.csv").write_text('a,b,label\n1,1,=1+1\n2,0,"a|b, c"\n0,2,Iris-x & y_z\n')
    command = "t.csv", "--epochs", 2, *options.split()
    cli("train", *command, "--trace", f"work.{suffix}")
    assert cli.json("check", command[0], f"work.{suffix}", *command[1:])["agrees"], cli.out
    if suffix == "csv" and not options:
        first = next(csv.DictReader(Path("work.csv").read_text().splitlines()))
        assert (first["target"], first["w1_a|b, c"]) == ("'=1+1", "0")


@pytest.mark.parametrize(
    ("table", "row", "cause"),
    [
        (HEADINGS + STILL + "-1,0,-2,1,0,2,0,0,0\n", None, ""),
        ("step,A w0,A w2,w2(B),score C,winner\n3,-1,-2,2,0,a\n", None, ""),
        (HEADINGS + STILL + "0,0,0,1,0,2,0,0,0\n", 3, "Only the true class was updated"),
        (HEADINGS + STILL + "1,0,2,1,0,2,0,0,0\n", 3, "gained as well"),
        (HEADINGS + "1,1,1,0,0,0,-1,-1,-1\n", 1, "--class-tie last"),
        (HEADINGS + "0,0,0,-1,-1,-1,-1,-1,-1\n", 1, "--multiclass one-vs-rest"),
        ("step,w2_A,w2_B,y\n3,-2,2,C\n", 1, "the class with the top score"),
    ],
)
def test_check_names_the_row_and_the_cause(cli, table, row, cause):
    Path("work.csv").write_text(table)
    result = cli.json("check", "work.csv", *FIVE)
    assert (result["agrees"], result["first_wrong_row"]) == (row is None, row)
    assert cause in " ".join(result["causes"]) and cli("check", "work.csv", *FIVE).status == (row is not None)


def test_check_says_what_headings_it_needs(cli):
    Path("work.csv").write_text("b,w1,w2\n0,0,0\n")
    assert "such as w1_A" in cli.refusal("check", "work.csv", *FIVE)


def test_the_quiz_on_berkeleys_example():
    """CS188's textbook, 9.4.1: the scores are 11, 13 and 8."""
    data = load(points="-2,3,1,2", classes="0,1,2")
    timeline = Timeline(Run(data, Settings(bias="none", rate=1, init="-2,2,1,0,3,4,1,4,-2")))
    question = Question(timeline, timeline.step(1), score := Score())
    assert [question.answer(text) for text in ("11 13 8", "1", "-1 7 -1")] == [None] * 3
    assert "Only the true class" in question.answer("0 3 4")
    assert question.answer("2 0 3") is None and (question.names, score) == ([], Score(3, 4))


@pytest.mark.parametrize(
    "options", ["--class-tie last", "--rule voted", "--rule delta --scale standard --lift squares"]
)
def test_a_saved_file_reopens_and_predicts(cli, options):
    data = load("iris", classes="all", test_size=0.3)
    Path("new.csv").write_text("sepal_length,petal_length\n" + "".join(f"{a},{b}\n" for a, b in data.test.X) + "1,\n")
    chosen = "--classes", "all", "--test-size", 0.3, "--epochs", 3, *options.split()
    first = cli.json("train", "iris", *chosen, "--save", "m.json")
    assert cli.json("train", "m.json") == first and first["classes"] == ["setosa", "versicolor", "virginica"]
    *predicted, last = (row["prediction"] for row in csv.DictReader(cli("predict", "m.json", "new.csv").out.split()))
    assert np.mean(data.test.classes == [*map(first["classes"].index, predicted)]) == first["test_accuracy"]
    assert last == "" and [sum(row) for row in first["test_confusion"]] == [15, 15, 15]


def test_a_class_tie_is_refused_for_one_neuron(cli):
    assert "--class-tie needs" in cli.refusal("train", "and", "--class-tie", "last")
