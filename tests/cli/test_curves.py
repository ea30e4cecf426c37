"""Kernels and hidden layers through the commands."""

import re
from pathlib import Path

import pytest

NETWORK = ["--hidden", "2", "--rule", "logistic"]
WIRED = ["--hidden", "2", "--init=-0.5,1,1,-1.5,1,1,0,0,0"]
MODELS = [["--kernel", "polynomial"], ["--kernel", "rbf", "--rule", "voted"], WIRED, [*NETWORK, "--seed", "2"]]


@pytest.mark.parametrize("model", MODELS, ids=" ".join)
def test_a_model_saves_predicts_and_agrees_with_its_own_trace(cli, model):
    cli("train", "xor", *model, "--save", "xor.json", "--trace", "trace.csv")
    Path("corners.csv").write_text("x1,x2\n0,0\n0,1\n1,0\n1,1\n")
    assert [line[-1] for line in cli("predict", "xor.json", "corners.csv").out.split()[1:]] == list("0110")
    assert cli.json("check", "xor", "trace.csv", *model)["agrees"]
    assert cli.json("train", "xor.json")["train_accuracy"] == 1


def test_check_finds_a_wrong_delta(cli):
    """With sums of 0 both h are 0.5, the output's sum is 1, δ = -σ(1) = -0.731 and δ1 = δ/4."""
    options = [*NETWORK, "--activation", "sigmoid", "--init", "0,0,0,0,0,0,0,1,1", "--rate", "1"]
    for delta, agrees in (("-0.183", True), ("-0.731", False)):
        Path("work.csv").write_text(f"step,h1,sum,delta,delta_h1,b_h1\n1,0.5,1,-0.731,{delta},{delta}\n")
        assert cli.json("check", "xor", "work.csv", *options)["agrees"] is agrees


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["xor", *NETWORK, "--init", ",".join(["0.5"] * 9)], "identical"),
        (["xor", *NETWORK, "--activation", "relu", "--init=-5,1,1,-6,1,1,0,1,1"], "dead"),
        (["xor", *NETWORK, "--init", "9,1,1,-9,1,1,0,1,1"], "saturated"),
        (["xor", *NETWORK, "--seed", "1"], "local minimum"),
        (["xor", "--hidden", "1", "--rule", "logistic"], "too few"),
        (["overlap", "--kernel", "rbf", "--gamma", "100", "--test-size", "0.5"], "by heart"),
        (["circles", "--kernel", "rbf", "--gamma", "0.000001"], "γ does not suit"),
        (["iris", "--classes", "all", "--kernel", "rbf"], "so it cannot settle"),
        (["xor"], "For a kernel, add --kernel rbf"),
    ],
)
def test_an_ending_names_what_went_wrong(cli, options, words):
    assert words in " ".join(cli("train", *options).out.split())


def test_advice_can_be_added_to_the_command_that_got_it(cli):
    command = ["train", "xor", "--kernel", "polynomial", "--coef0", "0", "--bias", "none"]
    advice = re.search(r"Try (.*?) to ", cli(*command).out)[1].split()
    assert cli.json(*command, *advice)["train_accuracy"] == 1


def test_a_sweep_over_hidden_units(cli):
    sweep = cli.json("sweep", "xor", "--vary", "hidden=1,32", "--runs", "3")
    assert [each["converged"] for each in sweep["results"]] == [0, 3]
    assert "train accuracy" in (table := cli("sweep", "xor", "--vary", "hidden=none,32", "--runs", "3").out)
    assert "100% ±0%" in table and "None" not in table
