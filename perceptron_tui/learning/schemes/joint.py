"""For a rule that takes all the scores at once. It stands in for either of the schemes in which classes compete."""

from perceptron_tui.learning.parts import Judge, Judgement, Parts, nothing
from perceptron_tui.learning.state import Task, Vector
from perceptron_tui.learning.ties import is_beaten


def bind_joint(parts: Parts) -> Judge:
    fill_factors = parts.joint or nothing

    def judge(task: Task, scores: Vector, own: int, rate: float, length: float, factors: Vector) -> Judgement:
        error = fill_factors(scores, own, rate, factors)
        for each in range(len(factors)):
            if each != own:
                factors[each] *= task.loser_stride
        is_wrong = is_beaten(scores, own, task.class_tie, task.zero)
        return is_wrong, is_wrong, error

    return judge
