"""Flow control: never draw faster than the terminal takes it.

Nothing tells a program how much of its output is still queued in SSH. So each frame ends with a query
for the cursor's position, whose reply says that the frame has arrived.
"""

from collections import deque
from threading import Condition
from time import monotonic
from typing import NamedTuple

_TAGS = range(2, 20)
"""Columns that the cursor is parked in. The reply then names its frame, even if an earlier one was lost."""
_SECONDS_BEFORE_GIVING_UP = 1.0
_SECONDS_BETWEEN_PROBES = 2.0
_SECONDS_OF_MEMORY = 2.0


class _Query(NamedTuple):
    tag: int
    sent_at: float
    written: int
    """Bytes written up to and including this query."""
    arrived: int
    """Bytes known to have arrived when it was sent."""


class Link:
    """Replies come in on the input thread, hence the lock."""

    def __init__(self) -> None:
        self.written = 0
        self.has_answered = False
        self._arrived = 0
        self._asked = 0
        self._waiting: deque[_Query] = deque()
        self._round_trip = float("inf")
        self._rates: deque[tuple[float, float]] = deque(maxlen=64)
        self._changed = Condition()

    def query(self, now: float) -> str:
        """The text to write after a frame. A terminal that has never answered is asked only once."""
        with self._changed:
            if self._waiting and not self.has_answered:
                return ""
            tag, self._asked = _TAGS[self._asked % len(_TAGS)], self._asked + 1
            self._waiting.append(_Query(tag, now, self.written, self._arrived))
            return f"\x1b[1;{tag}H\x1b[6n"

    def answer(self, column: int, now: float) -> None:
        with self._changed:
            if not self._waiting:
                return
            is_named = any(query.tag == column for query in self._waiting)
            while (query := self._waiting.popleft()).tag != column and is_named:
                pass
            seconds = max(now - query.sent_at, 1e-4)
            self.has_answered, self._arrived = True, query.written
            self._round_trip = min(self._round_trip, seconds)
            self._rates.append((now, (query.written - query.arrived) / seconds))
            self._changed.notify_all()

    def has_room(self, now: float) -> bool:
        """Whether what is on its way would arrive within about a round trip and a half."""
        with self._changed:
            if not self._waiting:
                return True
            if not self.has_answered:
                is_first_frame = self.written - self._waiting[0].written < 1000
                return is_first_frame or now - self._waiting[0].sent_at > _SECONDS_BEFORE_GIVING_UP
            return self.spare_bytes(now) > 0 and len(self._waiting) < len(_TAGS) - 4

    def spare_bytes(self, now: float) -> float:
        """How many more bytes may be on their way, going by the best recent rate of delivery."""
        with self._changed:
            rate = max((rate for when, rate in self._rates if now - when < _SECONDS_OF_MEMORY), default=0)
            allowance = rate * (1.3 * min(self._round_trip, 0.5) + 0.03) if self.has_answered else float("inf")
            return allowance - (self.written - self._arrived)

    def needs_probe(self, now: float) -> bool:
        """Whether to ask again, in case a reply was lost."""
        with self._changed:
            return (
                self.has_answered and bool(self._waiting) and now - self._waiting[-1].sent_at > _SECONDS_BETWEEN_PROBES
            )

    def drain(self, seconds: float) -> None:
        """Wait for the replies that are due, or the shell would print them."""
        with self._changed:
            if self._waiting and not self.has_answered:
                seconds = self._waiting[0].sent_at + _SECONDS_BEFORE_GIVING_UP - monotonic()
            self._changed.wait_for(lambda: not self._waiting, max(seconds, 0))
            self._waiting.clear()
