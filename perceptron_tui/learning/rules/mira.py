"""MIRA (Crammer and Singer, 2003): on a mistake, the smallest step that brings d·sum to 1, but no more than η."""

from perceptron_tui.learning.rules.rule import Rule, Wording


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
    if not is_mistake:
        return 0
    if length == 0:
        return rate * target
    return min(rate, (1 - target * total) / length) * target


RULE = Rule(
    "On a mistake, just the step that brings d·sum to 1; η caps it.",
    factor,
    Wording("τ·d·x", "min({rate}, (1 - {target}·{sum})/{length})·{target}", where="τ = min(η, (1 - d·sum)/‖x‖²)"),
    lead_wording=Wording("τ·x", "min({rate}, (1 - {sum})/{length})", where="τ = min(η, (1 - lead)/‖x‖²)"),
    uses_length=True,
    default_rate=1,
)
