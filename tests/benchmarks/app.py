"""The app on a local pseudo-terminal, 120×36."""

import math
import random
import sys
import time
from tempfile import TemporaryDirectory

import numpy as np

from perceptron_tui import Settings, fit, load
from perceptron_tui.learning.speed.compiler import Compiler, using
from tests.benchmarks import timing
from tests.benchmarks.probes import (
    cpu_seconds,
    delay,
    delay_on_the_wire,
    frames_a_second,
    megabytes,
    step_shown,
    unemulated,
    watch,
)
from tests.benchmarks.timing import at_least, at_most, best_of, duration, verdict
from tests.support.terminal import APP, Terminal

WITHOUT_EXTRA = [
    sys.executable,
    "-c",
    "import sys; sys.modules['numba'] = None; from perceptron_tui.__main__ import main; main()",
]
ONE_LABEL = """
from textual.app import App
from textual.widgets import Label
class One(App):
    def compose(self):
        yield Label("paused")
One().run()
"""
ENDLESS = ["overlap", "--samples", "200", "--order", "shuffle", "--epochs", "1000000000"]
share = "{:.0%}".format


def first_paint(command):
    started = time.perf_counter()
    with Terminal(command) as terminal:
        terminal.until(lambda: "paused" in terminal.line(0))
        return time.perf_counter() - started


def flat_out(command, is_compiled):
    data, epochs = load("overlap", samples=200), 100_000 if is_compiled else 10_000
    with using(Compiler(patience=0 if is_compiled else math.inf)):
        (seconds,) = best_of(lambda: fit(data, Settings(order="shuffle", epochs=epochs)))
    with Terminal([*command, *ENDLESS, "--speed", "unlimited", "--play"]) as terminal:
        watch(terminal, 4)
        pauses = []
        for _ in range(8):
            pauses.append(delay(terminal, " ", "paused"))
            delay(terminal, " ", "playing")
            watch(terminal, 0.3)
        delay(terminal, " ", "paused")
        terminal.quiet()
        first, started = step_shown(terminal), time.perf_counter()
        terminal.send(" ")
        frames_a_second(terminal, 4)
        terminal.send(" ")
        played = time.perf_counter() - started
        terminal.resize(121, 36)  # the frames above were not emulated, so ask for a whole one
        terminal.quiet()
        rate = (step_shown(terminal) - first) / played
    name = "with the extra" if is_compiled else "without the extra"
    yield at_least(f"Unlimited speed as a share of `fit`, {name}", rate / (200 * epochs / seconds), 0.7, share)
    yield at_most(f"Pause at unlimited speed, worst of 8, {name}", max(pauses), 0.1)


def curved_pauses():
    moons = ["moons", "--samples", "1000", "--noise", "0.1", "--epochs", "1000000000", "--speed", "unlimited", "--play"]
    for model in (["--kernel", "rbf", "--gamma", "2"], ["--hidden", "8", "--rule", "logistic"]):
        with Terminal([*APP, *moons, *model]) as terminal:
            terminal.until(lambda: "playing" in terminal.line(0))
            pauses, output = [], unemulated(terminal)
            frames_a_second(terminal, 4, output)
            for _ in range(8):
                frames_a_second(terminal, 0.3, output)
                pauses.append(delay_on_the_wire(terminal, output, " ", b"aused"))
                terminal.send(" ")
        name = f"Pause at unlimited speed, until it is sent, worst of 8, 1,000 points, `{' '.join(model)}`"
        yield at_most(name, max(pauses), 0.1)


