"""As argmax, but every class that beats the true one loses, and not only the best of them."""

from perceptron_tui.learning.parts import Judge, Judgement, Parts, bind_respond
from perceptron_tui.learning.schemes.argmax import bind_argmax
from perceptron_tui.learning.schemes.scheme import Scheme
from perceptron_tui.learning.state import Task, Vector
from perceptron_tui.learning.ties import tie_between


def bind_rivals(parts: Parts) -> Judge:
    against_the_best, respond = bind_argmax(parts), bind_respond(parts)

    def judge(task: Task, scores: Vector, own: int, rate: float, length: float, factors: Vector) -> Judgement:
        is_wrong, is_due, error = against_the_best(task, scores, own, rate, length, factors)
        if not is_due:
            return is_wrong, is_due, error
        for other in range(len(scores)):
            lead = scores[own] - scores[other]
            if other == own or lead > task.safe_lead:
                continue
            tie = tie_between(own, other, task.class_tie)
            _, is_too_close, _, _ = respond(task, lead, 1, tie, rate, 2 * length)
            if is_too_close:
                factors[other] = -factors[own] * task.loser_stride
        return is_wrong, is_due, error

    return judge


SCHEME = Scheme(
    "rivals",
    "Every class that beats the true one loses η·x, and the true one gains it once.",
    bind_rivals,
    losers="every class that beats it",
)
