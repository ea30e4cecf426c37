"""The options that mean something only beside others. Elsewhere they are refused, hidden, or left to lapse."""

from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.rules.rule import Rule
from perceptron_tui.notation import listing


class Need(NamedTuple):
    is_met: Callable[[Any], bool]
    """It is given settings, or anything with their fields."""
    complaint: Callable[[Any], str]
    unset: Any
    """The value that takes the option back to its default."""


def _rules(has_it: Callable[[Rule], object]) -> str:
    return listing([name for name, rule in RULES.items() if has_it(rule)])


def _kernel_complaint(settings: Any) -> str:
    if settings.hidden:
        return "Give either --kernel or --hidden, not both."
    return f"--kernel is for the rules {_rules(lambda rule: rule.has_dual_form)}, not {settings.rule}."


def _of_kernel(option: str, kernel: str, unset: Any) -> Need:
    return Need(lambda s: s.kernel == kernel, lambda _: f"--{option} is for --kernel {kernel}.", unset)


# One that lapses may take later ones with it.
NEEDS = {
    "update_margin": Need(
        lambda s: RULES[s.rule].takes_margin,
        lambda s: f"--update-margin is for the rules {_rules(lambda rule: rule.takes_margin)}, not {s.rule}.",
        0.0,
    ),
    "decay_steps": Need(
        lambda s: s.decay != "none",
        lambda _: "--decay-steps says how fast the rate decays, so it needs --decay inverse or sqrt.",
        "none",
    ),
    "kernel": Need(lambda s: RULES[s.rule].has_dual_form and not s.hidden, _kernel_complaint, "none"),
    "hidden": Need(lambda s: s.kernel == "none", _kernel_complaint, "none"),
    "degree": _of_kernel("degree", "polynomial", 2),
    "coef0": _of_kernel("coef0", "polynomial", 1.0),
    "gamma": _of_kernel("gamma", "rbf", None),
    "activation": Need(
        lambda s: bool(s.hidden and RULES[s.rule].output),
        lambda _: f"--activation is for a --hidden layer under the rules {_rules(lambda rule: rule.output)}.",
        "tanh",
    ),
}
