"""The multiclass perceptron: the top score wins, and an update moves two vectors.

The true class's lead over its best rival is like one neuron's sum with a target of +1, so any rule can say how far to
move. The true class gains that multiple of x, and the rival loses it.
"""

from perceptron_tui.learning.parts import Judge, Judgement, Parts, bind_respond
from perceptron_tui.learning.schemes.scheme import Scheme
from perceptron_tui.learning.state import Task, Vector
from perceptron_tui.learning.ties import best_rival, tie_between, top_other_score


def bind_argmax(parts: Parts) -> Judge:
    respond = bind_respond(parts)

    def judge(task: Task, scores: Vector, own: int, rate: float, length: float, factors: Vector) -> Judgement:
        lead = scores[own] - top_other_score(scores, own)
        if lead > task.safe_lead:
            return False, False, 0.0
        rival = best_rival(scores, own, task.class_tie, task.zero)
        tie = tie_between(own, rival, task.class_tie)
        # Both vectors move, so the lead changes by twice as much as a sum would.
        is_wrong, is_due, error, factor = respond(task, lead, 1, tie, rate, 2 * length)
        factors[own] = factor
        factors[rival] = -factor * task.loser_stride
        return is_wrong, is_due, error

    return judge


SCHEME = Scheme(
    "argmax",
    "The top score wins. On a mistake the true class gains η·x, and its best rival loses it.",
    bind_argmax,
    losers="its best rival",
    has_mistake_bound=True,
)
