"""Saved experiments, predictions and exports."""

import csv
import errno
import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from perceptron_tui import InputError, Settings, fit, load
from perceptron_tui.files import atomic
from perceptron_tui.files.saved import open_saved
from tests.support import paper
from tests.support.headless import Headless

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "version-1.json"
AWKWARD = ["length [cm]", "[/", "=1+1", "a|b", "\x1b[31mred", "长度", "50% & $_^{}\\"]


def table(text):
    return list(csv.reader(text.splitlines()))


def test_a_shuffled_run_of_version_1_is_still_the_same_run(cli):
    """The file was written by version 0.1.0. If this fails, numpy has changed its random streams."""
    path = VERSION_1.with_name("version-1-shuffled.json")
    old, now = json.loads(path.read_text()), cli.json("train", path, "--save", "again.json")
    assert {key: now[key] for key in ("updates", "weights", "bias")}.items() <= old["model"].items()
    new = json.loads(Path("again.json").read_text())
    assert (new["version"], new["source"], new["position"]) == (2, old["source"], 40)
    for part in ("train", "test"):
        assert [2 * index - 1 for index in new[part]["classes"]] == old[part]["targets"]
        assert (new[part]["x"], new[part]["rows"]) == (old[part]["x"], old[part]["rows"])


def test_edited_points_of_version_1_open_whole():
    data = open_saved(VERSION_1.with_name("version-1-edited-points.json")).experiment.dataset
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 2], [-1, 0.5], [3, -2]], [1, 0, 1])


def test_version_1_opens_whole(cli):
    """The file holds AND under the gate preset, at step 7. That run ends on (0.01, 0.02) and -0.02."""
    saved = open_saved(VERSION_1)
    assert saved.position == 7
    assert saved.experiment.settings == Settings(tie="negative", order="reversed", rate=0.01)
    assert (saved.experiment.dataset.X.tolist(), saved.experiment.dataset.y.tolist()) == paper.AND
    assert [*saved.classifier.weights, saved.classifier.bias] == [0.01, 0.02, -0.02]
    assert cli.json("train", VERSION_1)["updates"] == 12


