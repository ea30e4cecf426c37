"""Moves the experiment through time, a few milliseconds at a go, so that a key never waits."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from perceptron_tui.errors import InputError
from perceptron_tui.learning.state import NEVER
from perceptron_tui.notation import number

if TYPE_CHECKING:
    from perceptron_tui.tui.session import Session

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 250, 1_000, 10_000, 100_000, math.inf)
TURN_SECONDS = 0.008
_FRAME_SECONDS = 1 / 125
# Stopping this far short on the way leaves a state from which the log's rows replay quickly.
_TRAIL_STEPS = 128


@dataclass
class Job:
    title: str
    work: Generator[float, None, None]
    """Yields the share that is done, every few milliseconds."""
    done: Callable[[], object] = lambda: None
    share: float = 0.0

    def advance(self, deadline: float) -> bool:
        """Work until the deadline, and say whether the job is finished."""
        for share in self.work:
            self.share = share
            if monotonic() >= deadline:
                return False
        return True


class Playback:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.speed: float = 4
        self.is_playing = False
        self.jump: Job | None = None
        """Any key interrupts this."""
        self.chore: Job | None = None
        """A file being written or a sweep, which only Esc cancels."""
        self._due = 0.0
        self._owed: int | None = None

    @property
    def place(self) -> int:
        """The step that a changed run should show."""
        experiment = self._session.experiment
        if self._owed is not None:
            return self._owed
        return NEVER if experiment.outcome and experiment.position else experiment.position

    def play(self) -> None:
        self.is_playing, self.jump, self._owed, self._due = True, None, None, monotonic()

    def pause(self) -> None:
        self.is_playing, self.jump = False, None

    @property
    def speed_text(self) -> str:
        return "unlimited" if math.isinf(self.speed) else f"{number(self.speed)}/s"

    def change_speed(self, direction: int) -> None:
        faster = [speed for speed in SPEEDS if speed > self.speed] or [math.inf]
        slower = [speed for speed in SPEEDS if speed < self.speed] or [self.speed]
        self.speed = faster[0] if direction > 0 else slower[-1]
        self._due = min(self._due, monotonic() + 1 / self.speed)

    def seek(self, step: int = NEVER, updates: int = NEVER, *, then_play: bool = False) -> None:
        self.is_playing, self._owed = then_play, None
        self._start_jump(step, updates)

    def return_to(self, step: int) -> None:
        """Seek in a changed run. The step stays owed until it is reached, through further changes too."""
        self._owed = step
        self._start_jump(step, NEVER)

    def _start_jump(self, step: int, updates: int) -> None:
        self.jump = Job("jumping", self._travel(step, updates))
        if self.jump.advance(monotonic() + 2 * TURN_SECONDS):
            self.jump, self._due = None, monotonic()

    def _travel(self, step: int, updates: int) -> Generator[float, None, None]:
        experiment = self._session.experiment
        start, last = experiment.position, max(min(step, experiment.run.last_step), 1)
        is_far = step < NEVER and not 0 <= step - start <= _TRAIL_STEPS
        for stop in (max(step - _TRAIL_STEPS, 0), step) if is_far else (step,):
            for state in experiment.travel(stop, updates):
                if state.step > experiment.position:
                    experiment.move_to(state)
                yield state.step / last
        experiment.move_to(state)
        if experiment.run.rows:
            self._owed = None

    def require_no_chore(self) -> None:
        if self.chore is not None:
            raise InputError(f"Still {self.chore.title}. Wait for that, or cancel it with Esc.")

    def start(self, chore: Job) -> None:
        self.chore = chore
        self.tick()

    def cancel_chore(self) -> None:
        if self.chore is not None:
            self.chore.work.close()
            self.chore = None

    def tick(self) -> None:
        """Take one turn at whatever is under way."""
        now, session = monotonic(), self._session
        if chore := self.chore:
            self.chore = None  # so that one that fails is dropped
            if chore.advance(now + TURN_SECONDS):
                chore.done()
                session.is_dirty = True
            else:
                self.chore = chore
        elif self.jump:
            if self.jump.advance(now + TURN_SECONDS):
                self.jump, self._due, session.is_dirty = None, monotonic(), True
        elif self.is_playing and now >= self._due:
            self._play(now)
        else:
            return
        session.has_moved = True

    def _play(self, now: float) -> None:
        experiment = self._session.experiment
        # Time that could not be used is forgiven, not made up for in a burst.
        count = NEVER if math.isinf(self.speed) else min(1 + int(min(now - self._due, 0.1) * self.speed), NEVER)
        for state in experiment.travel(min(experiment.position + count, NEVER)):
            if monotonic() >= now + TURN_SECONDS and state.step > experiment.position:
                break
        experiment.move_to(state)
        self._due = now if count == NEVER else max(self._due, now - 0.1) + count / self.speed
        if experiment.outcome or not experiment.run.rows:
            self.is_playing = False
            self._session.say("")  # whatever was said during play makes way for the ending

    @property
    def is_moving(self) -> bool:
        return self.is_playing or self.jump is not None

    @property
    def is_flat_out(self) -> bool:
        return bool(self.jump or self.chore) or (self.is_playing and self.speed > 100_000)

    def next_turn(self) -> float | None:
        """Seconds until `tick` has work to do, or None when all is still."""
        if self.is_flat_out:
            return 0.0
        return max(self._due - monotonic(), _FRAME_SECONDS * (self.speed > 100)) if self.is_playing else None
