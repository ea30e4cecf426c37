"""`check`, on tables that were worked out apart from the package."""

import math
import random
from fractions import Fraction
from itertools import product
from pathlib import Path
from unittest.mock import ANY

import pytest

from tests.support import family, paper
from tests.support.rounds import rounds

X, LABELS = [[2, 1], [1, 3], [-1, 2], [0, -2]], [1, 0, 0, 1]
DATA = ["--points", "2,1,1 1,3,0 -1,2,0 0,-2,1", "--rate", "0.3", "--init", "0.5,-0.4,0.3"]


def worked(**changes):
    """Rows of sum, y, b, w1 and w2, under other conventions."""
    rows = paper.train(X, LABELS, **{"rate": 0.3, "init": [0.5, -0.4, 0.3], **changes}).rows
    return [[row.sum, row.y, row.bias, *row.weights] for row in rows]


def with_habit(sign=1, bias_in_sum=1, bias_sign=1, always=False):
    """The same rows from someone whose habit is no convention at all."""
    b, w, rate, rows = Fraction("0.5"), [Fraction("-0.4"), Fraction("0.3")], Fraction("0.3"), []
    for x, d in list(zip(X, LABELS, strict=True)) * 2:
        total = w[0] * x[0] + w[1] * x[1] + bias_in_sum * b
        y = int(total >= 0)
        change = sign * rate * (2 * d - 1 if always else d - y)
        b, w = b + bias_sign * change, [w[0] + change * x[0], w[1] + change * x[1]]
        rows.append([total, y, b, *w])
    return rows


def write(rows, heading="sum,y,b,w1,w2"):
    Path("work.csv").write_text("\n".join([heading, *(",".join(f"{float(v):g}" for v in row) for row in rows)]))
    return "work.csv"


def first_difference(rows):
    return next(index for index, (own, right) in enumerate(zip(rows, worked(), strict=False), 1) if own != right)


@pytest.mark.parametrize(
    ("rows", "cause", "summary"),
    [
        (worked(tie="negative"), "sum of 0", "right under --tie negative"),
        (worked(rate=0.6), "doubled", "right under --formula bipolar"),
        (worked(rate=0.15), "halved", "right under --rate 0.15"),
        (worked(rate=1), "rate was forgotten", "right under --rate 1"),
        (worked(bias="fixed"), "b was not updated", "right under --bias fixed"),
        (worked(bias="none", init=[-0.4, 0.3]), "left out of the sum", "right under --bias none"),
        (worked(order="reversed"), "another order", "right under --order reversed"),
        (worked(order="reversed", rate=1), "another order", "right under --rate 1 --order reversed"),
        (with_habit(sign=-1), "sign of the update is reversed", "follows from this"),
        (with_habit(bias_in_sum=-1, bias_sign=-1), "confused with b", "follows from this"),
        (with_habit(bias_in_sum=0), "left out of the sum", "follows from this"),
        (with_habit(bias_in_sum=-1), "confused with b", "follows from this"),
        (with_habit(bias_sign=-1), "confused with b", "follows from this"),
        (with_habit(always=True), "on a correct sample", "follows from this"),
    ],
)
def test_each_habit_is_named(cli, rows, cause, summary):
    result = cli.json("check", *DATA, write(rows))
    assert (cli.status, result["agrees"], result["first_wrong_row"]) == (1, False, first_difference(rows))
    assert cause in " ".join(result["causes"]) and summary in result["causes"][-1]


def test_a_slip_made_once_is_named_too(cli):
    rows = worked()[:3]
    rows[1] = [*rows[1][:2], *(2 * new - old for new, old in zip(rows[1][2:], rows[0][2:], strict=True))]
    result = cli.json("check", *DATA, write(rows))
    assert result["first_wrong_row"] == 2 and "doubled" in result["causes"][0]
    assert result["causes"][-1] == "The later rows are right."


