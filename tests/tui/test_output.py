"""What is asked of the terminal, and what is spared it."""

import random

import pyte
import pytest
from textual._xterm_parser import XTermParser

from perceptron_tui.tui.terminal.replies import HasBackground, HasTrueColour, Replies
from perceptron_tui.tui.terminal.shadow import Shadow

XTERM = "\x1bP1$r0;48:2::1:2:3m\x1b\\\x1b]11;rgb:ffff/ffff/ffff\x1b\\"
KITTY = "\x1bP1$r0;48:2:1:2:3m\x1b\\\x1b]11;rgb:0000/0000/0000\x1b\\"
VTE = "\x1bP0$r\x1b\\\x1b]11;rgb:1717/1414/2121\x07"
ROUNDS_TO_256 = "\x1bP1$r0;48;5;16m\x1b\\"


@pytest.mark.parametrize(
    ("sent", "has_true_colour", "is_dark"),
    [(XTERM, True, [False]), (KITTY, True, [True]), (VTE, False, [True]), (ROUNDS_TO_256, False, []), ("", False, [])],
)
def test_replies_are_understood_and_keys_typed_ahead_of_them_are_kept(sent, has_true_colour, is_dark):
    replies = Replies()
    *keys, _position = XTermParser().feed(f"n^x{sent}\x1b[1;2R")
    passed = [message for key in keys for message in replies.sift(key)] + replies.release()
    assert [message.character for message in passed if hasattr(message, "key")] == ["n", "^", "x"]
    assert any(isinstance(message, HasTrueColour) for message in passed) == has_true_colour
    assert [message.is_dark for message in passed if isinstance(message, HasBackground)] == is_dark


def test_a_terminal_shows_the_same_with_and_without_what_is_left_out():
    chance, shadow = random.Random(0), Shadow()
    screens = [pyte.Screen(20, 3) for _ in range(2)]
    whole, thinned = map(pyte.Stream, screens)
    pieces = ["ab", "  ", "\x1b[31mab\x1b[0m", "\x1b[1;38;5;17m●\x1b[0m", "\x1b[7mlong one\x1b[0m"]
    sizes = [0, 0]
    for _ in range(500):
        rows = (
            f"\x1b[{chance.randint(1, 3)};{chance.choice([1, 3])}H" + "".join(chance.choices(pieces, k=2)) for _ in "ab"
        )
        output = "".join(rows) + "\x1b[1;1H"
        whole.feed(output)
        thinned.feed(kept := shadow.thin(output))
        assert all(screens[0].buffer[y][x] == screens[1].buffer[y][x] for y in range(3) for x in range(20))
        sizes = [sizes[0] + len(output), sizes[1] + len(kept)]
    assert sizes[1] < sizes[0]


def test_a_repeated_painting_costs_nothing_until_it_is_forgotten_and_a_query_always_passes():
    shadow, painting, query = Shadow(), "\x1b[2;3H\x1b[1m长度\x1b[0mx\x1b[1;1H", "\x1b[1;2H\x1b[6n"
    assert [shadow.thin(each) for each in (painting, painting, query, query)] == [painting, "", query, query]
    assert shadow.thin("\x1b[2;7Hx\x1b[1;1H") == ""
    shadow.forget()
    assert shadow.thin(painting) == painting
