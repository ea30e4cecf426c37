"""Reading tables and analysing them."""

import re
import subprocess
from functools import partial
from pathlib import Path

import numpy as np

from perceptron_tui import Dataset, Settings, load
from perceptron_tui.analysis.separability import judge
from perceptron_tui.learning.run import Run
from tests.benchmarks.problems import two_classes
from tests.benchmarks.timing import at_most, best_of, duration, once, verdict
from tests.support.terminal import APP

HOMEWORK = "sweep line --test-size 500 --formula signed --tie mistake --rate 1 --order mistake --epochs 100000"
FORMS = {
    "plain": str,
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "0.4% of values missing": lambda text: re.sub(r"\b(?<!-)0\.01\d*", "NA", text),
}


def table_text(rows, features, labels=("no", "yes")):
    X, y = two_classes(rows, features, 0.1)
    lines = (
        ",".join([*map(str, x), labels[side]]) for x, side in zip(X.round(4).tolist(), (y > 0).tolist(), strict=True)
    )
    return "\n".join([",".join([*(f"f{i}" for i in range(features)), "kind"]), *lines]) + "\n"


def measure():
    for rows, features, form in (
        (1_000_000, 2, "plain"),
        (200_000, 10, "plain"),
        (5000, 1000, "plain"),
        (200_000, 10, "decimal commas"),
        (200_000, 10, "0.4% of values missing"),
    ):
        text = table_text(rows, features)
        Path("clean.csv").write_text(text)
        Path("table.csv").write_text(FORMS[form](text))
        types = [("", float)] * features + [("", "U3")]
        ours, theirs = best_of(
            partial(load, "table.csv"), partial(np.loadtxt, "clean.csv", types, delimiter=",", skiprows=1)
        )
        measured = f"{ours / theirs:.1f}× its time ({duration(ours)} against {duration(theirs)})"
        yield (
            f"`load`, {rows:,}×{features}, {form}, against `loadtxt`",
            measured,
            verdict("at most 2.5×", ours <= 2.5 * theirs),
        )

    yield at_most("Verdict and margin, 569×30", once(lambda: judge(Run(load("breast-cancer"), Settings()))), 1)
    for flipped in (0, 0.1):
        data = Dataset(*two_classes(100_000, 10, flipped))
        name = f"Verdict, 100,000×10, {'not ' * bool(flipped)}separable"
        yield at_most(name, once(lambda data=data: judge(Run(data, Settings()))), 5)
    command = [*APP, *HOMEWORK.split(), "--runs", "1000", "--vary", "samples=10,100"]
    yield at_most(
        "The Learning From Data sweep, 2,000 runs, as a process",
        once(partial(subprocess.run, command, check=True, capture_output=True)),
        20,
    )
