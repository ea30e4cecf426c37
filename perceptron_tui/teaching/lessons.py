"""Walkthroughs: their pages, what each waits for, and the numbers in their text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import numpy as np

from perceptron_tui.data.origin import Origin
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.limits import MOST_ALPHAS_LISTED
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import plain
from perceptron_tui.presets import resolve
from perceptron_tui.teaching.facts import Facts, require_fact
from perceptron_tui.teaching.quiz import fair_tolerance, read_amounts

BUILT_IN = (
    "neuron",
    "and-gate",
    "geometry",
    "threshold",
    "xor",
    "margin",
    "delta-rule",
    "iris",
    "classes",
    "digits",
    "kernel",
    "hidden-layer",
)
VIEWS = ("data", "neuron", "weights", "images", "hidden", "gram")
MODES = ("edit", "weights", "quiz")
PANES = ("dataset", "settings", "log", "errors", "results", "none")
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


def views_for(run: Run) -> list[str]:
    applies = {
        "weights": run.is_one_line,
        "hidden": run.settings.hidden is not None,
        "gram": run.settings.kernel != "none" and 0 < run.rows <= MOST_ALPHAS_LISTED,
        "images": bool(run.dataset.about.picture_size) and run.settings.lift == "none" and not run.settings.is_curved,
    }
    return [name for name in VIEWS if applies.get(name, True)]


class Hidden(StrEnum):
    """What a page or a question can keep off the screen."""

    STEP = auto()
    """The pane with the arithmetic."""
    SYMBOLS = auto()
    """The neuron is then labelled in words, and the plot has no w and no equation."""
    COUNTS = auto()
    """The epoch, updates, wrong rows and accuracy, and the ending that tells them."""
    MISTAKES = auto()
    """The marks on misclassified points."""
    LINE = auto()
    """With it, all that follows from it."""


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    data: str | None
    preset: str | None
    options: Mapping[str, Any]
    step: int
    view: str
    pane: str | None
    hide: frozenset[Hidden]
    mode: str | None
    keep_points: bool
    widest: bool
    remedy: bool
    until: Mapping[str, Any]
    ask: str
    answer: str
    hint: str
    then: str

    def set_up(self) -> Experiment:
        return Experiment.from_recipe(resolve(self.data, self.preset, self.options)).go(self.step)

    def is_met(self, facts: Facts) -> bool:
        """Whether every condition of `until` holds. A step counts as reached once it is passed."""
        return all(
            facts.experiment.position >= wanted if name == "step" else facts[name] == wanted
            for name, wanted in self.until.items()
        )

    def accepts(self, facts: Facts, text: str) -> bool:
        right = facts[self.answer]
        if isinstance(right, bool | str):
            typed, word = text.strip().casefold(), facts.text(self.answer).casefold()
            return typed == word or (isinstance(right, bool) and typed == word[0])
        values = list(right) if isinstance(right, tuple) else [float(right or 0)]
        amounts = read_amounts(text.strip().removesuffix("%"), len(values))
        if self.answer.endswith("accuracy") and (amounts[0][0] > 1 or "%" in text):
            amounts = [(amounts[0][0] / 100, amounts[0][1] + 2)]
        update = self._update(facts, values)
        return all(
            abs(typed - value) <= fair_tolerance(places, value, update) * (1 + 1e-6)
            for (typed, places), value in zip(amounts, values, strict=True)
        )

    def _update(self, facts: Facts, values: Sequence[float]) -> float:
        """How far the weights that are asked for lie from those on screen."""
        moment, _, name = self.answer.rpartition(".")
        if not moment or not re.fullmatch(r"(w\d*|b|theta)(_h?\d+)?", name):
            return 0.0
        return float(np.abs(np.array(values) - np.array(facts[name])).max())


@dataclass(frozen=True)
class Lesson:
    key: str
    """Under which its progress is remembered."""
    title: str
    summary: str
    pages: Sequence[Page]
    origins: frozenset[Origin] = frozenset()
    """A teacher's file, and the tables that its pages read."""


def fill(text: str, facts: Facts) -> str:
    """Put the run's own numbers in place of {names}. Single line breaks are spaces; blank lines stay."""

    def replacement(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0][0]
        require_fact(found[1].strip())
        return facts.text(found[1].strip())

    paragraphs = (plain(" ".join(part.split())) for part in re.split(r"\n\s*\n", text.strip()))
    return PLACEHOLDER.sub(replacement, "\n".join(paragraphs))
