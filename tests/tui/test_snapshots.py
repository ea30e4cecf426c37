"""The main screens, against kept copies. After a wanted change: UPDATE_SNAPSHOTS=1, and read the difference."""

import os
from pathlib import Path

import pytest

from perceptron_tui.plotting.palette import Look
from tests.support.headless import Headless

FOLDER = Path(__file__).with_name("snapshots")
SMALL, USUAL, LARGE = (80, 24), (120, 36), (200, 60)
SCREENS = {
    "opening": ({}, ""),
    "opening-small": ({"size": SMALL}, ""),
    "opening-large": ({"size": LARGE}, "m v"),
    "settings": ({"data": "and"}, "n 2 down"),
    "results": ({"data": "and"}, "G 6"),
    "neuron": ({"data": "and", "init": "0.3,-0.5,1"}, "m v"),
    "weights": ({"data": "and"}, "G v v"),
    "crowded": ({"data": "breast-cancer"}, "e"),
    "quiz-small": ({"data": "and", "size": SMALL}, "n p"),
    "walkthrough-small": ({"size": SMALL}, "w enter"),
    "help": ({"data": "and"}, "?"),
    "glossary-small": ({"data": "and", "size": SMALL}, "/ e t a"),
    "palette": ({"data": "and"}, ": r a t e"),
    "picker-small": ({"data": "iris", "size": SMALL}, "L"),
    "classes": ({"data": "blobs", "classes": 3}, "m m m"),
    "images-small": ({"data": "digits", "size": SMALL, "look": Look(colours=16)}, "m m m"),
    "ascii-small": ({"data": "and", "size": SMALL, "look": Look(is_ascii=True)}, "m m"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was_kept(name):
    options, keys = SCREENS[name]
    app = Headless(**options).press(keys)
    if app.dialog:
        app.press("pageup")  # a key that is not typed waits for a search to finish
    shown, path = "".join(f"{line.rstrip()}\n" for line in app.text.splitlines()), FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, "utf-8")
    assert shown == path.read_text("utf-8")