def large_pictures():
    """Ten random patterns under much noise, so that the run keeps making mistakes."""
    chance = np.random.default_rng(0)
    classes = chance.integers(0, 10, 60_000)
    pixels = chance.integers(0, 40, (10, 784), np.uint8)[classes] + chance.integers(0, 200, (60_000, 784), np.uint8)
    with TemporaryDirectory() as folder:
        np.save(path := f"{folder}/pictures.npy", np.column_stack([pixels, classes]).astype(np.uint8))
        with Terminal([*APP, path, "--label", "785", "--speed", "250", "--play"]) as terminal:
            terminal.until(lambda: "playing" in terminal.line(0), 120)
            watch(terminal, 3)
            pauses, output = [], unemulated(terminal)
            for _ in range(8):
                frames_a_second(terminal, 0.7, output)
                pauses.append(delay_on_the_wire(terminal, output, " ", b"aused"))
                terminal.send(" ")
            name = "60,000×784 in 10 classes, as pictures at 250 steps a second"
            yield at_least(f"Frames a second, {name}", frames_a_second(terminal, 5, output), 25, "{:.0f}".format)
            yield at_most("Pause there, until it is sent, worst of 8", max(pauses), 0.1)


def measure():
    ours, theirs = map(
        min,
        zip(
            *((first_paint(APP), first_paint([sys.executable, "-c", ONE_LABEL])) for _ in range(7)),
            strict=True,
        ),
    )
    measured = f"{ours / theirs:.1f}× ({duration(ours)} against {duration(theirs)})"
    yield (
        "First paint, against a Textual app with one label",
        measured,
        verdict("at most 3×", ours <= 3 * theirs),
    )

    with Terminal([*APP, *ENDLESS, "--speed", "250", "--play"]) as terminal:
        watch(terminal, 2)
        yield at_least("Frames a second at 250 steps a second", frames_a_second(terminal, 5), 55, "{:.0f}".format)

    with Terminal(APP) as terminal:
        terminal.expect("q quit")
        terminal.quiet()
        before = cpu_seconds(terminal)
        watch(terminal, 5)
        yield "Share of a core while paused", f"{(cpu_seconds(terminal) - before) / 5:.1%}", "none"
        before = cpu_seconds(terminal)
        terminal.send(" ")
        frames_a_second(terminal, 14)
        yield at_most("Share of a core in the opening run", (cpu_seconds(terminal) - before) / 14, 0.15, share)

    sizes = []
    for data in ([], ["iris"], ["penguins"], ["breast-cancer"], ["circles", "--samples", "1000"]):
        with Terminal([*APP, *data], env={"COLORTERM": "truecolor"}) as terminal:
            terminal.expect("q quit")
            terminal.send(":30\r")
            for _ in range(8):
                terminal.quiet(0.25)
                before = len(terminal.received)
                terminal.send("n")
                terminal.quiet(0.25)
                sizes += [len(terminal.received) - before] * ("so no update" in terminal.text)
    yield at_most("Bytes for a step with no update, worst of five sets", max(sizes), 4000, "{:,}".format)

    yield from flat_out(WITHOUT_EXTRA, is_compiled=False)
    yield from flat_out(APP, is_compiled=True)
    yield from large_pictures()
    yield from curved_pauses()

    with Terminal(
        [*WITHOUT_EXTRA, "breast-cancer", "--speed", "unlimited", "--play", "--epochs", "1000000"]
    ) as terminal:
        for key in "vvv":
            watch(terminal, 2)
            terminal.send(key)
        yield at_most(
            "Peak memory, `breast-cancer` in every view, without the extra",
            megabytes(terminal),
            120,
            "{:.0f} MB".format,
        )

    if timing.SONAR:
        with Terminal([*APP, timing.SONAR, "--preset", "sklearn", "--epochs", "300000"]) as terminal:
            terminal.expect("step 0")
            delay(terminal, "G", "converged")
            delays = []
            for step in random.Random(0).sample(range(1000, 57_000_000), 20):
                delay(terminal, f":{step}\r", f"step {step} ")
                terminal.quiet(0.1)
                delays.append(delay(terminal, "b", f"step {step - 1} "))
            yield at_most("A step back in the Sonar run, worst of 20 places", max(delays), 0.05)
