"""Moves the experiment through time, a few milliseconds at a go, so that a key never waits."""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass
from time import monotonic

from perceptron_tui.errors import InputError
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.state import NEVER
from perceptron_tui.notation import number
from perceptron_tui.tui.state.hurry import Hurry

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 250, 1_000, 10_000, 100_000, math.inf)
USUAL_SPEED = 4
_FASTEST_HURRIED_SPEED = 30
_HURRIED_FRAME_SECONDS = 1 / 20
TURN_SECONDS = 0.008
_FRAME_SECONDS = 1 / 125
# Stopping this far short on the way leaves a state from which the log's rows replay quickly.
_TRAIL_STEPS = 128


@dataclass
class Job:
    title: str
    work: Generator[float]
    """Yields the share that is done, every few milliseconds."""
    done: Callable[[], object] = lambda: None
    is_worth_finishing: bool = False
    """Whether to ask before quitting in the middle of it."""
    share: float = 0.0

    def advance(self, deadline: float) -> bool:
        """Work until the deadline, and say whether the job is finished."""
        for share in self.work:
            self.share = share
            if monotonic() >= deadline:
                return False
        return True


class Playback:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.speed: float = USUAL_SPEED
        self.hurries = True
        """Whether steps with no update go by faster than `speed`."""
        self.is_playing = False
        self.jump: Job | None = None
        self.chore: Job | None = None
        """A file being written or a sweep, which only Esc cancels."""
        self._due = 0.0
        self._owed: int | None = None
        self._hurry: Hurry | None = None
        self._pace: float = self.speed

    def hold_speed(self, speed: float) -> None:
        self.speed, self.hurries = speed, False

    def open(self, experiment: Experiment, step: int, then_play: bool) -> None:
        self.experiment = experiment
        self.seek(step, then_play=then_play)

    def replace(self, experiment: Experiment) -> None:
        """Go to the same place in a changed run. It stays owed until it is reached, through further changes too."""
        if self._owed is None:
            self._owed = NEVER if self.experiment.outcome and self.experiment.position else self.experiment.position
        self.experiment = experiment
        self._start_jump(self._owed, NEVER)

    def play(self) -> None:
        self.is_playing, self._due = True, monotonic()
        self.jump = self._owed = self._hurry = None

    def pause(self) -> None:
        self.is_playing, self.jump = False, None

    def stop_playing(self) -> None:
        """A jump goes on."""
        self.is_playing = False

    @property
    def speed_text(self) -> str:
        return "unlimited" if math.isinf(self.speed) else f"{number(self.speed)}/s"

    @property
    def is_hurrying(self) -> bool:
        return self.is_playing and self._hurry is not None and self._pace > self.speed

    def change_speed(self, direction: int) -> None:
        faster = [speed for speed in SPEEDS if speed > self.speed] or [math.inf]
        slower = [speed for speed in SPEEDS if speed < self.speed] or [self.speed]
        self.speed = faster[0] if direction > 0 else slower[-1]
        self._due, self._hurry = min(self._due, monotonic() + 1 / self.speed), None

    def seek(self, step: int = NEVER, updates: int = NEVER, *, then_play: bool = False) -> None:
        self.is_playing, self._owed = then_play, None
        self._start_jump(step, updates)

    def _start_jump(self, step: int, updates: int) -> None:
        self.jump, self._hurry = Job("jumping", self._travel(step, updates)), None
        if self.jump.advance(monotonic() + 2 * TURN_SECONDS):
            self.jump, self._due = None, monotonic()

    def _travel(self, step: int, updates: int) -> Generator[float]:
        experiment = self.experiment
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

    def tick(self) -> bool:
        """Take one turn at whatever is under way, and say whether anything was."""
        now = monotonic()
        if chore := self.chore:
            self.chore = None  # so that one that fails is dropped
            if chore.advance(now + TURN_SECONDS):
                chore.done()
            else:
                self.chore = chore
        elif self.jump:
            if self.jump.advance(now + TURN_SECONDS):
                self.jump, self._due = None, monotonic()
        elif self.is_playing and now >= self._due:
            self._play(now)
        else:
            return False
        return True

    def _play(self, now: float) -> None:
        experiment = self.experiment
        pace = self._pace = self._choose_pace()
        # Time that could not be used is forgiven, not made up for in a burst.
        count = NEVER if math.isinf(pace) else min(1 + int(min(now - self._due, 0.1) * pace), NEVER)
        if self._hurry is not None and pace > self.speed:
            count = min(count, self._hurry.goal - 1 - experiment.position)
        for state in experiment.travel(min(experiment.position + count, NEVER)):
            if monotonic() >= now + TURN_SECONDS and state.step > experiment.position:
                break
        experiment.move_to(state)
        is_before_move = self._hurry is not None and experiment.position + 1 == self._hurry.goal
        rest = 1 / self.speed if is_before_move else count / pace
        self._due = now if count == NEVER else max(self._due, now - 0.1) + rest
        if experiment.outcome or not experiment.run.rows:
            self.is_playing = False

    def _choose_pace(self) -> float:
        if not self.hurries or self.speed > _FASTEST_HURRIED_SPEED:
            self._hurry = None
            return self.speed
        if self._hurry is not None:
            self._hurry.look_further()
        if self._hurry is None or self._hurry.is_over(self.experiment.position):
            self._hurry = Hurry(self.experiment, self.speed)
            self._hurry.look_further()
        return self._hurry.pace(self.experiment.position)

    @property
    def is_moving(self) -> bool:
        return self.is_playing or self.jump is not None

    @property
    def is_flat_out(self) -> bool:
        return bool(self.jump or self.chore) or (self.is_playing and self.speed > 100_000)

    def is_at_most(self, speed: float) -> bool:
        """Whether the run is still, or plays no faster than that."""
        return self.jump is None and (not self.is_playing or self.speed <= speed)

    def next_turn(self) -> float | None:
        """Seconds until `tick` has work to do, or None when all is still."""
        if self.is_flat_out:
            return 0.0
        if not self.is_playing:
            return None
        least = _HURRIED_FRAME_SECONDS if self.is_hurrying else _FRAME_SECONDS if self.speed > 100 else 0.0
        return max(self._due - monotonic(), least)
