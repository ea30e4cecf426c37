"""The line as it is written at school, in the user's units."""

from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.notation import is_rounded, number, shortened

_DIGITS = 3
_LONGEST_NAME = 14


def equations(line: Line) -> list[str]:
    """From the fullest wording to the shortest. Only a line among one or two inputs has any."""
    if len(line.setup.dataset.inputs) > 2 or line.setup.settings.lift != "none":
        return []
    names = [shortened(name, _LONGEST_NAME) for name in line.setup.dataset.inputs]
    weights, bias = line.user_weights.tolist(), line.user_bias
    if not any(weights):
        return []
    if len(names) == 1 or weights[1] == 0:
        place = -bias / weights[0]
        equation = f"{names[0]} {_equals(place)} {number(place, _DIGITS)}"
        return [f"line: {equation}" + " (upright, so no slope)" * (len(names) == 2), f"line: {equation}"]
    slope, intercept = -weights[0] / weights[1], -bias / weights[1]
    right = number(intercept, _DIGITS)
    if slope:
        added = f" {'-' if intercept < 0 else '+'} {number(abs(intercept), _DIGITS)}" if intercept else ""
        right = f"{number(slope, _DIGITS)}·{names[0]}{added}"
    equation = f"{names[1]} {_equals(slope, intercept)} {right}"
    parts = f"slope {number(slope, _DIGITS)}, intercept {number(intercept, _DIGITS)}"
    return [f"line: {equation} ({parts})", f"{equation} ({parts})", f"line: {equation}", equation, parts]


def _equals(*values: float) -> str:
    return "≈" if any(is_rounded(value, _DIGITS) for value in values) else "="
