"""Visits the samples, and calls the rule and the keeper that were bound into it.

It runs as plain Python, and Numba compiles this same code. So it allocates nothing, and reads fields into local names.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron_tui.learning.decay import decayed
from perceptron_tui.learning.keepers.keeper import BindKeeper
from perceptron_tui.learning.picking import bind_picking
from perceptron_tui.learning.rules.rule import Factor
from perceptron_tui.learning.state import (
    CONVERGED,
    DIVERGED,
    EPOCH_START,
    KEPT,
    LIMIT,
    PENDING,
    RUNNING,
    WEIGHTS,
    Matrix,
    State,
    Task,
    Vector,
)
from perceptron_tui.learning.ties import is_mistake, is_within_margin
from perceptron_tui.learning.vectors import AddScaled, Dot, copy_into

Advance = Callable[..., tuple[Any, ...]]
# A descent has settled when an epoch moves w by at most 1e-9·‖w‖. These are squares.
_SETTLED, _OVERFLOWED = 1e-18, 1e290


class Parts(NamedTuple):
    """What is bound into a loop. Runs with equal parts share one."""

    factor: Factor
    error: Callable[[float, float], float] | None
    uses_length: bool
    is_whole: bool
    is_batch: bool
    keeper: BindKeeper | None


class Buffers(NamedTuple):
    visits: Vector
    """The row for each step of some whole epochs, or random numbers for picking mistakes."""
    every_row: Vector
    """0, 1, 2…, where rows are picked."""
    epoch_log: Vector
    archive: Matrix


def _nothing(*_arguments: Any) -> Any:
    return 0.0


def make_loop(parts: Parts, dot: Dot, add_scaled: AddScaled) -> Advance:
    # Numba takes these for constants, and drops the branches that a rule does not use.
    uses_length, is_whole, is_batch = parts.uses_length, parts.is_whole, parts.is_batch
    descends, keeps = parts.error is not None, parts.keeper is not None
    factor_of = parts.factor
    error_of = parts.error or _nothing
    keep = parts.keeper(dot, add_scaled) if parts.keeper else _nothing
    pick = bind_picking(dot)

    def has_settled(weights: Vector, bias: float, start: Vector, start_bias: float) -> bool:
        """Also makes the weights the start of the next epoch."""
        add_scaled(start, weights, -1)
        movement = dot(start, start) + (start_bias - bias) * (start_bias - bias)
        copy_into(start, weights)
        return movement <= _SETTLED * (dot(weights, weights) + bias * bias) < _OVERFLOWED

    def advance(
        task: Task, state: State, vectors: Matrix, buffers: Buffers, stop: int, stop_updates: int, scans: int
    ) -> tuple[Any, ...]:
        """Learn until step `stop`, update `stop_updates`, the end, or until `scans` rows have been searched.

        Changes `vectors`, which start as a copy of the state's, and returns the rest of the new state.
        """
        samples, moves, targets, rows = task.samples, task.moves, task.targets, len(task.targets)
        tie, zero, safe_lead, sums_bias = task.tie, task.zero, task.safe_lead, task.sums_bias
        rate, decay, bias_gain = task.rate, task.decay, task.bias_gain
        scale, gain = (task.scale, task.gain) if is_whole else (1.0, 1.0)
        weights, pending, kept = vectors[WEIGHTS], vectors[PENDING], vectors[KEPT]
        bias, pending_bias, start_bias = state.bias, state.pending_bias, state.epoch_start_bias
        kept_bias, kept_count = state.kept_bias, state.kept_count
        step, updates, updated_at, moved_at = state.step, state.updates, state.updated_at, state.moved_at
        mistakes, error, row, total, used = state.mistakes, state.error, state.row, state.total, state.factor
        next_row, outcome = state.next_row, state.outcome

        while outcome == RUNNING and step < stop and updates < stop_updates and scans > 0:
            if step % rows == 0:
                mistakes, error = 0, 0.0
            first = step % len(buffers.visits)
            if task.picking:
                upcoming = buffers.every_row[next_row : next_row + 1]
            else:
                upcoming = buffers.visits[first : first + min(stop - step, rows - step % rows)]
            summed_bias = bias if sums_bias else 0 * bias  # a 0 of the same type, which may be a fraction

            for row in upcoming:
                step += 1
                target = targets[row]
                total = scale * dot(weights, samples[row]) + summed_bias
                if not descends and total * target > safe_lead:
                    continue
                is_due = is_mistake(total, target, tie, zero)
                mistakes += is_due
                if descends:
                    error += float(error_of(total, target))
                    if not error <= task.error_ceiling:
                        outcome = DIVERGED
                        break
                elif not is_due:
                    is_due = is_within_margin(total * target, task.margin_edge, task.includes_edge)

                if decay:
                    rate = decayed(task.rate, decay, step, rows, task.decay_steps)
                length = dot(samples[row], samples[row]) + task.bias_length if uses_length else 0.0
                factor = factor_of(total, target, rate, is_due, length)
                if not factor or (descends and abs(factor) <= zero * rate):
                    continue

                updates, updated_at, used = updates + 1, step, factor
                if is_batch:
                    add_scaled(pending, moves[row], gain * factor)
                    pending_bias += bias_gain * factor
                else:
                    if keeps:
                        held = step - max(moved_at, 1)
                        kept_bias, kept_count, scanned = keep(
                            task, buffers.archive, kept, kept_bias, kept_count, weights, bias, held
                        )
                        scans -= scanned
                    add_scaled(weights, moves[row], gain * factor)
                    bias += bias_gain * factor
                    moved_at = step
                    if sums_bias:
                        summed_bias = bias
                if updates == stop_updates or (keeps and scans <= 0):
                    break

            if step % rows == 0 and outcome == RUNNING:  # the epoch has ended
                entry = 2 * (step // rows - 1) % len(buffers.epoch_log)
                buffers.epoch_log[entry], buffers.epoch_log[entry + 1] = mistakes, error
                if is_batch and updated_at > moved_at:
                    add_scaled(weights, pending, 1)
                    add_scaled(pending, pending, -1)
                    bias, pending_bias, moved_at = bias + pending_bias, 0 * pending_bias, step
                is_done = step - updated_at >= rows
                if descends:
                    is_done = has_settled(weights, bias, vectors[EPOCH_START], start_bias)
                    start_bias = bias
                if is_done and task.stops:
                    outcome = CONVERGED
            if step == task.last_step and outcome == RUNNING:
                outcome = LIMIT

            if task.picking and outcome != DIVERGED:
                draw, next_row = buffers.visits[first], -1
                # A rule that goes on when no mistake is left will not find one later.
                if task.stops or updated_at == step:
                    next_row = pick(task, weights, bias if sums_bias else 0 * bias, draw)
                    scans -= rows
                if next_row < 0 and task.stops:
                    outcome = CONVERGED
                elif next_row < 0:
                    next_row = draw % rows

        # Plain numbers only: Numba runs Python code to return anything else, and ctrl+c there crashes it.
        return (
            bias, pending_bias, start_bias, kept_bias, kept_count, step, updates, updated_at, moved_at,
            mistakes, error, row, total, used, next_row, outcome,
        )  # fmt: skip

    return advance
