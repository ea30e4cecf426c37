"""The usual ways to go wrong by hand, each as a run that goes wrong in that way."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from perceptron_tui.learning.engine import Engine
from perceptron_tui.learning.kernel import LIMIT, RUNNING, State, Task
from perceptron_tui.learning.options import LARGEST, SMALLEST
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import MOST_EPOCHS, TIES, Settings
from perceptron_tui.notation import number


@dataclass(frozen=True)
class Slip:
    cause: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Where the slip is just another convention, the settings that describe it."""
    tamper: Callable[[Task], Task] | None = None
    bias_factor: float = 1.0
    """What the starting bias is multiplied by before it enters a sum."""
    written_bias: Callable[[float, float], float] = lambda bias, _start: bias
    """The bias that is written down, given the one in use and the one before `bias_factor`."""

    def run_from(self, run: Run, state: State, weights: Sequence[float], bias: float, epochs: int) -> Run:
        """A run that stands where `state` does, with these weights, and goes on with this slip."""
        settings = replace(
            run.settings, **{"rate": _in_range(run.rate), "epochs": min(epochs, MOST_EPOCHS), **self.changes}
        )
        start = [_in_range(value) for value in settings.as_written(weights, bias * self.bias_factor)]
        slipped = Run(run.dataset, replace(settings, init=start))
        if self.tamper:
            slipped.engine = Engine(self.tamper(slipped.engine.task))
        if state.step:
            outcome = RUNNING if state.step < slipped.last_step else LIMIT
            # One pretended mistake keeps the rest of the epoch from being taken for a clean one.
            slipped.start = slipped.start._replace(
                step=state.step, mistakes=1, outcome=outcome, next_mistake=max(state.next_mistake, 0)
            )
        return slipped


NO_SLIP = Slip("")
NEGLIGIBLE = 2.0**-300
"""A sum in a replay that is no larger than this is a tie."""
_UNFELT = 2.0**-600


def _in_range(value: float) -> float:
    return value and math.copysign(min(max(abs(value), SMALLEST), LARGEST), value)


def likely_slips(run: Run) -> Iterator[Slip]:
    """The most specific first."""
    settings = run.settings
    for tie in TIES:
        if tie != settings.tie:
            reading = "a mistake" if tie == "mistake" else f"the {tie} class"
            cause = f"A sum of 0 was counted as {reading} (--tie {tie}), but the tie rule here is {settings.tie}."
            yield Slip(cause, {"tie": tie})
    yield from _stride_slips(settings, run.rate)
    yield Slip(
        "The sign of the update is reversed, so the weights moved the wrong way.",
        tamper=lambda task: task._replace(gain=-task.gain, bias_gain=-task.bias_gain),
    )
    yield from _bias_slips(settings)
    yield from _bias_stride_slips(run)
    if not settings.is_delta:
        yield Slip(
            "The weights were updated on a correct sample. Only a mistake changes them.",
            tamper=lambda task: task._replace(zero=math.inf, tie=0.0),
        )
    yield Slip(
        "The update was left out: the weights must change here.",
        tamper=lambda task: task._replace(gain=0.0, bias_gain=0.0),
    )
    for order in ("given", "reversed"):
        if order != settings.order:
            cause = f"The rows were taken in another order (--order {order}); the order here is {settings.order}."
            yield Slip(cause, {"order": order})


def _stride_slips(settings: Settings, rate: float) -> Iterator[Slip]:
    if not settings.is_delta and settings.stride == 1:
        cause = f"The stride is doubled, as if (d - y) were ±2 (--formula bipolar); here it is {settings.formula}."
        yield Slip(cause, {"formula": "bipolar"})
    elif not settings.is_delta:
        cause = "The stride is halved (--formula signed or binary): with targets ±1, (d - y) is ±2."
        yield Slip(cause, {"formula": "signed"})
    if rate != 1:
        yield Slip(f"The rate was forgotten (--rate 1): multiply the update by η = {number(rate)}.", {"rate": 1})
    for word, factor in (("doubled", 2.0), ("halved", 0.5)):
        if settings.is_delta or factor * settings.stride not in (1, 2):
            yield Slip(f"The stride is {word} (--rate {number(factor * rate)}).", {"rate": _in_range(factor * rate)})


def _bias_slips(settings: Settings) -> Iterator[Slip]:
    symbol = settings.bias_symbol
    if settings.learns_bias:
        yield Slip(f"The bias {symbol} was not updated (--bias fixed); it learns like any weight.", {"bias": "fixed"})
    else:
        yield Slip(f"A bias was updated (--bias learned), but the bias here is {settings.bias}.", {"bias": "learned"})
    if settings.bias == "none":
        return
    left_out = f"The bias {symbol} was left out of the sum (--bias none)."
    yield Slip(left_out, {"bias": "none"})
    # A bias that learns in steps too small to sway a sum is one that is written down but never used.
    yield Slip(
        left_out,
        bias_factor=0,
        tamper=lambda task: task._replace(bias_gain=task.bias_gain * _UNFELT, zero=max(task.zero, NEGLIGIBLE)),
        written_bias=lambda bias, start: bias / _UNFELT + start,
    )
    other = "learned" if settings.bias == "threshold" else "threshold"
    confused = f"θ (theta) was confused with b (--bias {other}): θ = -b, so it is subtracted, and moves the other way."
    yield Slip(confused, written_bias=lambda bias, _: -bias)
    yield Slip(confused, {"bias": other}, bias_factor=-1)
    yield Slip(confused, bias_factor=-1, written_bias=lambda bias, _: -bias)
    reverse = partial(_scale_bias_gain, -1)
    yield Slip(confused, tamper=reverse)
    yield Slip(confused, tamper=reverse, bias_factor=-1, written_bias=lambda bias, _: -bias)


def _bias_stride_slips(run: Run) -> Iterator[Slip]:
    if not run.settings.learns_bias:
        return
    bias = f"the bias {run.settings.bias_symbol}"
    causes = {2.0: f"Only {bias} moved twice. It is updated once in a step, not once for each weight."}
    if run.width > 2:
        causes[run.width] = f"Only {bias} moved {run.width} times. It is updated once, not once for each weight."
    if run.rate != 1:
        causes.setdefault(1 / run.rate, f"The rate was left out of the update of {bias}.")
    for factor, cause in causes.items():
        yield Slip(cause, tamper=partial(_scale_bias_gain, factor))


def _scale_bias_gain(factor: float, task: Task) -> Task:
    return task._replace(bias_gain=factor * task.bias_gain)
