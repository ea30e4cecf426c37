"""The arithmetic of learning, written once. It runs as plain Python, and Numba compiles this same code.

Targets are ±1 here, and all numbers are in the units of `units.py`.
"""

from typing import Any, NamedTuple

# Lists or arrays, whichever `engine.py` finds faster.
Vector = Any
Matrix = Any

# One for each name in settings.RULES.
PERCEPTRON, DELTA, BATCH_DELTA, BATCH_PERCEPTRON, POCKET, AVERAGED = range(6)
RUNNING, CONVERGED, LIMIT, DIVERGED = range(4)


class Task(NamedTuple):
    samples: Matrix
    moves: Matrix
    """The samples again, in the units of the weights."""
    targets: Vector
    rule: int
    tie: float
    """What a sum of zero predicts: +1, -1, or 0 for neither class."""
    picks_mistakes: bool
    scale: float
    gain: float
    bias_gain: float
    zero: float
    """Sums up to this size are zero: 0 for the exact rules, rounding noise for the delta rules."""
    error_ceiling: float
    last_step: int


class State(NamedTuple):
    weights: Vector
    memory: Vector
    """Batch rules: the pending change. Pocket: the best weights. Averaged: each change times the steps
    before it. Delta: the weights at the start of the epoch."""
    bias: float
    memory_bias: float
    step: int = 0
    updates: int = 0
    moved_at: int = 0
    mistakes: int = 0
    """In this epoch so far, like `error`."""
    error: float = 0.0
    fewest_wrong: int = 0
    row: int = -1
    total: float = 0.0
    next_mistake: int = -1
    outcome: int = RUNNING


def dot(weights: Vector, sample: Vector) -> float:
    total = 0.0
    for i in range(len(sample)):
        total += weights[i] * sample[i]
    return total


def add_scaled(weights: Vector, sample: Vector, factor: float) -> None:
    for i in range(len(sample)):
        weights[i] += factor * sample[i]


