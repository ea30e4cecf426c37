"""Random points in the plane. They are short decimals, so the numbers on screen are the numbers in use."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.options import DataOptions
from perceptron_tui.errors import InputError
from perceptron_tui.learning.about import About
from perceptron_tui.learning.arrays import Bools, Classes, Floats
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.limits import MAX_CLASSES, MAX_ROWS
from perceptron_tui.learning.randomness import Purpose, stream
from perceptron_tui.notation import word_key

Scatter = Callable[["np.random.Generator", Floats, float], Floats]
Draw = Callable[["np.random.Generator", int, int, float], tuple[Rows, Rows]]


class Shape(NamedTuple):
    summary: str
    draw: Draw
    """Takes a stream, the numbers of training and test rows, and the margin. Draws the training rows first."""
    has_margin: bool = False
    draw_several: Callable[[int], Draw] | None = None
    """For three classes or more, if it can have them."""


def _line(random: np.random.Generator, train: int, test: int, margin: float) -> tuple[Rows, Rows]:
    def rows(count: int, start: Floats, normal: Floats) -> Rows:
        # Three places: a coarser grid would itself impose a margin.
        X = _redrawn(
            lambda which: random.uniform(-1, 1, (which.sum(), 2)).round(3),
            lambda X: np.abs((X - start) @ normal) > margin,
            count,
        )
        return Rows(X, ((X - start) @ normal > 0).view(np.int8))

    while True:
        start, end = random.uniform(-1, 1, (2, 2))
        normal = np.array([start[1] - end[1], end[0] - start[0]]) / np.linalg.norm(end - start)
        training = rows(train, start, normal)
        if 0 < np.count_nonzero(training.classes) < train:
            return training, rows(test, start, normal)


def _redrawn(draw: Callable[[Bools], Floats], is_good: Callable[[Floats], Bools], count: int) -> Floats:
    X, missing = np.zeros((count, 2)), np.ones(count, np.bool_)
    while missing.any():
        X[missing] = draw(missing) + 0.0
        missing = ~is_good(X)
    return X


def _alternating(scatter: Scatter) -> Draw:
    def draw(random: np.random.Generator, train: int, test: int, margin: float) -> tuple[Rows, Rows]:
        def rows(count: int) -> Rows:
            targets = 1.0 - 2 * (np.arange(count) % 2)
            return Rows(scatter(random, targets, margin).round(2) + 0.0, (targets > 0).view(np.int8))

        return rows(train), rows(test)

    return draw


def _quadrants(random: np.random.Generator, targets: Floats, margin: float) -> Floats:
    signs = np.outer(targets, [-1, 1])
    return _redrawn(
        lambda which: signs[which] * random.uniform(0.01, 1, (which.sum(), 2)).round(2),
        lambda X: targets * (X[:, 1] - X[:, 0]) > margin * np.sqrt(2),
        len(targets),
    )


def _blobs(random: np.random.Generator, targets: Floats, margin: float) -> Floats:
    normal = np.array([0.8, 0.6])
    centres = np.outer(targets, normal) * 0.5 + [0.1, 0.2]
    return _redrawn(
        lambda which: random.normal(centres[which], 0.26).round(2),
        lambda X: targets * ((X - [0.1, 0.2]) @ normal) > margin + 1e-9,
        len(targets),
    )


def _ring_of_blobs(count: int) -> Draw:
    """Every point is nearest to its own class's centre, so the top score can get them all right."""
    angles = 2 * np.pi * np.arange(count) / count + 0.3
    centres = np.column_stack([np.cos(angles), np.sin(angles)]) * 0.6 / np.sin(np.pi / count)

    def clearance(X: Floats, classes: Classes) -> Floats:
        """How far each point lies inside the nearer of the two lines that part its centre from the neighbours'."""
        own = centres[classes]
        away = (own - centres[(classes + turn) % count] for turn in (-1, 1))
        nearer: Floats = np.minimum(*(np.vecdot(X, each) / np.linalg.norm(each, axis=1) for each in away))
        return nearer

    def draw(random: np.random.Generator, train: int, test: int, margin: float) -> tuple[Rows, Rows]:
        def rows(size: int) -> Rows:
            classes = (np.arange(size) % count).astype(np.int8)
            X = _redrawn(
                lambda which: random.normal(centres[classes[which]], 0.26).round(2),
                lambda X: clearance(X, classes) > margin + 1e-9,
                size,
            )
            return Rows(X, classes)

        return rows(train), rows(test)

    return draw


