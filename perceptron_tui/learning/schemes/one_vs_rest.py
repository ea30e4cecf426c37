"""A two-class neuron for each class, which learns to say yes to that class and no to all the others."""

from perceptron_tui.learning.parts import Judge, Judgement, Parts, bind_respond
from perceptron_tui.learning.schemes.scheme import Scheme
from perceptron_tui.learning.state import Task, Vector


def bind_one_vs_rest(parts: Parts) -> Judge:
    respond = bind_respond(parts)

    def judge(task: Task, scores: Vector, own: int, rate: float, length: float, factors: Vector) -> Judgement:
        is_any_wrong, is_any_due, errors = False, False, 0.0
        for neuron in range(len(scores)):
            target = 1 if neuron == own else -1
            if scores[neuron] * target > task.safe_lead:
                continue
            is_wrong, is_due, error, factor = respond(task, scores[neuron], target, task.tie, rate, length)
            factors[neuron] = factor
            is_any_wrong |= is_wrong
            is_any_due |= is_due
            errors += error
        return is_any_wrong, is_any_due, errors

    return judge


SCHEME = Scheme("one-vs-rest", "A two-class neuron for each class. The top sum is the prediction.", bind_one_vs_rest)
