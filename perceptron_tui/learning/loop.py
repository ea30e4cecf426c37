"""Visits the samples, and calls the rule, the keeper and any scheme and body that were bound into it.

It runs as plain Python, and Numba compiles this same code. So it allocates nothing, and reads fields into local names.
"""

from collections.abc import Callable
from typing import Any

from perceptron_tui.learning.counting import bind_count_wrong
from perceptron_tui.learning.decay import decayed
from perceptron_tui.learning.parts import Parts, bind_respond, nothing
from perceptron_tui.learning.picking import bind_is_due, bind_picking
from perceptron_tui.learning.state import (
    CONVERGED,
    DIVERGED,
    EPOCH_START,
    FACTORS,
    KEPT,
    LIMIT,
    PENDING,
    RUNNING,
    SCORES,
    WEIGHTS,
    Buffers,
    Matrix,
    State,
    Task,
    Vector,
)
from perceptron_tui.learning.ties import is_negligible
from perceptron_tui.learning.vectors import Tools
from perceptron_tui.learning.visiting import Visiting, bind_visiting

Advance = Callable[..., tuple[Any, ...]]
# A descent has settled when an epoch moves w by at most 1e-9·‖w‖. These are squares.
_SETTLED, _OVERFLOWED = 1e-18, 1e290


def make_loop(parts: Parts, tools: Tools) -> Advance:
    # Numba takes these for constants, and drops the branches that a run does not use.
    uses_length, is_whole, is_batch = parts.uses_length, parts.is_whole, parts.is_batch
    descends, keeps, is_neuron = parts.error is not None, parts.keeper is not None, parts.body is None
    dot, add_scaled, copy_into = tools.dot, tools.add_scaled, tools.copy_into
    respond = bind_respond(parts)
    steps = (
        Visiting(nothing, nothing, nothing, bind_is_due(dot), bind_count_wrong(tools))
        if is_neuron
        else bind_visiting(parts, tools)
    )
    lay_out, visit, move, is_due, count_wrong = steps
    keep = parts.keeper(tools, count_wrong) if parts.keeper else nothing
    pick = bind_picking(is_due)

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

        Changes `vectors` and the working, which start as copies of the state's, and returns the rest of the new state.
        """
        samples, moves, targets, rows = task.samples, task.moves, task.targets, len(task.targets)
        tie, safe_lead, sums_bias = task.tie, task.safe_lead, task.sums_bias
        rate, decay, bias_gain = task.rate, task.decay, task.bias_gain
        scale, gain = (task.scale, task.gain) if is_whole else (1.0, 1.0)
        weights, pending, kept = vectors[WEIGHTS], vectors[PENDING], vectors[KEPT]
        layout, moving = lay_out(task, buffers, weights), lay_out(task, buffers, pending if is_batch else weights)
        scores, factors = buffers.working[SCORES], buffers.working[FACTORS]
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
                if is_neuron:
                    target = targets[row]
                    total = scale * dot(weights, samples[row]) + summed_bias
                    if not descends and total * target > safe_lead:
                        continue
                if decay:
                    rate = decayed(task.rate, decay, step, rows, task.decay_steps)
                if is_neuron:
                    length = dot(samples[row], samples[row]) + task.bias_length if uses_length else 0.0
                    is_wrong, _, loss, factor = respond(task, total, target, tie, rate, length)
                else:
                    is_wrong, _, loss, factor = visit(task, layout, row, rate, scores, factors)
                mistakes += is_wrong
                if descends:
                    error += loss
                    if not error <= task.error_ceiling:
                        outcome = DIVERGED
                        break
                if not factor or (is_neuron and descends and is_negligible(factor, rate, task.zero)):
                    continue

                updates, updated_at, used = updates + 1, step, factor
                if keeps:
                    held = step - max(moved_at, 1)
                    kept_bias, kept_count, scanned = keep(
                        task, buffers, kept, kept_bias, kept_count, weights, bias, held
                    )
                    scans -= scanned
                if not is_neuron:
                    scans -= move(task, moving, row, factors)
                elif is_batch:
                    add_scaled(pending, moves[row], gain * factor)
                    pending_bias += bias_gain * factor
                else:
                    add_scaled(weights, moves[row], gain * factor)
                    bias += bias_gain * factor
                    if sums_bias:
                        summed_bias = bias
                if not is_batch:
                    moved_at = step
                if updates == stop_updates or ((keeps or not is_neuron) and scans <= 0):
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
                    next_row = pick(task, buffers, weights, bias if sums_bias else 0 * bias, draw)
                    scans -= rows
                if next_row < 0 and task.stops:
                    outcome = CONVERGED
                elif next_row < 0:
                    next_row = draw % rows

        if not is_neuron:
            total, used = scores[0], factors[0]
        # Plain numbers only: Numba runs Python code to return anything else, and ctrl+c there crashes it.
        return (
            bias, pending_bias, start_bias, kept_bias, kept_count, step, updates, updated_at, moved_at,
            mistakes, error, row, total, used, next_row, outcome,
        )  # fmt: skip

    return advance