def advance(
    task: Task, state: State, visits: Vector, stop: int, stop_updates: int, scan_budget: int, epoch_log: Matrix
) -> tuple[Any, ...]:
    """Learn until step `stop`, update `stop_updates`, or the end.

    Changes the state's two vectors in place, and returns the rest of the new state.
    `visits` holds the row for each step of some whole epochs, or random numbers for picking mistakes.
    """
    samples, moves, targets, rule, tie, picks_mistakes, scale, gain, bias_gain, zero, ceiling, last_step = task
    weights, memory, bias, memory_bias, step, updates, moved_at = state[:7]
    mistakes, error, fewest_wrong, row, total, next_mistake, outcome = state[7:]
    rows = len(targets)
    is_delta = rule in (DELTA, BATCH_DELTA)
    is_batch = rule in (BATCH_DELTA, BATCH_PERCEPTRON)

    while outcome == RUNNING and step < stop and updates < stop_updates and scan_budget > 0:
        if step % rows == 0:
            mistakes, error = 0, 0.0
        first = step % len(visits)
        span = 1 if picks_mistakes else min(stop - step, rows - step % rows)
        for visit in visits[first : first + span]:
            step += 1
            row = next_mistake if picks_mistakes else visit
            target = targets[row]
            total = scale * dot(weights, samples[row]) + bias
            # The first test alone clears most samples, and saves plain Python a call.
            if total * target <= zero and is_mistake(total, target, tie, zero):
                mistakes += 1
            elif not is_delta:
                continue

            change = target
            if is_delta:
                change = target - total
                error += 0.5 * change * change
                if not error <= ceiling:
                    outcome = DIVERGED
                    break
                if abs(change) <= zero:
                    continue

            updates += 1
            if is_batch:
                add_scaled(memory, moves[row], gain * change)
                memory_bias += bias_gain * change
            else:
                add_scaled(weights, moves[row], gain * change)
                bias += bias_gain * change
                moved_at = step

            if rule == AVERAGED:
                add_scaled(memory, moves[row], gain * change * (step - 1))
                memory_bias += bias_gain * change * (step - 1)
            elif rule == POCKET:
                wrong = count_wrong(task, weights, bias, fewest_wrong)
                scan_budget -= rows
                if wrong < fewest_wrong:
                    overwrite(memory, weights, 1.0)
                    memory_bias, fewest_wrong = bias, wrong
            if updates == stop_updates or scan_budget <= 0:
                break

        if step % rows == 0 and outcome == RUNNING:
            entry = 2 * (step // rows - 1) % len(epoch_log)
            epoch_log[entry], epoch_log[entry + 1] = mistakes, error
            is_done = mistakes == 0 and rule != AVERAGED
            if is_batch or is_delta:
                bias, memory_bias, has_settled = close_epoch(weights, memory, bias, memory_bias, is_batch)
                moved_at = step if is_batch else moved_at
                is_done = has_settled if is_delta else is_done
            outcome = CONVERGED if is_done else LIMIT if step == last_step else RUNNING

        if picks_mistakes and outcome != DIVERGED:
            none_left = rule == AVERAGED and moved_at < step
            next_mistake = -1 if none_left else pick_mistake(task, weights, bias, visits[first])
            scan_budget -= 0 if none_left else rows
            if next_mistake < 0 and rule == AVERAGED:
                next_mistake = visits[first] % rows
            elif next_mistake < 0:
                outcome = CONVERGED

    # Plain numbers only: Numba runs Python code to return anything else, and ctrl+c there crashes it.
    return (
        bias, memory_bias, step, updates, moved_at,
        mistakes, error, fewest_wrong, row, total, next_mistake, outcome,
    )  # fmt: skip


def close_epoch(
    weights: Vector, memory: Vector, bias: float, memory_bias: float, is_batch: bool
) -> tuple[float, float, bool]:
    """Apply any pending change. Returns the two biases, and whether the epoch moved w by at most 1e-9·‖w‖."""
    if is_batch:
        add_scaled(weights, memory, 1.0)
        bias += memory_bias
    else:
        add_scaled(memory, weights, -1.0)
        memory_bias -= bias
    movement = dot(memory, memory) + memory_bias * memory_bias
    size = dot(weights, weights) + bias * bias
    kept = 0 if is_batch else 1
    overwrite(memory, weights, kept)
    return bias, kept * bias, movement <= 1e-18 * size < 1e290


def is_mistake(total: float, target: float, tie: float, zero: float) -> bool:
    return (total if abs(total) > zero else tie) * target <= 0


def misses(task: Task, weights: Vector, bias: float, row: int, tie: float) -> bool:
    total = task.scale * dot(weights, task.samples[row]) + bias
    return is_mistake(total, task.targets[row], tie, task.zero)


def count_wrong(task: Task, weights: Vector, bias: float, enough: int) -> int:
    """Rows that these weights would misclassify outside training, counting no further than `enough`."""
    tie = 1.0 if task.tie > 0 else -1.0
    wrong = 0
    for row in range(len(task.targets)):
        if misses(task, weights, bias, row, tie):
            wrong += 1
            if wrong >= enough:
                break
    return wrong


def pick_mistake(task: Task, weights: Vector, bias: float, draw: int) -> int:
    """A random misclassified row, or -1. Guessing finds one fast while there are many."""
    rows = len(task.targets)
    picked, seen = -1, 0
    for attempt in range(2 * rows):
        draw = draw * 48271 % 2147483647  # Park and Miller's generator stretches one draw into many
        row = draw % rows if attempt < rows else attempt - rows
        if misses(task, weights, bias, row, task.tie):
            if attempt < rows:
                return row
            seen += 1
            if draw % seen == 0:  # leaves each of the mistakes seen equally likely
                picked = row
    return picked


def overwrite(vector: Vector, source: Vector, factor: float) -> None:
    add_scaled(vector, vector, -1.0)
    add_scaled(vector, source, factor)
