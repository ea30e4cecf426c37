"""For a class, as processes."""

import itertools
import subprocess
from functools import partial
from pathlib import Path

from openpyxl import Workbook

from tests.benchmarks.timing import at_most, duration, once
from tests.support import student
from tests.support.terminal import APP

HABITS = ({}, {"slip": 2}, {"bias_moves": 0}, {"tie": -1})


def timed(*arguments):
    return once(partial(subprocess.run, [*APP, *arguments], check=True, capture_output=True))


def hand_in_all():
    """Three in four have a slip, and every third is a workbook."""
    Path("in").mkdir()
    for place, (folder, habits) in enumerate(zip(Path("week/students").iterdir(), itertools.cycle(HABITS))):
        rows = student.work(folder / "work.csv", **habits)
        if place % 3:
            student.hand_in(f"in/{folder.name}.csv", rows)
            continue
        book = Workbook()
        for cells in [list(rows[0]), *(list(map(int, row.values())) for row in rows)]:
            book.active.append(cells)
        book.save(f"in/{folder.name}.xlsx")


def measure():
    yield at_most("`exercise`, 200 students", timed("exercise", "week", "--count", "200"), 10)
    hand_in_all()
    yield at_most(
        "`mark`, 200 submissions, most with a slip, a third of them workbooks", timed("mark", "week", "in"), 10
    )
    yield "`figure iris`, a PNG", duration(timed("figure", "iris", "-o", "a.png")), ""
    network = "moons", "--hidden", "8", "--rule", "logistic"
    yield "`figure`, a GIF of 100 frames of a network", duration(timed("figure", *network, "-o", "a.gif")), ""
