"""Flow control on a simulated link, with a simulated clock."""

import re
from collections import deque
from itertools import cycle

import pytest

from perceptron_tui.tui.terminal.link import Link
from tests.support.headless import Headless


def play(bytes_a_second, frame_sizes, seconds=30):
    """Offer 60 frames a second over a 100 ms round trip. Gives each frame's time from drawing to arriving."""
    link, sizes, replies, free_at, delays = Link(), cycle(frame_sizes), deque(), 0.0, []
    for tick in range(seconds * 600):
        now = tick / 600
        while replies and replies[0][0] <= now:
            link.answer(replies.popleft()[1], now)
        if tick == 0 or (tick % 10 == 0 and link.has_room(now)):
            size = next(sizes) if tick else 10
            link.written += size
            free_at = max(free_at, now) + size / bytes_a_second
            delays.append(free_at + 0.05 - now)
            if query := link.query(now):
                replies.append((free_at + 0.1, int(re.search(r";(\d+)H", query)[1])))
    return delays


@pytest.mark.parametrize("sizes", [[200], [3000], [300] * 20 + [7000], [7000]])
def test_a_slow_link_builds_no_queue(sizes):
    assert max(play(30_000, sizes)) < 0.6


@pytest.mark.parametrize("sizes", [[200], [3000], [300] * 5 + [7000]])
def test_a_fast_link_with_the_same_delay_stays_smooth(sizes):
    assert len(play(10_000_000, sizes)) / 30 > 40


def test_a_lost_reply_is_made_good_by_a_later_one():
    link = Link()
    link.query(0)
    link.answer(2, 0.1)
    link.written += 50_000
    link.query(1)
    assert not link.has_room(4) and link.needs_probe(4)
    link.answer(int(re.search(r";(\d+)H", link.query(4))[1]), 4.1)
    assert link.has_room(4.1)


def test_a_frame_sent_in_parts_ends_up_whole():
    whole = Headless("overlap", samples=500).press("G")
    app = Headless("overlap", samples=500).send("G").work()
    app.within(lambda: app.screen.show(True, False, most_bytes=1500))
    parts = 1
    while app.screen.needs_frame:
        app.within(lambda: app.screen.show(False, False, most_bytes=1500))
        parts += 1
    assert parts > 3 and all(app.pane(name) == whole.pane(name) for name in whole.shown - {"message"})
    assert not app.plot.differs_from(whole.plot).any() and whole.words("message") in app.settle().words()