def test_a_plain_slip_names_the_weight_and_says_whether_the_rest_follows(cli):
    rows = worked()[:2]
    rows[1][4] += Fraction("0.17")
    later = paper.train(X, LABELS, rate=0.3, init=list(map(float, rows[1][2:])), visits=[2, 3, 0, 1], epochs=1).rows
    rows += [[row.sum, row.y, row.bias, *row.weights] for row in later]
    result = cli.json("check", *DATA, write(rows))
    assert result["first_wrong_row"] == 2
    assert result["causes"] == [
        "There is a slip in the arithmetic of w2.",
        "The later rows follow from it correctly.",
    ]
    report = cli("check", *DATA, "work.csv").out
    assert "Row 2" in report and "sum = -0.4·1 + 0.3·3 + 0.5 = 1 > 0" in report and result["causes"][0] in report
    rows[2][3] += 1
    assert cli.json("check", *DATA, write(rows))["causes"][-1] == "The later rows do not follow from it."


@pytest.mark.parametrize(
    "text",
    [
        "b,w1,w2\n-0.1,0,0\n-0.1,0,0\n-0.1,0,0\n0,0.1,0.1\n",
        "W0;W1;W2;remark\n-0,1;0;0;oops\n-1/10;0;0;\n",
        "y,y_hat,b,w1,w2\n0,1,-0.1,0,0\n",
        "epoch,step,b,w1\n1,1,-0.1,0\n1,2,-0.1,0\n1,3,-0.1,0\n1,4,0,0.1\n2,1,-0.1,0.1\n",
        "theta,w1,w2\n0.1,0,0\n",
        "step,w_1,w_2,bias\n0,0,0,0\n4,0.1,0.1,0\n24,0.2,0.1,-0.3\n",
        "step,1,2,3,4\nsum,0,-0.1,-0.1,-0.1\ny,1,-1,-1,-1\nb,-0.1,-0.1,-0.1,0\nw1,0,0,0,0.1\nw2,0,0,0,0.1\n",
        "My homework\n\nsum y b w1 w2\n- - 0 0 0\n0 1 -0.1 0 0\n",
        "sum,b,w1,w2\n0,0,0,0\n-0.1,-0.1,0,0\n",
        "b,w1,w2\n-0.1,0,0\n0,0.1,0.1\n-0.1,0.1,0.1\n",
        "b,w1,w2\n-0.1000,0,0\n",
    ],
)
def test_layout_is_not_a_mistake(cli, text):
    Path("work.csv").write_text(text)
    assert cli.json("check", "and", "work.csv") == {
        "agrees": True,
        "first_wrong_row": None,
        "causes": [],
        "rows_checked": ANY,
        "complete": False,
    }


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("step,sum,y,b,w1,w2\n1,99,1,-0.1,0,0\n", 1, "the sum"),
        ("step,sum,y,b,w1,w2\n1,0,1,0,0,0\n2,0,1,-0.1,0,0\n3,0,1,-0.2,0,-0.1\n", 2, "left out of the sum"),
        ("b,w1,w2\n0,0,0\n0,0.1,0.17\n-0.1,0.2,0.17\n", 2, "w2"),
        ("b,w1,w2\n-0.1,0,0\n0.9,1,1\n0.8,1,1\n0.7,1,0.9\n", 2, "rate was forgotten"),
    ],
)
def test_an_early_error_is_found_in_the_tables_own_layout(cli, text, row, cause):
    Path("work.csv").write_text(text)
    result = cli.json("check", "and", "work.csv")
    assert result["first_wrong_row"] == row and cause in result["causes"][0]


def test_the_verdict_says_which_columns_count(cli):
    Path("work.csv").write_text("b,w1,w2 new\n-0.1,0,9\n")
    assert "Checked b and w1; ignored w2 new." in cli("check", "and", "work.csv").out


def test_giving_the_layout_fixes_it(cli):
    write([[0, 0, 0], [-0.1, 0, 0]], "b,w1,w2")
    assert cli.json("check", "and", "work.csv", "--weights", "before")["agrees"]
    assert cli.json("check", "and", "work.csv", "--weights", "after")["first_wrong_row"] == 1


