"""Why a run ended, in a sentence, and the change of settings that would help."""

from dataclasses import replace

from perceptron_tui.analysis import remedies
from perceptron_tui.analysis.curved_endings import curved_ending, other_models, with_a_kernel, with_the_gap
from perceptron_tui.analysis.cycles import Cycle, find_cycle
from perceptron_tui.analysis.descent import Descent, after_diverging
from perceptron_tui.analysis.obstacles import boundary_words, obstacle
from perceptron_tui.analysis.trials import Ending
from perceptron_tui.analysis.verdict import Verdict
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import MOST_EPOCHS
from perceptron_tui.learning.state import CONVERGED, DIVERGED, LIMIT, RUNNING, State
from perceptron_tui.notation import counted, number


def needs_analysis(run: Run, end: State) -> bool:
    """Whether the ending takes a verdict and trials, as opposed to following from the last state."""
    return run.rule.error is not None or end.outcome != CONVERGED


def explain_ending(run: Run, end: State, verdict: Verdict) -> Ending:
    ending = _explain(run, end, verdict)
    if run.settings.is_curved:
        return ending if end.outcome == DIVERGED else with_the_gap(run, end, ending)
    if verdict.separable is False and not verdict.is_contradiction and run.result(end).wrong_count:
        others = {name: changes for name, changes in other_models(run).items() if changes != ending.remedy}
        return replace(ending, others=others)
    return ending


def _explain(run: Run, end: State, verdict: Verdict) -> Ending:
    if end.outcome == DIVERGED:
        return after_diverging(run, end)
    wrong = run.result(end).wrong_count
    stops_when_right = run.rule.error is None or run.settings.picks_mistakes
    if end.outcome == CONVERGED and stops_when_right and not wrong:
        return _converged(run, end)
    if end.outcome == LIMIT and end.step < run.rows * run.settings.epochs:
        return _cut_short(run, end, wrong)
    if run.settings.is_curved and wrong:
        return curved_ending(run, end, verdict)
    if run.settings.is_curved and run.rule.error is not None:
        return Ending(f"{_where_it_stands(run, end)}, with every training row right.")
    if run.rule.error is not None:
        return _descent_ending(run, end, verdict, wrong)
    if not wrong:
        return _right_at_the_limit(run, end, verdict)
    if verdict.separable is False:
        return _inseparable_ending(run, end, verdict)
    sentence = _why_not_yet(run, end, verdict, wrong)
    same_rule = None if run.rule.must_converge else remedies.under_the_same_rule(run, end, sentence, 0)
    return same_rule or _towards_separating(run, end, verdict, sentence)


def _converged(run: Run, end: State) -> Ending:
    if not end.step:
        return Ending("Converged at once: the starting weights already get every training row right.")
    updates = counted(end.updates, run.rule.update_noun)
    by = f", with {run.lead_name} at least {number(run.settings.margin)}" if run.settings.margin else ""
    return Ending(f"Converged in epoch {run.epoch(end.step):,} after {updates}: every training row is right{by}.")


def _cut_short(run: Run, end: State, wrong: int) -> Ending:
    stands = f"{counted(wrong, 'row')} wrong" if wrong else "every training row right"
    sentence = f"Stopped at the limit of {counted(end.step, 'step')}, with {stands}."
    return Ending(sentence, {"steps": "none"}, "go on past that limit") if wrong else Ending(sentence)


def _right_at_the_limit(run: Run, end: State, verdict: Verdict) -> Ending:
    if not run.rule.can_stop_when_right:
        result = f"its {run.keeper.name} gets" if run.keeper.name else "its weights get"
        return Ending(f"The {run.settings.rule} rule runs to its limit, and {result} every training row right.")
    sentence = "Every training row is right at the limit, but converging takes an epoch with no update."
    if longer := remedies.with_more_epochs(run, end, sentence):
        return longer
    if run.scheme and not run.competes and not (run.settings.margin and verdict.separable):
        why = obstacle(run, verdict) if verdict.separable is False else "some neuron still errs on its own"
        sentence = f"The top sum gets every training row right, but {why}, so the updates go on."
        return remedies.with_competing_classes(run, end, sentence) or Ending(sentence)
    if margin := run.settings.margin:
        wanted = f"{run.lead_name} at least {number(margin)}"
        sentence = f"Every training row is right, but not all with {wanted}, so updates go on."
        return (remedies.with_a_bias(run, sentence) if verdict.separable is False else None) or Ending(sentence)
    tie = "a tie" if run.competes else "a sum of 0"
    return Ending(f"Every training row is right, but {tie} counts as a mistake in training, so the updates go on.")


