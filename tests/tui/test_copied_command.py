"""The command line that the app copies repeats the run on screen."""

import json
import random
import shlex
from pathlib import Path

import numpy as np
import pytest

from perceptron_tui.cli.options import open_experiment
from perceptron_tui.files.saved import open_saved
from perceptron_tui.learning.model import fit
from tests.support.headless import Headless
from tests.support.rounds import rounds

MOVES = [
    "r",
    "G f",
    "2 pageup pageup down right",
    "2 down right",
    "2 down down left",
    "2 down down down right",
    "2 up right",
    "2 pagedown pagedown up left",
    "1 down enter",
    "1 up up enter",
    "3 a right P escape",
    "3 a ] F u escape",
    "3 a ] d escape",
    "3 i right up escape",
]
STARTS = [
    {},
    {"data": "own.csv", "test_size": 2},
    {"data": "train"},
    {"preset": "iris"},
    {"points": "1/3,1,0 2,1,1 0,1,0"},
]


def assert_repeats(cli, experiment):
    program, *arguments = shlex.split(experiment.command())
    model, result = fit(experiment.dataset, experiment.settings), cli.json("train", *arguments)
    ours = [model.steps, model.updates, np.array(model.bias).tolist(), model.weights.tolist(), model.test_accuracy]
    assert ours == [result[key] for key in ("steps", "updates", "bias", "weights", "test_accuracy")], arguments
    assert program == "perceptron-tui" and arguments[0] != "train"


@pytest.mark.parametrize("seed", range(10))
def test_after_any_keys(cli, seed):
    rows = "p,q,kind\n" + "".join(f"{i % 5},{i * i % 7},{'ab'[i % 3 == 0]}\n" for i in range(12))
    for name in ("own.csv", "train"):
        Path(name).write_text(rows)
    chance, checked = random.Random(seed), 0
    app = Headless(size=(80, 24), epochs=3, **STARTS[seed % len(STARTS)])
    for turn in range(rounds(5)):
        if chance.random() < 0.1:
            app.press("s").type(f"{turn}.json").press("o").type(f"{turn}.json")
        app.press(chance.choice(MOVES)).press("escape")
        if app.experiment.settings.epochs > 100:
            app.set("epochs", "3")
        if all(app.experiment.dataset.class_sizes) and app.experiment.command():
            assert_repeats(cli, app.experiment)
            checked += 1
    assert checked


def test_a_preset_over_saved_rows_keeps_their_seed(cli):
    cli("train", "line", "--seed", 3, "--save", "s.json")
    experiment, _ = open_experiment("s.json", {"preset": "sklearn"})
    assert "--seed 3" in experiment.command()
    assert_repeats(cli, experiment)


def test_saved_rows_that_their_seed_no_longer_gives_stand_alone(cli):
    cli("train", "line", "--seed", 3, "--save", "s.json")
    record = json.loads(Path("s.json").read_text())
    record["settings"]["seed"] = 0
    Path("s.json").write_text(json.dumps(record))
    experiment = open_saved("s.json").experiment
    assert experiment.dataset.X.tolist() == record["train"]["x"]
    assert_repeats(cli, experiment)


def test_playing_a_saved_run_starts_from_its_step():
    app = Headless("xor", epochs=50_000)
    app.session.play_when_open()
    app.session.open(app.experiment, 150_000)
    assert app.settle().step == 150_000 and app.session.playback.is_playing