@pytest.mark.parametrize(
    ("written", "agrees"),
    [("-0.12", True), ("-0.1", False), ("-0.123", True), ("-0.1230", False), ("-0.13", False)],
)
def test_values_agree_within_half_a_unit_of_the_finest_place(cli, written, agrees):
    Path("work.csv").write_text(f"b,w1\n{written},0\n")
    assert cli.json("check", "and", "work.csv", "--rate", "0.1234")["agrees"] is agrees


@pytest.mark.parametrize(
    "options",
    [
        "and --bias threshold",
        "xor --epochs 3 --lift squares --bias none --init uniform",
        "overlap --samples 7 --rule delta --epochs 3 --scale standard --order shuffle --test-size 3",
        "overlap --samples 7 --rule batch-perceptron --epochs 4",
        "line --samples 9 --order mistake",
        "and --rule delta --rate 5",
        "or --init -0.5,1,1",
    ],
)
def test_every_trace_passes(cli, options):
    for weights, rows, name in product(["after", "before"], ["steps", "updates", "epochs"], ["t.csv", "t.md", "t.tex"]):
        cli("train", *options.split(), "--trace", name, "--weights", weights, "--rows", rows)
        data, *rest = options.split()
        result = cli.json("check", data, name, *rest)
        # A run of one epoch has only its starting weights before an epoch.
        has_only_the_start = (weights, rows) == ("before", "epochs") and "mistake" in options
        assert (result["agrees"], result["first_wrong_row"]) == (not has_only_the_start, None), (weights, rows, name)


def test_rows_past_the_limit_are_a_difference(cli):
    rows = [[row.bias, *row.weights] for row in paper.train(*paper.AND).rows[:7]]
    result = cli.json("check", "and", write(rows, "b,w1,w2"), "--epochs", "1")
    assert result["first_wrong_row"] == 5 and "--epochs" in result["causes"][0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,c\n1,2\n", "needs headings"),
        ("b,w1\n0,x\n", "row 1"),
        ("b,w3\n0,0\n", "2 inputs"),
        ("b,w1\n", "no rows"),
        ("b,theta,w1\n0,0,0\n", "two columns"),
    ],
)
def test_a_table_that_cannot_be_checked_is_refused(cli, text, words):
    Path("work.csv").write_text(text)
    assert words in cli.refusal("check", "and", "work.csv")


@pytest.mark.parametrize("options", ["and --rate 0.001", "penguins --rule delta", "and --rate 1e-12"])
def test_zeros_do_not_pass_for_small_updates(cli, options):
    data, *rest = options.split()
    result = cli.json("check", data, write([[0, 0, 0]] * 4, "b,w1,w2"), *rest)
    assert (result["agrees"], result["first_wrong_row"]) == (False, 1)
    assert "decimal places" in result["causes"][-1]


@pytest.mark.parametrize("text", ["step,b,w1,w2\n0,0,0,0\n", "b,w1,w2\n0,0,0\n", "step,b,w1\n0,0,0\n1,-,-\n"])
def test_the_starting_weights_alone_do_not_agree(cli, text):
    Path("work.csv").write_text(text)
    result = cli.json("check", "and", "work.csv")
    assert (cli.status, result["agrees"], result["first_wrong_row"]) == (1, False, None)
    assert cli("check", "and", "work.csv").out.startswith("Nothing was checked")


AND_EPOCH = [[0, 1, -0.1, 0, 0], [0, 0, -0.1, 0, 0], [0, 0, -0.1, 0, 0], [1, 0, 0, 0.1, 0.1]]


def test_y_may_be_the_target(cli):
    assert "y (as the target), output (as the output)" in cli("check", "and", write(AND_EPOCH, "y,output,b,w1,w2")).out
    assert cli.status == 0
    assert cli("check", "and", write(AND_EPOCH, "output,y,b,w1,w2")).status == 0
    assert cli("check", "and", write([[row[0], *row[2:]] for row in AND_EPOCH], "y,b,w1,w2")).status == 0
    copied = [[row[0], row[0], *row[2:]] for row in AND_EPOCH]
    for heading in ("y,output,b,w1,w2", "d,y,b,w1,w2"):
        assert cli.json("check", "and", write(copied, heading))["first_wrong_row"] == 1


