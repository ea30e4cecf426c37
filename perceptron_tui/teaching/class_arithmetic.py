"""The arithmetic of a step with a neuron for each class: every score, the winner, and which vectors moved."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import ClassStep
from perceptron_tui.learning.lifts import lifted
from perceptron_tui.learning.models import Learner, neurons_of
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.names import unit_names
from perceptron_tui.learning.record import Reason, squared_length
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.setup import Setup
from perceptron_tui.notation import aligned, listing, number, plain, shortened
from perceptron_tui.teaching.arithmetic import (
    Terms,
    describe_move,
    describe_sample,
    describe_weights,
    equals_sign,
    worked_update,
    write_terms,
)

MOST_CLASSES_IN_ROWS = 4
"""With more, a pane has no room to give each a row."""
_LONGEST_NAME = 16


class ClassWorking(NamedTuple):
    """The lists have an entry a class, which is empty where there is nothing to say."""

    sample: str
    names: list[str]
    sums: list[str]
    """Each with its products."""
    decision: str
    updates: list[str]
    """Each class's own, where the decision does not give it."""
    moves: list[str]


def short_names(setup: Setup) -> list[str]:
    """Shortened, unless that would make two alike."""
    whole = [plain(name) for name in setup.dataset.about.class_names]
    short = [shortened(name, _LONGEST_NAME) for name in whole]
    return short if len(set(short)) == len(short) else whole


def in_a_sentence(name: str) -> str:
    """A bare number could be taken for a score."""
    return f"class {name}" if name.lstrip("-+")[:1].isdigit() else name


def work_out_classes(
    run: Run, step: ClassStep, digits: int = 6, most: int = 6, only: Sequence[int] = ()
) -> ClassWorking:
    """With `only`, the entries of the other classes are left empty."""
    classes, x = only or range(run.neurons), step.x.tolist()
    sums, updates, moves = ([""] * run.neurons for _ in range(3))
    for each in classes:
        weights, bias = step.weights_before[each].tolist(), float(step.bias_before[each])
        text = write_terms(run.settings, weights, x, bias, float(step.scores[each]), digits, most)
        sums[each] = text if step.o is None else f"{text}, so o ≈ {number(step.o[each], digits)}"
        updates[each], moves[each] = _own_update(run, step, each, digits), _move(run, step, each, digits, most)
    return ClassWorking(
        describe_sample(run, step, digits, most),
        short_names(run),
        sums,
        describe_decision(run, step, digits),
        updates,
        moves,
    )


def describe_winner(run: Run, step: ClassStep) -> str:
    winner, is_tie = in_a_sentence(short_names(run)[step.y]), np.count_nonzero(step.scores == step.scores[step.y]) > 1
    return f"{winner} wins{' the tie' if is_tie else ''}, {'wrongly' if step.is_mistake else 'rightly'}"


def describe_decision(run: Run, step: ClassStep, digits: int) -> str:
    names, verdict = list(map(in_a_sentence, short_names(run))), describe_winner(run, step)
    if step.reason is Reason.DIVERGED:
        return f"{verdict}; the error has grown out of bounds, so no update is made"
    if step.reason is Reason.NOTHING_TO_ADD:
        return f"{verdict}; {run.wording.formula} comes to 0, so nothing changes"
    if run.competes and not run.joint:
        return _contest(run, step, names, verdict, digits)
    if not run.rule.waits_for_mistakes:
        return f"{verdict}; every class {'saves up' if run.rule.is_batch else 'adds'} {run.wording.formula}"
    if not step.updated:
        return f"{verdict}; every neuron is right, so no update"
    erring = listing([names[each] for each in step.updated_classes], most=4)
    fault = "wrong or within the margin" if run.settings.margin else "wrong"
    whose = f"the neuron of {erring} is" if len(step.updated_classes) == 1 else f"the neurons of {erring} are"
    return f"{verdict}; {whose} {fault}"