def _overlap(random: np.random.Generator, targets: Floats, _margin: float) -> Floats:
    X: Floats = random.normal(np.outer(targets, [0.24, 0.18]), 0.32).round(2)
    if len(X) > 1:
        # A negative point midway between two positive ones rules out every line, whatever the seed.
        X[0:3:2] = (X[0:3:2] / 2).round(2) * 2
        X[1] = X[0:3:2].mean(axis=0)
    return X


def _circles(random: np.random.Generator, targets: Floats, _margin: float) -> Floats:
    angles = random.uniform(0, 2 * np.pi, len(targets))
    radii = np.where(targets > 0, 0.33, 0.85) + random.uniform(-0.12, 0.12, len(targets))
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _moons(random: np.random.Generator, targets: Floats, _margin: float) -> Floats:
    angles = random.uniform(0, np.pi, len(targets))
    arcs = np.column_stack([np.cos(angles) - 0.5, np.sin(angles) - 0.25]) * 0.62
    X: Floats = targets[:, None] * arcs + random.normal(0, 0.04, arcs.shape)
    return X


def _spirals(random: np.random.Generator, targets: Floats, _margin: float) -> Floats:
    # Evenly spread along each arm, so that even a few points show its course.
    shares = (np.arange(len(targets)) // 2 * 0.618034 + random.uniform()) % 1
    along = np.sqrt(0.03 + 0.97 * shares)
    angles = 2.5 * np.pi * along
    arms = np.column_stack([np.cos(angles), np.sin(angles)]) * along[:, None]
    X: Floats = targets[:, None] * arms + random.normal(0, 0.015, arms.shape)
    return X


SHAPES = {
    "line": Shape("Uniform points, split by a hidden random line.", _line, has_margin=True),
    "quadrants": Shape("Upper left against lower right. No bias needed.", _alternating(_quadrants), True),
    "blobs": Shape("Two clouds that a line can separate, or more.", _alternating(_blobs), True, _ring_of_blobs),
    "overlap": Shape("Two clouds that no line can separate.", _alternating(_overlap)),
    "circles": Shape("A ring inside a ring. Needs a lift.", _alternating(_circles)),
    "moons": Shape("Two arcs hooked into each other.", _alternating(_moons)),
    "spirals": Shape("Two arms wound round each other. Needs a kernel or a hidden layer.", _alternating(_spirals)),
}


def about_the_plane(name: str, options: DataOptions) -> About:
    """For points that come from no table, --classes gives the classes' names, or just their number."""
    names = [name.strip() for name in options.named_classes if name.strip()] or ["2"]
    if len(names) == 1 and names[0].isdecimal() and len(names[0]) < 3:
        names = list(map(str, range(int(names[0]))))
    if not 2 <= len(set(map(word_key, names))) == len(names) <= MAX_CLASSES:
        raise InputError(f"For {name}, --classes takes a count from 2 to {MAX_CLASSES}, or as many different names.")
    return About(name, ("x1", "x2"), classes=tuple(zip(names)), columns=("x1", "x2", "label"))


def generate(name: str, options: DataOptions, seed: int) -> Dataset:
    size = options.test_size
    extra = int(size) if size >= 1 or not size else max(1, round(options.samples * size / (1 - size)))
    if options.samples + extra > MAX_ROWS:
        raise InputError(f"--samples and --test-size come to over {MAX_ROWS:,} rows, which is the limit.")
    shape, about = SHAPES[name], about_the_plane(name, options)
    count = len(about.classes)
    draw = shape.draw_several(count) if shape.draw_several and count > 2 else shape.draw
    parts = draw(stream(seed, Purpose.DATA), options.samples, extra, options.margin)
    train, test = (_with_noise(rows, count, options.noise, seed, block) for block, rows in enumerate(parts))
    test = Rows(test.X, test.classes, len(train) + test.numbers)
    return Dataset.from_rows(about, train, test)


def _with_noise(rows: Rows, count: int, share: float, seed: int, block: int) -> Rows:
    if not share:
        return rows
    classes = rows.classes.copy()
    random = stream(seed, Purpose.NOISE, block)
    flipped = random.permutation(len(rows))[: round(share * len(rows))]
    classes[flipped] = (classes[flipped] + random.integers(1, count, len(flipped))) % count
    return Rows(rows.X, classes)
