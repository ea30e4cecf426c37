"""`train`, `datasets` and the rules that all commands share."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.headless import Headless
from tests.support.terminal import APP

SIGNED = "--formula signed --tie mistake --rate 1"


@pytest.mark.parametrize(
    ("arguments", "points", "epochs", "updates", "weights"),
    [
        ("--preset gate", None, 6, 12, [-0.02, 0.01, 0.02]),
        ("--preset gate --rate 10", None, 6, 12, [-20, 10, 20]),
        ("and", None, 6, 11, [-0.3, 0.2, 0.1]),
        ("and --bias fixed --init -0.2,0.3,-0.1", None, 5, 6, [-0.2, 0.1, 0.1]),
        (
            "or --formula signed --bias threshold --init 0.7,0.2,0.4 --rate 0.25",
            None,
            2,
            2,
            [-0.2, 0.45, 0.65],
        ),
        # Toronto CSC321, MITx 6.86x, and Raschka's notebook on single-layer networks
        ("--formula signed --rate 1 --bias none --init 0,-2", "1,-2,1 0,-1,0", 8, 9, [0, 2, 1]),
        (f"{SIGNED} --bias none", "-1,-1,1 1,0,0 -1,10,1", 6, 6, [0, -6, 5]),
        ("iris --formula bipolar --epochs 10", None, 6, 10, [-0.4, -0.68, 1.82]),
        (f"{SIGNED} --epochs 1000", "10,1,0 11,2,0 12,1,1 13,2,1", 848, 1617, [-155, 20, -47]),
        ("--bias none --tie negative", "2e-9,1e-9,1 1e-9,3e-9,0", 3, 3, [0, 3e-10, -1e-10]),
    ],
)
def test_worked_examples(cli, arguments, points, epochs, updates, weights):
    result = cli.json("train", *arguments.split(), *(["--points", points] if points else []))
    assert (result["outcome"], result["epochs"], result["updates"]) == ("converged", epochs, updates)
    assert [result["bias"], *result["weights"]] == weights


def test_the_averaged_perceptron_of_mit_6036(cli):
    result = cli.json("train", "--points", "2,5,1 3,1,0 9,6,1 12,5,0", *SIGNED.split(), "--rule", "averaged")
    assert (result["outcome"], result["bias"], result["weights"]) == ("limit", 1.9425, [-9.0525, 17.5825])


def test_a_presets_data_and_rate_hold_only_where_they_belong(cli):
    own = cli.json("train", "--preset", "iris")
    assert (own["train_rows"], own["test_rows"], len(own["features"]), own["rate"]) == (75, 25, 4, 0.5)
    other = cli.json("train", "and", "--preset", "iris")
    assert (other["rows"], other["test_accuracy"], other["rate"]) == (4, None, 0.5)
    assert cli.json("train", "and", "--preset", "iris", "--rule", "delta")["rate"] == pytest.approx(0.1 / 3)


def test_the_summary_has_the_reading_the_reason_and_the_matrix(cli):
    words = " ".join(cli("train", "penguins", "--test-size", "0.25", "--scale", "standard").out.split())
    for part in (
        "Skipped 2 rows",
        "class 'Gentoo' is positive",
        "Converged in epoch",
        "Test accuracy",
        "predicted Adelie",
    ):
        assert part in words
    confusion = cli.json("train", "and", "--preset", "gate", "--epochs", "2")["train_confusion"]
    # w = (0, 0.01) and b = -0.01 give no sum above 0.
    assert confusion == {"true_positive": 0, "false_negative": 1, "false_positive": 0, "true_negative": 3}


def test_explain_prints_the_arithmetic_of_each_step(cli):
    lines = cli("train", "and", "--explain").out.splitlines()
    start = lines.index("step 4, epoch 1, row 4: x = (1, 1), d = 1")
    assert lines[start + 1 : start + 4] == [
        "  sum = 0·1 + 0·1 - 0.1 = -0.1 < 0, so y = 0",
        "  mistake: add η(d - y)x = 0.1·(1 - 0)·x = 0.1·x",
        "  w (0, 0) → (0.1, 0.1)   b -0.1 → 0",
    ]
    assert sum(line.startswith("step ") for line in lines) == 24


@pytest.mark.parametrize(
    ("arguments", "help"),
    [
        ("train and --rate 0", "above 0"),
        ("train and --rate nan", "above 0"),
        ("train and --rate inf", "above 0"),
        ("train and --init 1,2", "3 numbers here (b,w1,w2)"),
        ("train and --init 1,nan,2", "numbers such as"),
        ("train and --test-size 3", "smaller test size"),
        ("train and --tie maybe", "positive, negative or mistake"),
        ("train and --inputs 9", "from 2 to 8"),
        ("train and --epochs 2.5", "whole number"),
        ("train and --rat 1", "--rate"),
        ("train and --preset gates", "origin, gate"),
        ("trian iris", "perceptron-tui train"),
        ("train irsi", "iris"),
        ("train", "Name the data"),
        ("train iris --samples 3", "--features"),
        ("train iris --features petal", "petal_length"),
        ("train iris --positive rose", "virginica"),
        ("train canvas", "no rows"),
        ("train --points 1,2;3", "equal length"),
        ("train and --trace steps.pdf", ".tex"),
        ("train and --save model.txt", ".json"),
        ("train . ", "Cannot read"),
        ("sweep line --vary speed=1,2", "samples"),
        ("sweep line --runs 0", "from 1"),
        ("lesson nope", "and-gate"),
        ("and --speed 0", "steps a second"),
    ],
)
def test_bad_input_gets_one_message_that_says_what_would_be_right(cli, arguments, help):
    assert help in cli.refusal(*arguments.split())


def test_a_lift_past_the_feature_limit_is_refused(cli):
    assert "1,035 inputs" in cli.refusal("train", "--points", "1," * 45 + "0 " + "2," * 45 + "1", "--lift", "product")


def test_help_version_and_datasets(cli):
    assert "perceptron-tui iris --play" in cli("--help").out and "predict" in cli.out
    assert cli("--version").out.startswith("perceptron-tui 0.")
    assert {"majority", "moons", "breast-cancer", "sklearn"} <= set(cli("datasets").out.split())
    assert len(cli("lesson").out.splitlines()) == 14


def run(*arguments, **options):
    return subprocess.run([*APP, *arguments], capture_output=True, text=True, timeout=60, **options)


def test_without_a_terminal_the_app_points_to_train():
    done = run("iris", stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stdout) == (2, "") and "perceptron-tui train" in done.stderr


def test_a_table_can_come_from_standard_input():
    assert '"weights": [0.2, 0.1]' in run("train", "-", "--json", input="0;0;0\n0;1;0\n1;0;0\n1;1;1\n").stdout


def test_output_is_ascii_where_the_encoding_is(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "add eta(d - y)x = 0.1*(1 - 0)*x" in run("train", "and", "--explain").stdout


@pytest.mark.parametrize("ending", ["closed pipe", "ctrl+c"])
def test_commands_end_quietly(ending):
    command = [*APP, "train", "xor", "--explain", "--epochs", "100000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        if ending == "ctrl+c":
            process.send_signal(2)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if ending == "ctrl+c" else 0)


def test_training_loads_no_screen_library_and_no_compiler():
    script = (
        "import sys; from perceptron_tui.cli.main import run; run(['train', 'iris']);"
        "print({'textual', 'plotext', 'numba', 'highspy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


@pytest.mark.parametrize(
    ("command", "words"), [("train", "Converged"), ("analyze", "Separable"), ("check work.csv", "The table agrees")]
)
def test_a_piped_table_needs_no_dash(command, words):
    Path("work.csv").write_text("b,w1,w2\n-0.1,0,0\n")
    assert words in run(*command.split(), input="0;0;0\n0;1;0\n1;0;0\n1;1;1\n").stdout


def test_a_pipe_that_is_not_meant_for_us_is_left_alone():
    assert "Name the data" in run("train", input="").stderr
    assert run("train", "--preset", "gate", input="the rest of a script\n").stdout.startswith("and: 4 training rows")


def test_a_batch_rule_says_what_it_counts(cli):
    assert "(5 epochs, 20 steps, 20 summed terms)" in cli("train", "and", "--rule", "batch-delta", "--epochs", 5).out
    assert "summed terms 20" in Headless("and", rule="batch-delta").press("e e e e e").status


def test_class_names_do_not_read_as_counts(cli):
    assert "Label: label, where class '1' is positive and class '0' is negative." in cli("train", "and").out


def test_a_repeated_vary_is_a_grid(cli):
    grid = ["sweep", "iris", "--runs", 1, "--vary", "epochs=1,9", "--vary", "rate=1,2"]
    results = cli.json(*grid)["results"]
    assert [each["values"] for each in results] == [{"epochs": e, "rate": r} for e in (1, 9) for r in (1, 2)]
    assert [each["converged"] for each in results] == [0, 0, 1, 1]  # iris takes 6 epochs at any rate
    assert cli(*grid).out.split()[:3] == ["epochs", "rate", "runs"]
    assert "varied twice" in cli.refusal(*grid, "--vary", "rate=3")
    app = Headless("iris").press("S").type("1 epochs=1,9 rate = 1, 2")
    assert "epochs 9 rate 2" in app.words()