def test_each_cell_has_its_own_precision(cli):
    rows = "0,-0.1,0,0\n-0.1,-0.19,0,-0.09\n-0.19,-0.271,-0.081,-0.09\n-0.44,-0.127,0.063,0.054\n"
    Path("work.csv").write_text("sum,b,w1,w2\n" + rows)
    assert cli.json("check", "and", "work.csv", "--rule", "delta", "--rate", "0.1")["agrees"]


def test_a_bias_added_once_for_each_weight_is_named(cli):
    rows = [[-0.2, 0, 0], [-0.2, 0, 0], [-0.2, 0, 0], [0, 0.1, 0.1]]
    causes = " ".join(cli.json("check", "and", write(rows, "b,w1,w2"))["causes"])
    assert "Only the bias b moved twice" in causes and "bipolar" not in causes


def test_a_step_far_past_the_end_is_answered_from_the_run_itself(cli):
    Path("work.csv").write_text("step,b,w1,w2\n1,-0.1,0,0\n1000000000000,0,0,0\n")
    result = cli.json("check", "and", "work.csv")
    assert result["first_wrong_row"] == 2 and "has 24 steps" in result["causes"][0]


@pytest.mark.parametrize(("total", "agrees"), [(-0.3, True), (7, False)])
def test_a_sum_after_convergence_is_still_checked(cli, total, agrees):
    assert cli.json("check", "and", write([[25, total, -0.3, 0.2, 0.1]], "step,sum,b,w1,w2"))["agrees"] is agrees


def rounded(value, places):
    """Halves go away from zero."""
    units = int(abs(value) * 10**places + Fraction(1, 2))
    return Fraction(units if value > 0 else -units, 10**places)


def by_hand(X, labels, rule, rate, steps, places, carries):
    """Rows of sum, b, w1 and w2 as written. With `carries`, each step starts from the written numbers."""
    weights, rows = [Fraction(0)] * 3, []
    for step in range(steps):
        x, label = [1, *X[step % len(X)]], labels[step % len(X)]
        total = sum(w * value for w, value in zip(weights, x, strict=True))
        used = rounded(total, places) if carries == "all" else total
        error = 2 * label - 1 - used if rule == "delta" else label - (total >= 0)
        weights = [w + rate * error * value for w, value in zip(weights, x, strict=True)]
        rows.append([rounded(value, places) for value in (total, *weights)])
        weights = rows[-1][1:] if carries else weights
    return rows


def random_homework(chance):
    X = [[Fraction(chance.randint(-20, 20), 10) for _ in range(2)] for _ in range(chance.randint(3, 5))]
    labels = [0, 1, *(chance.randint(0, 1) for _ in X[2:])]
    scale = chance.randint(3, 6)
    rate, places = Fraction(chance.randint(50, 199), 10**scale), scale - chance.randint(0, 1)
    rule, carries = chance.choice(["perceptron", "delta"]), chance.choice([None, "weights", "all"])
    rows = by_hand(X, labels, rule, rate, 3 * len(X), places, carries)
    points = " ".join(f"{float(a)},{float(b)},{label}" for (a, b), label in zip(X, labels, strict=True))
    return ["--points", points, "--rule", rule, "--rate", float(rate)], rows, rate, places


def write_rounded(rows, places, chance, heading="sum,b,w1,w2"):
    strip = chance.choice(["", "0"])
    lines = [",".join(f"{float(value):.{places}f}".rstrip(strip).rstrip(".") for value in row) for row in rows]
    Path("work.csv").write_text("\n".join([heading, *lines]))
    return "work.csv"


def test_right_tables_agree_at_any_rate_and_rounding(cli):
    chance, carried = random.Random(0), 0
    for _ in range(rounds(50)):
        options, rows, _, places = random_homework(chance)
        if chance.random() < 0.3:
            rows = [[row[0], *before[1:]] for before, row in zip([[0] * 4, *rows], rows, strict=False)]
        result = cli.json("check", *options, write_rounded(rows, places, chance))
        assert result["agrees"], (options, Path("work.csv").read_text(), result)
        carried += any("rounded along the way" in cause for cause in result["causes"])
    assert 0.2 < carried / rounds(50) < 0.73


