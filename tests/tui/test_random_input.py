"""Thousands of random keys, clicks and resizes, through every view and dialog."""

import random
from pathlib import Path

from rich.cells import cell_len

from perceptron_tui.plotting.palette import Look
from perceptron_tui.tui.commands.table import GROUPS
from tests.support.headless import Headless
from tests.support.rounds import rounds

KEYS = [key for group in GROUPS.values() for command in group for key in command.keys]
KEYS += [*"KPNFdDuUt.,0Qy7", "delete", "backspace", "pageup", "pagedown", "长"]
KEYS += ["up", "down", "down", "left", "right", "enter", "enter", "escape", "2"] * 5
# The keys that open something come up more often, so that a short run reaches it all.
KEYS += [*"?:oxpiav"] * 2
# No slash and no dots: whatever gets written must land in the test's own folder.
TEXTS = [
    "",
    "0",
    "1",
    "-1",
    "1e30",
    "1e-30",
    "nan",
    "0.5 2",
    "1,2,3",
    "1,2,+",
    "1e30,-1e30,1",
    "?",
    "all",
    "[b]",
    "3 rate=1,2",
]
SIZES = [
    (120, 36),
    (80, 24),
    (80, 24),
    (200, 60),
    (113, 24),
    (60, 40),
    (40, 9),
    (20, 6),
    (3, 2),
    (1, 1),
    (0, 0),
]
STARTS = [
    {},
    {"data": "canvas"},
    {"data": "own.csv"},
    {"preset": "iris"},
    {"points": "1,0 2,1", "bias": "none"},
    {"data": "xor", "rule": "delta"},
    {"data": "xor", "rule": "logistic", "hidden": 2, "epochs": 5},
    {"data": "xor", "kernel": "polynomial"},
]


def shake(seed, actions):
    chance = random.Random(seed)
    Path("own.csv").write_text("id,长度,[/,c,y\n1,1,5,1e9,是\n2,2,,3,b\n3,3,7,2,b\n4,1,5,0,是\n")
    look = Look(chance.choice(["dark", "light"]), chance.choice([0, 16, 256, 2**24]), is_ascii=seed % 2 == 1)
    app, visited = Headless(look=look, glides=True, **STARTS[seed % len(STARTS)]), set()
    session, size = app.session, SIZES[0]
    for action in range(actions):
        roll = chance.random()
        if roll < 0.02:
            size = chance.choice(SIZES)
            app.resize(size)
        elif roll < 0.14:
            kind = chance.choice(["press", "press", "release", "move", "up", "down"])
            app.mouse(kind, *(chance.randint(0, extent) for extent in size), chance.choice([1, 3]))
        elif session.prompt and roll < 0.6:
            app.paste(chance.choice(TEXTS), turns=0).send("enter")
        elif (key := chance.choice(KEYS)) != "." or not session.prompt:
            app.send(key)
        app.within(app.app.clock.train)
        visited |= {session.view.name, type(app.dialog).__name__, type(session.mode).__name__}
        # As on a slow link, several actions share a frame.
        if action % 4 == 0:
            text = app.settle(turns=6).text
            assert not look.is_ascii or text.isascii()
            assert not size[1] or {cell_len(line) for line in text.split("\n")} == {size[0]}
    session.playback.cancel_chore()
    return visited


def test_no_input_raises():
    visited = set().union(*(shake(seed, rounds(180 if seed < 6 else 80)) for seed in range(len(STARTS))))
    assert {"neuron", "weights", "Help", "Palette", "Browser", "Export", "Menu", "Editing", "Quiz", "ByHand"} <= visited
