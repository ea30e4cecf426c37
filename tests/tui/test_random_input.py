"""Thousands of random keys, clicks and resizes, through every view and dialog."""

import random
from pathlib import Path

from rich.cells import cell_len

from perceptron_tui.plotting.palette import Look
from perceptron_tui.tui.commands import GROUPS
from perceptron_tui.tui.panes.pane import Click
from tests.support.headless import Headless

KEYS = [key for group in GROUPS.values() for command in group for key in command.keys]
KEYS += [*"PNFdDuUt.,0Qy7", "delete", "backspace", "pageup", "pagedown", "长"]
KEYS += ["up", "down", "down", "left", "right", "enter", "enter", "escape", "2"] * 5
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
]


def shake(seed, actions):
    chance = random.Random(seed)
    Path("own.csv").write_text("id,长度,[/,c,y\n1,1,5,1e9,是\n2,2,,3,b\n3,3,7,2,b\n4,1,5,0,是\n")
    look = Look(chance.choice(["dark", "light"]), chance.choice([0, 16, 256, 2**24]), is_ascii=seed % 2 == 1)
    app, visited = Headless(look=look, **STARTS[seed % len(STARTS)]), set()
    session = app.session
    session.plot.glides = True
    for _ in range(actions):
        roll = chance.random()
        if roll < 0.02:
            app.size = chance.choice(SIZES)
        elif roll < 0.14:
            kind = chance.choice(["press", "press", "release", "move", "up", "down"])
            app.screen.click(Click(*(chance.randint(0, extent) for extent in app.size), kind, chance.choice([1, 3])))
        elif session.prompt and roll < 0.6:
            app.screen.paste(chance.choice(TEXTS))
            app.screen.press("enter")
        elif (key := chance.choice(KEYS)) != "." or not session.prompt:
            app.screen.press(key)
        app.screen.tick()
        lines = app.settle(turns=3).text.split("\n")
        assert not look.is_ascii or app.text.isascii()
        assert not app.size[1] or {cell_len(line) for line in lines} == {app.size[0]}
        visited |= {session.plot.view, type(session.dialog).__name__, type(session.mode).__name__}
    session.playback.cancel_chore()
    return visited


def test_no_input_raises():
    visited = set().union(*(shake(seed, 900) for seed in range(6)))
    assert {
        "neuron",
        "weights",
        "Help",
        "Palette",
        "Browser",
        "Export",
        "Menu",
        "Editing",
        "Quiz",
        "ByHand",
    } <= visited
