"""The perceptron (Rosenblatt, 1958).

Visit the samples one after another, again and again. For each sample x, whose target d is +1 or -1:

    1. Work out the sum, w·x + b. Its sign is the prediction.
    2. If that is right, do nothing.
    3. If it is a mistake, add η·d·x to w, and η·d to b. That moves the sum towards the right sign.

Stop after a whole epoch without a mistake. If a line separates the two classes, that is sure to happen.

`factor` is steps 2 and 3: it says what multiple of x to add, given the sum (`total`), d (`target`) and η (`rate`).
It is the code that runs, and `../loop.py` does the visiting and the adding. Every rule is also given ‖x‖² (`length`).
"""

from perceptron_tui.learning.rules.rule import Rule, Wording


def factor(total: float, target: float, rate: float, is_mistake: bool, length: float) -> float:
    if is_mistake:
        return rate * target
    return 0


# Courses write the same update in three ways. With targets of ±1, (d - y) is ±2, so that way moves twice as far.
BINARY = Wording("η(d - y)x", "{rate}·({target} - {y})", negative=0)
BIPOLAR = Wording("η(d - y)x", "{rate}·({target} - {y})", stride=2)
SIGNED = Wording("η·d·x", "{rate}·{target}")

RULE = Rule(
    "Updates on each mistake, and stops after an epoch with none.",
    factor,
    SIGNED,
    conventions={"binary": BINARY, "bipolar": BIPOLAR},
    lead_wording=Wording("η·x", "{rate}"),
    takes_margin=True,
    is_whole=True,
)