@pytest.mark.parametrize("rule", ["perceptron", "delta", "pocket", "averaged", "batch-perceptron"])
def test_a_saved_run_needs_no_data_file(cli, rule):
    data = load("moons", samples=30)
    Path("rows.csv").write_text(
        "p,q,kind\n" + "".join(f"{x[0]},{x[1]},{'ab'[y]}\n" for x, y in zip(data.X, data.y, strict=True))
    )
    options = f"--rule {rule} --lift quadratic --scale standard --order shuffle --init uniform --test-size 6 --seed 3"
    before = cli.json("train", "rows.csv", *options.split(), "--save", "run.json")
    rows = Path("rows.csv").rename("moved.csv")
    assert cli.json("train", "run.json") == before
    predicted = table(cli("predict", "run.json", rows).out)[1:]
    right = round(24 * before["train_accuracy"] + 6 * before["test_accuracy"])
    assert sum(row[2] == row[3] for row in predicted) == right


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: '{"cells": []}', "not a saved perceptron-tui experiment"),
        (lambda text: "a,b\n1,2\n", "not a saved perceptron-tui experiment"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer"),
        (lambda text: text.replace('"reversed"', '"sideways"'), "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name(cli, change, words):
    Path("bad.json").write_text(change(VERSION_1.read_text()))
    message = cli.refusal("train", "bad.json")
    assert "bad.json" in message and words in message


def test_a_file_with_any_part_replaced_opens_or_is_refused():
    chance, outcomes = random.Random(0), set()
    for _ in range(500):
        record = part = json.loads(VERSION_1.read_text())
        while True:
            key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (part[key] and isinstance(part[key], dict | list) and chance.random() < 0.8):
                break
            part = part[key]
        part[key] = chance.choice([None, -1, 1e300, "x", [], [[]], {}, True, "1/0", 10**30])
        Path("odd.json").write_text(json.dumps(record))
        try:
            outcomes.add(type(open_saved("odd.json").experiment.go(50).result.wrong_count))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {int, InputError}


def test_a_full_disk_loses_nothing(cli, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("run.json").write_text("precious")
    monkeypatch.setattr(os, "fsync", no_space)
    assert "No space left" in cli.refusal("train", "and", "--save", "run.json")
    assert (os.listdir(), Path("run.json").read_text()) == (["run.json"], "precious")
    assert "Cannot write" in cli.refusal("train", "and", "--save", "no/such/folder.json")


def test_an_abandoned_write_leaves_the_old_file():
    Path("old.csv").write_text("old")
    pieces = atomic.writing(Path("old.csv"), ["a", "b"])
    next(pieces)
    pieces.close()
    assert (os.listdir(), Path("old.csv").read_text()) == (["old.csv"], "old")


def test_predict_keeps_every_row_and_column(cli):
    Path("rows.csv").write_text("a,b,out\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n")
    cli("train", "rows.csv", "--save", "and.json")
    Path("new.csv").write_text('id;B;note;A\n007;1;"x; y";1,00\n8;;=cmd();1\n9;-2;-;2,5\n10;0;ok;1\n')
    # The model is 0.2·a + 0.1·b - 0.3, so the first and third rows are ties.
    assert table(cli("predict", "and.json", "new.csv").out) == [
        ["id", "B", "note", "A", "prediction"],
        ["007", "1", "x; y", "1,00", "yes"],
        ["8", "", "'=cmd()", "1", ""],
        ["9", "-2", "-", "2,5", "yes"],
        ["10", "0", "ok", "1", "no"],
    ]
    Path("bare.csv").write_text("2,0\n0,2\n")
    assert table(cli("predict", "and.json", "bare.csv").out) == [
        ["a", "b", "prediction"],
        ["2", "0", "yes"],
        ["0", "2", "no"],
    ]
    Path("gaps.csv").write_text("a,b\n,\n1,1\n\n,\n0,0\n,\n")
    assert cli("predict", "and.json", "gaps.csv").out.split() == ["a,b,prediction", ",,", "1,1,yes", ",,", "0,0,no"]
    cli("train", "and", "--save", "unnamed.json")
    Path("indexed.csv").write_text(",p,q\n0,1,1\n1,1,0\n")
    assert cli("predict", "unnamed.json", "indexed.csv").out.split()[1:] == ["0,1,1,1", "1,1,0,0"]
    Path("wrong.csv").write_text("a,c\n1,2\n")
    assert "lacks the model's b" in cli.refusal("predict", "and.json", "wrong.csv")


def trace(cli, *options):
    assert cli("train", *options, "--trace", "t.csv").status == 0
    return list(csv.DictReader(Path("t.csv").read_text().splitlines()))


def test_trace_layouts_hold_the_numbers_on_paper(cli):
    expected = paper.train(*paper.AND).rows
    after = [[float(v) for v in (row.bias, *row.weights)] for row in expected]
    before = [[0, 0, 0], *after[:-1]]

    def weights(rows):
        return [[float(row[name]) for name in ("b", "w1", "w2")] for row in rows]

    rows = trace(cli, "and")
    assert list(rows[0]) == ["step", "epoch", "row", "x1", "x2", "target", "sum", "y", "b", "w1", "w2"]
    assert weights(rows) == after and [float(row["sum"]) for row in rows] == [float(row.sum) for row in expected]
    assert weights(trace(cli, "and", "--weights", "before")) == before
    assert weights(trace(cli, "and", "--rows", "updates")) == [
        new for new, old in zip(after, before, strict=True) if new != old
    ]
    epochs = trace(cli, "and", "--rows", "epochs")
    assert weights(epochs) == after[3::4]
    assert (epochs[0]["updates"], epochs[0]["misclassified"], epochs[0]["train_accuracy"]) == (
        "2",
        "3",
        "0.25",
    )
    mean = paper.train(*paper.AND, "averaged", epochs=2)
    last = trace(cli, "and", "--rule", "averaged", "--epochs", "2")[-1]
    assert [float(last[f"mean_{name}"]) for name in ("b", "w1", "w2")] == [float(v) for v in (mean.bias, *mean.weights)]
    assert trace(cli, "and", "--bias", "threshold")[0]["theta"] == "0.1"
    assert trace(cli, "and", "--scale", "standard")[0]["units"] == "scaled"


@pytest.fixture
def awkward():
    with open("awkward.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [[*AWKWARD, "label"], [*range(-3, 4), "=cmd|x"], [*range(7, 0, -1), "[/b]\x1b]0;是"]]
        )
    return "awkward.csv"


def test_names_stay_text_in_commands_and_exports(cli, awkward):
    out = cli("train", awkward, "--save", "m.json", "--trace", "t.md").out
    assert "\x1b" not in out and all(name in out for name in ("length [cm]", "[/", "长度", "\\x1b[31mred"))
    markdown = Path("t.md").read_text()
    assert "a\\|b" in markdown and "length \\[cm\\]" in markdown and "\x1b" not in markdown
    header, first, _ = table(cli("predict", "m.json", awkward).out)
    assert (header[2], header[4], first[0], first[-1]) == ("'=1+1", "\\x1b[31mred", "-3", "'=cmd|x")
    assert "\x1b" not in cli.refusal("train", awkward, "--features", "\x1b[2J")


def test_names_stay_text_in_the_app(awkward):
    app = Headless(awkward, size=(200, 60)).press("n 6")
    assert "length [cm]" in app.pane("plot") and "[/b]\\x1b]0;是" in app.pane("plot")
    assert "长度" in app.words("results") and "\x1b" not in app.text
    app.press("x down down down down down enter enter")
    header, first, _ = table(Path("awkward-points.csv").read_text())
    assert (header[2], first[0], first[-1]) == ("'=1+1", "-3", "'=cmd|x")


def test_latex_is_escaped(cli, awkward):
    cli("train", awkward, "--trace", "t.tex")
    text = Path("t.tex").read_text()
    assert text.isascii() and r"50\% \& \$\_\textasciicircum{}\{\}\textbackslash{}" in text


def typeset(name):
    done = subprocess.run(["pdflatex", "-halt-on-error", name], capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0 and b"Overfull" not in done.stdout, done.stdout.decode()[-800:]
    return subprocess.check_output(["pdftotext", "-layout", f"{name}.pdf", "-"], text=True)


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex and poppler")
@pytest.mark.parametrize(
    "options",
    [
        "iris",
        "line",
        "overlap",
        "iris --features all --rule averaged --lift quadratic --scale standard --epochs 1",
        "awkward.csv",
    ],
)
def test_latex_keeps_every_row_on_the_page(cli, awkward, options):
    rows = trace(cli, *options.split())
    cli("train", *options.split(), "--trace", "t.tex")
    Path("all.tex").write_text(r"\documentclass[12pt]{article}\begin{document}\input{t}The end\end{document}")
    for name in ("t", "all"):
        printed = {}
        for step, *cells in filter(None, map(str.split, typeset(name).replace("\u2212", "-").splitlines())):
            printed.setdefault(step, []).extend(cells)
        assert [[row["step"], *printed[row["step"]]] for row in rows] == [list(row.values()) for row in rows]
    assert printed["The"] == ["end"]
    assert cli.json("check", options.split()[0], "t.tex", *options.split()[1:])["agrees"]


def test_exported_points_load_as_the_same_rows():
    app = Headless("iris").press("x down down down down down enter enter")
    again = load("iris-points.csv")
    assert again.X.tolist() == app.experiment.dataset.X.tolist()
    assert fit(again).weights.tolist() == pytest.approx([-0.34, 0.91])  # half of the notebook's bipolar stride