def _contest(run: Run, step: ClassStep, names: Sequence[str], verdict: str, digits: int) -> str:
    lead = f"lead {equals_sign([step.lead], digits)} {number(step.lead, digits)}"
    margin, includes_edge = number(run.settings.margin, digits), run.margin_includes_edge
    if step.reason is Reason.RIGHT:
        by = f", and {lead} {'>' if includes_edge else '≥'} {margin}" if run.settings.margin else ""
        return f"{verdict}{by}, so no update"
    if step.reason is Reason.MARGIN:
        verdict += f", but {lead} {'≤' if includes_edge else '<'} {margin}"
    elif not run.rule.is_whole:
        verdict += f", with {lead}"
    output = float(run.rule.output(step.lead)) if run.rule.output else None
    terms = Terms(step.rate, 1, step.lead, 1, output, squared_length(run, step))
    update = worked_update(run, terms, float(step.factors[step.target]), digits)
    losers = [names[each] for each in step.updated_classes if each != step.target]
    lose = "loses" if len(losers) == 1 else "lose"
    when = ", at the epoch's end" if run.steps_per_move > 1 else ""
    return f"{verdict}: {names[step.target]} gains {update}; {listing(losers, most=4)} {lose} it{when}"


def _own_update(run: Run, step: ClassStep, each: int, digits: int) -> str:
    if (run.competes and not run.joint) or not step.factors[each]:
        return ""
    target, y = (1 if is_yes else run.wording.negative for is_yes in (each == step.target, step.says_yes[each]))
    output = None if step.o is None else float(step.o[each])
    terms = Terms(step.rate, target, float(step.scores[each]), y, output, squared_length(run, step))
    verb = "save up" if run.steps_per_move > 1 else "add"
    return f"{verb} {worked_update(run, terms, float(step.factors[each]), digits)}"


def _move(run: Run, step: ClassStep, each: int, digits: int, most: int) -> str:
    weights, biases = (step.weights_before[each], step.weights[each]), (step.bias_before[each], step.bias[each])
    if not step.has_moved or (np.array_equal(*weights) and biases[0] == biases[1]):
        return ""
    if np.array_equal(weights[0][:most], weights[1][:most]) and not np.array_equal(*weights):
        return (
            f"w moves by {number(step.factors[each], digits)}·x" if run.steps_per_move == 1 else "epoch ends: w moves"
        )
    text = describe_move(run.settings, weights, biases, digits, most)
    return f"epoch ends: {text}" if run.steps_per_move > 1 else text


def list_scores(setup: Setup, scores: Floats, digits: int) -> str:
    """Non-breaking spaces keep each with its class."""
    named = zip(short_names(setup), scores.tolist(), strict=True)
    return "scores  " + "  ".join(f"{name}: {number(score, digits)}".replace(" ", "\u00a0") for name, score in named)


def weight_lines(learner: Learner, digits: int = 6, most: int = 6) -> list[str]:
    """A line for each neuron."""
    setup = learner.setup
    texts = [describe_weights(setup.settings, weights, bias, digits, most) for weights, bias in neurons_of(learner)]
    if isinstance(learner, Dual):
        texts = [re.sub(r"^w = (\(\))?", "α = " if len(learner.alphas[0]) else "α = …", text) for text in texts]
    names = [*unit_names(setup), *(short_names(setup) if setup.scheme else ["output"])]
    if len(names) == 1:
        return texts
    return aligned([(f"{name}:", text) for name, text in zip(names, texts, strict=True)], left=2)


def probe_sums(model: Predictor, point: Sequence[float], digits: int, most: int) -> list[str]:
    """How a model comes to each class's score for a point in the user's units."""
    X, settings = np.array([point]), model.setup.settings
    scores = model.scores(X)[0].tolist()
    if not isinstance(model, Layer):
        votes = "" if isinstance(model, Learner) else " votes"
        return [number(score, digits) + votes for score in scores]
    inputs = lifted(X, settings.lift)[0].tolist()
    return [
        write_terms(settings, each.weights.tolist(), inputs, each.bias, score, digits, most)
        for each, score in zip(model.classifier.members, scores, strict=True)
    ]
