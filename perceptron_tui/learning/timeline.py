"""Any step of a run, reached forwards or backwards by replaying from a remembered state."""

from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator

from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.learning.history import History
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.state import NEVER, RUNNING, State
from perceptron_tui.learning.steps import steps_after, walk

_MOST_CHECKPOINTS = 1024
_MOST_RECENT = 256
_BYTES_FOR_CHECKPOINTS = 100_000_000


class Timeline:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.history = History()
        self.furthest = run.start
        self.checkpoints = [run.start]
        self._spacing = 64
        affordable = _BYTES_FOR_CHECKPOINTS // run.start.vectors.nbytes
        self._most_checkpoints, self._most_recent = min(_MOST_CHECKPOINTS, affordable), min(_MOST_RECENT, affordable)
        self._recent: OrderedDict[int, State] = OrderedDict()
        self._steps: OrderedDict[int, AnyStep] = OrderedDict()

    @property
    def end(self) -> State | None:
        """The last state, once it has been reached."""
        return self.furthest if self.furthest.outcome != RUNNING or not self.run.rows else None

    def travel(self, step: int = NEVER, updates: int = NEVER) -> Iterator[State]:
        """States on the way to `step` or to update number `updates`, a few milliseconds apart.

        The last is the goal, or the end of the run if that comes first.
        """
        state = self._nearest(step, updates)
        yield state
        for reached in walk(self.run, state, step, updates, self.history):
            self._remember(reached)
            yield reached

    def state(self, step: int) -> State:
        if step in self._recent:
            self._recent.move_to_end(step)
            return self._recent[step]
        *_, last = self.travel(max(step, 0))
        return last

    def step(self, number: int) -> AnyStep | None:
        """Step `number` with its arithmetic, or None where the run has no such step."""
        if number in self._steps:
            return self._steps[number]
        if number < 1 or (before := self.state(number - 1)).step < number - 1:
            return None
        if (step := next(steps_after(self.run, before, self.history), None)) is not None:
            self._remember(step.state)
            self._keep(self._steps, number, step)
        return step

    def _nearest(self, step: int, updates: int) -> State:
        def is_on_the_way(state: State) -> bool:
            return state.step <= step and state.updates < updates

        if step in self._recent and updates == NEVER:
            return self._recent[step]
        if step - 1 in self._recent and updates == NEVER:
            return self._recent[step - 1]
        if is_on_the_way(self.furthest):
            return self.furthest
        index = bisect_right(self.checkpoints, False, key=lambda state: not is_on_the_way(state))
        known = [self.checkpoints[max(index - 1, 0)], *filter(is_on_the_way, self._recent.values())]
        return max(known, key=lambda state: state.step)

    def _remember(self, state: State) -> None:
        self._keep(self._recent, state.step, state)
        if state.step <= self.furthest.step:
            return
        self.furthest = state
        if state.step - self.checkpoints[-1].step >= self._spacing:
            self.checkpoints.append(state)
        if len(self.checkpoints) > self._most_checkpoints:
            del self.checkpoints[1::2]
            self._spacing = max(self._spacing, state.step // len(self.checkpoints))

    def _keep[T](self, cache: OrderedDict[int, T], key: int, value: T) -> None:
        cache[key] = value
        cache.move_to_end(key)
        if len(cache) > self._most_recent:
            cache.popitem(last=False)
