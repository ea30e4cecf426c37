"""Timing two things fairly, and writing the result."""

import time

SONAR = None


def once(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def best_of(*actions, seconds=1.5, least=3):
    """The best time of each action. They take turns, so that a noisy moment hits all alike."""
    best, deadline, rounds = [float("inf")] * len(actions), time.perf_counter() + seconds, 0
    while rounds < least or time.perf_counter() < deadline:
        best = [min(old, once(action)) for old, action in zip(best, actions, strict=True)]
        rounds += 1
    return best


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size or unit == "µs":
            return f"{float(f'{seconds / size:.3g}'):g} {unit}"
    return None


def verdict(target, is_met):
    return target if is_met else f"{target}: **missed**"


def speedup(what, ours, theirs, target=None):
    measured = f"{theirs / ours:.1f}× ({duration(ours)} against {duration(theirs)})"
    return what, measured, verdict(f"{target:g}×", theirs / ours >= target) if target else ""


def at_most(what, value, limit, write=duration):
    return what, write(value), verdict(f"at most {write(limit)}", value <= limit)


def at_least(what, value, limit, write):
    return what, write(value), verdict(f"at least {write(limit)}", value >= limit)
