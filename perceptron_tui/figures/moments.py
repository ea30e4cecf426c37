"""The steps of a run that an animation shows."""

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.state import State

MOST_FRAMES = 100


def moments_until(experiment: Experiment) -> list[State]:
    """The start, each move of the weights, and the experiment's position."""
    run, last, timeline = experiment.run, experiment.state, experiment.timeline
    is_batch = run.steps_per_move > 1
    moves = last.moved_at // run.steps_per_move if is_batch else last.updates
    states = {0: run.start}
    for move in _thinned(moves):
        *_, state = timeline.travel(move * run.steps_per_move) if is_batch else timeline.travel(updates=move)
        states[state.step] = state
    states[last.step] = last
    return list(states.values())


def _thinned(moves: int) -> list[int]:
    """Their numbers. Of many, the gaps widen as the run goes on, since the first moves change the most."""
    count = min(moves, MOST_FRAMES - 2)
    return [place + (moves - count) * place**3 // count**3 for place in range(1, count + 1)]