def _why_not_yet(run: Run, end: State, verdict: Verdict, wrong: int) -> str:
    rows = counted(wrong, "row")
    if (kept := run.keeper.name) and not run.learner(end).wrong_count:
        return f"The last weights get every row right, but the {kept} includes the early ones, and gets {rows} wrong."
    if not run.rule.waits_for_mistakes and not run.settings.picks_mistakes:
        return f"The {run.settings.rule} rule adds every sample, right or wrong, so it need not separate: {rows} wrong."
    if verdict.separable:
        return f"A separating {boundary_words(run)} exists, but the limit came first, with {rows} wrong."
    return f"At the limit with {rows} wrong; whether a {boundary_words(run)} separates the rows is undecided."


def _towards_separating(run: Run, end: State, verdict: Verdict, sentence: str) -> Ending:
    if tried := remedies.to_convergence(run, end, sentence):
        return tried
    if verdict.separable:
        return remedies.by_the_theorem(run, sentence)
    return _beyond_a_line(run, end, sentence)


def _beyond_a_line(run: Run, end: State, sentence: str) -> Ending:
    return (
        remedies.with_competing_classes(run, end, sentence)
        or remedies.with_a_bias(run, sentence)
        or remedies.with_a_lift(run, sentence)
        or with_a_kernel(run, end, sentence)
        or remedies.with_fewer_mistakes(run, end, sentence)
    )


def _where_it_stands(run: Run, end: State) -> str:
    return f"{'Settled' if end.outcome == CONVERGED else 'Stopped'} at E = {number(run.learner(end).error, 4)}"


def _descent_ending(run: Run, end: State, verdict: Verdict, wrong: int) -> Ending:
    assert run.rule.error is not None
    if run.rule.error.is_quadratic and not run.competes:
        descent = Descent(run, end)
        summary, further = descent.summary(), descent.further()
        sentence = f"{summary}, which need not separate: {counted(wrong, 'row')} wrong."
    else:
        summary = _where_it_stands(run, end)
        sentence = f"{summary}, with {counted(wrong, 'row')} wrong."
        if verdict.separable is False:
            sentence = f"{sentence[:-1]}: {obstacle(run, verdict)}."
        further = remedies.under_the_same_rule(run, end, sentence, wrong - 1) if wrong and verdict.separable else None
    if further:
        return further
    if not wrong:
        return Ending(f"{summary}, with every training row right.")
    if verdict.separable is False:
        return _beyond_a_line(run, end, sentence)
    return _towards_separating(run, end, verdict, sentence)


def _inseparable_ending(run: Run, end: State, verdict: Verdict) -> Ending:
    reason, settings = obstacle(run, verdict), run.settings
    # Without a bias to shift it, a line may end up with rows on it that the tie rule gets right.
    may_converge_on_ties = not settings.learns_bias and run.tie != "mistake"
    cycle = _cycle(run, end)
    if may_converge_on_ties and not cycle and run.rule.can_stop_when_right:
        sentence = f"The limit came first. Strictly, {reason}, but the tie rule can settle rows that lie on it."
        if longer := remedies.with_more_epochs(run, end, sentence):
            return longer
    if together := remedies.with_competing_classes(run, end, f"One-vs-rest cannot finish: {reason}."):
        return together
    if biased := remedies.with_a_bias(run, f"A bias is needed: {reason}, but one that may move does."):
        return biased
    if run.keeper.name and run.rule.stops:
        sentence = f"The {run.keeper.name}'s best gets {counted(run.result(end).wrong_count, 'row')} wrong: {reason}."
    elif cycle:
        sentence = f"{_describe_cycle(run, cycle)}: {reason}."
    elif may_converge_on_ties:
        sentence = f"Not separable: {reason}."
    else:
        sentence = f"Not separable, so updates never stop: {reason}."
    if remedies.is_sorted_by_class(run):
        sentence += " The rows are sorted by class, so the last class has the last word."
    return (
        remedies.with_a_lift(run, sentence)
        or with_a_kernel(run, end, sentence)
        or remedies.with_fewer_mistakes(run, end, sentence)
    )


def _describe_cycle(run: Run, cycle: Cycle) -> str:
    if cycle.again > run.settings.epochs:
        period = counted(cycle.again - cycle.first, "epoch").removeprefix("1 ")
        return f"With more epochs the weights would repeat every {period}, for ever"
    earlier = f"epoch {cycle.first:,}" if cycle.first else "the start"
    return f"Epoch {cycle.again:,} ends on the weights of {earlier}, so the run cycles for ever"


def _cycle(run: Run, end: State) -> Cycle | None:
    """Within the run's first epochs, or failing that, one that it is on when it ends."""
    longer = run.without_keeper(epochs=MOST_EPOCHS, steps=None)
    resumed = end._replace(outcome=RUNNING)
    return find_cycle(longer, longer.start, run.settings.epochs) or find_cycle(longer, resumed, MOST_EPOCHS)
