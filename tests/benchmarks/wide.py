"""Every feature at three sizes, with the extra.

Ten times the rows should cost no more than ten times the time. Keys are timed to their finished frame.
"""

import contextlib
import gc
import io
import itertools
from functools import partial
from pathlib import Path

from perceptron_tui import Settings, fit, load, steps
from perceptron_tui.cli.main import run
from perceptron_tui.learning.limits import MAX_DUAL_WEIGHTS
from perceptron_tui.learning.orders import ORDERS
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.settings import LIFTS
from tests.benchmarks.tables import table_text
from tests.benchmarks.timing import duration, once
from tests.support.headless import Headless

SIZES = (3_000, 30_000, 300_000)
MODELS = {
    "a neuron for each class": {"multiclass": "argmax"},
    "the rbf kernel": {"kernel": "rbf"},
    "8 hidden units": {"hidden": 8, "rule": "logistic"},
    "8 step units": {"hidden": 8},
}
HEADINGS = ("What", *(f"{rows:,}×5" for rows in SIZES))


def command(*arguments):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")):
        assert run(arguments) == 0


def key(app, keys):
    """The longest that any of the keys holds up the screen. Background work is finished off the clock."""
    longest = 0
    for each in keys.split():
        longest = max(longest, once(lambda each=each: app.send(each).settle(turns=0).strips))
        app.settle()
    return longest


def timings(rows):
    Path("table.csv").write_text(table_text(rows, 5))
    data, few = load("table.csv"), ["table.csv", "--epochs", "3"]
    for name, values in (
        ("rule", RULES),
        ("order", list(ORDERS)[1:]),
        ("lift", list(LIFTS)[1:]),
        ("scale", ["standard"]),
    ):
        for value in values:
            if value not in ("pocket", "voted") or rows < 100_000:
                yield (
                    f"Python: `fit`, 3 epochs, {name} {value}",
                    once(partial(fit, data, Settings(epochs=3, **{name: value}))),
                )
    for name, options in MODELS.items():
        if "kernel" not in options or rows <= MAX_DUAL_WEIGHTS:
            yield f"Python: `fit`, 3 epochs, {name}", once(partial(fit, data, Settings(epochs=3, **options)))
    yield "Python: `steps`, one epoch", once(lambda: all(itertools.islice(steps(data), rows)))
    yield "Python: `predict`", once(partial(fit(data, Settings(epochs=1)).predict, data.X))
    yield "Command: `train`", once(partial(command, "train", *few))
    yield "Command: `train --save`", once(partial(command, "train", *few, "--json", "--save", "m.json"))
    yield (
        "Command: `train --trace`, one epoch",
        once(partial(command, "train", "table.csv", "--epochs", "1", "--json", "--trace", "t.csv")),
    )
    yield (
        "Command: `check` of that trace",
        once(partial(command, "check", "table.csv", "t.csv", "--epochs", "1")),
    )
    yield "Command: `predict`", once(partial(command, "predict", "m.json", "table.csv"))
    yield "Command: `analyze`", once(partial(command, "analyze", "table.csv"))
    yield (
        "Command: `sweep`, 10 runs",
        once(partial(command, "sweep", *few, "--order", "shuffle", "--runs", "10", "--json")),
    )
    for name in ("a.png", "a.gif"):
        yield f"Command: `figure -o {name}`", once(partial(command, "figure", *few, "-o", name))
    gc.freeze()  # as the app does, whose heap does not hold the other benchmarks
    app = Headless("table.csv", epochs=3)
    for name, keys in (
        ("step, in the data view", "n m m b"),
        ("finish and rewind", "G g e"),
        ("the neuron view", "v m m"),
        ("weight space", "v m m v"),
        ("change a setting", "2 down right right escape"),
        ("edit a row", "a down F d u escape"),
        ("save", "s enter"),
    ):
        yield f"Key: {name}", key(app, keys)
    app.close()
    app = Headless("table.csv", epochs=3, **MODELS["8 hidden units"])
    yield "Key: step, in each view of a network", key(app, "n n v n v n b A escape")
    app.close()
    gc.unfreeze()
    gc.collect()
    Path("table.json").unlink()


def measure():
    for options in (*({"rule": rule} for rule in RULES), *MODELS.values()):
        fit(load("and"), Settings(**options))  # so that loading its compiled loop is not timed
    columns = [dict(timings(rows)) for rows in SIZES]
    for what in columns[0]:
        yield what, *(duration(column[what]) if what in column else "not run" for column in columns)