def test_a_table_of_epochs_may_be_rounded_at_every_step(cli):
    rows = by_hand(*paper.AND, "delta", Fraction("0.137"), 24, 2, "weights")[3::4]
    work = write([row[1:] for row in rows], "b,w1,w2")
    assert "rounded along the way" in cli("check", "and", work, "--rule", "delta", "--rate", "0.137").out
    assert cli.status == 0


def test_one_planted_slip_is_found_in_its_row(cli):
    chance = random.Random(1)
    for _ in range(rounds(30)):
        options, rows, rate, places = random_homework(chance)
        row, column = chance.randrange(len(rows)), chance.randrange(4)
        right = rows[row][column]
        rows[row][column] += rate * Fraction(chance.choice([-7, -4, 4, 13]), 10)
        if round(rows[row][column], places) == round(right, places - 1):
            continue  # without its last 0, it is the right value rounded
        result = cli.json("check", *options, write_rounded(rows, places, chance))
        assert result["first_wrong_row"] == row + 1, (options, Path("work.csv").read_text(), result)


@pytest.mark.parametrize("rule", ["logistic", "sigmoid", "mira", "passive-aggressive"])
def test_work_that_rounds_its_output_or_its_step_as_it_goes_is_followed(cli, rule):
    w, rows = [0.5, -0.4, 0.3], []
    for x, label in list(zip(X, LABELS, strict=True)) * 2:
        total = round(w[0] + w[1] * x[0] + w[2] * x[1], 3)
        o, d = round(1 / (1 + math.exp(-total)), 3), 2 * label - 1
        tau = round(min(0.3, (1 - d * total) / (1 + x[0] ** 2 + x[1] ** 2)), 3)
        factor = {
            "logistic": 0.3 * (label - o),
            "sigmoid": 0.3 * (label - o) * o * (1 - o),
            "mira": tau * d * ((total >= 0) != label),
            "passive-aggressive": tau * d * (d * total < 1),
        }[rule]
        w = [round(weight + factor * value, 3) for weight, value in zip(w, [1, *x], strict=True)]
        rows.append([total, o, *w])
    assert cli.json("check", *DATA, "--rule", rule, write(rows, "sum,o,b,w1,w2"))["agrees"]
    rows[4][3] += 0.02
    assert cli.json("check", *DATA, "--rule", rule, write(rows, "sum,o,b,w1,w2"))["first_wrong_row"] == 5


@pytest.mark.parametrize(
    ("options", "habit", "cause"),
    [
        ("--update-margin 1", {"rule": "perceptron"}, "margin was forgotten"),
        ("--decay inverse --decay-steps 1", {"rule": "perceptron"}, "kept steady"),
        ("--rule sigmoid", {"rule": "logistic"}, "taken to be η(t - o)x"),
        ("--rule hebb", {"rule": "perceptron"}, "passed over"),
        ("--rule passive-aggressive", {"rule": "mira"}, "passed over"),
    ],
)
def test_slips_in_the_later_rules_are_named(cli, options, habit, cause):
    rows, _ = family.train(X, LABELS, rate=0.3, epochs=2, init=[0.5, -0.4, 0.3], **habit)
    result = cli.json("check", *DATA, *options.split(), write([row.weights for row in rows], "b,w1,w2"))
    assert not result["agrees"] and cause in " ".join(result["causes"])


def test_a_step_size_below_the_last_place_may_be_rounded(cli):
    """The first τ is 0.3. The second is (1 - 0.9)/17, which is 0.01 to two places, and so adds 0.04 to w1."""
    data = "--points", "1,1 4,1", "--rule", "passive-aggressive", "--init", "0.7333,-0.3333"
    assert cli.json("check", *data, write([[1.03, -0.03], [1.04, 0.01]], "b,w1"))["agrees"]
    assert not cli.json("check", *data, write([[1.03, -0.03], [1.06, 0.09]], "b,w1"))["agrees"]
