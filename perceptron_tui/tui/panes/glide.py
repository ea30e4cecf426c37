"""The line on its way from one step's place to the next."""

from time import monotonic

from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.tui.state.playback import USUAL_SPEED, Playback

_SECONDS = 0.16
_MOST_VALUES = 100_000


class Glide:
    def __init__(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self.stop()

    def stop(self) -> None:
        self._start: Line | Layer | None = None
        self._began = 0.0
        self._last: tuple[Learner, Line | Layer, int] | None = None
        """The true line, the line as drawn, and the position, at the last frame."""

    @property
    def is_under_way(self) -> bool:
        return self._start is not None

    def line_now(self, line: Learner, playback: Playback) -> Learner:
        """The true line, or one on its way there. Mistakes are marked from whichever is drawn."""
        if not isinstance(line, Line | Layer):
            self.stop()
            return line
        now, position, shown = monotonic(), playback.experiment.position, line
        if self._last is not None and self._last[0] is not line:
            _, drawn, then = self._last
            glides = self._is_wanted and playback.is_at_most(USUAL_SPEED) and _is_near(drawn, line, position - then)
            self._start, self._began = drawn if glides else None, now - 0.01
        if self._start is not None and (share := (now - self._began) / _SECONDS) < 1:
            start, left = self._start, (1 - share) ** 2
            counts = line.counts + left * (start.counts - line.counts)
            bias_count = line.bias_count + left * (start.bias_count - line.bias_count)
            shown = Line(line.setup, counts, bias_count) if isinstance(line, Line) else Layer(line.setup, counts)
        else:
            self._start = None
        self._last = line, shown, position
        return shown


def _is_near(drawn: Line | Layer, line: Line | Layer, steps: int) -> bool:
    is_same_run = drawn.setup is line.setup and drawn.divisor == line.divisor == 1
    is_light = line.setup.inputs.counts.size * line.setup.neurons <= _MOST_VALUES
    return is_same_run and is_light and 0 < abs(steps) <= line.setup.rows and bool(drawn.counts.any())
