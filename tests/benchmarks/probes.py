"""Watching the real app from outside."""

import os
import re
import select
import time
from pathlib import Path

STATUS_LINE = re.compile(rb"\x1b\[1;\d+H\x1b\[[\d;]+m")
QUERY = re.compile(rb"\x1b\[(\d+;\d+)H\x1b\[6n")


def unemulated(terminal):
    """Lists of the pieces of output that arrive. Answering without emulating keeps the terminal out of the way."""
    rest = b""
    while True:
        parts = []
        if select.select([terminal.master], [], [], 0.01)[0]:
            *parts, rest = QUERY.split(rest + os.read(terminal.master, 65536))
            for place in parts[1::2]:
                os.write(terminal.master, b"\x1b[" + place + b"R")
        yield parts[::2]


def frames_a_second(terminal, seconds, output=None):
    """Counts writes that change the status line."""
    frames, started, output = 0, time.perf_counter(), output or unemulated(terminal)
    while time.perf_counter() - started < seconds:
        frames += sum(bool(STATUS_LINE.search(part)) for part in next(output))
    return frames / (time.perf_counter() - started)


def delay_on_the_wire(terminal, output, key, word):
    """For frames with so many colours that emulating them would take longer than sending them."""
    started = time.perf_counter()
    terminal.send(key)
    while not any(word in part for part in next(output)):
        assert time.perf_counter() < started + 10
    return time.perf_counter() - started


def watch(terminal, seconds):
    deadline = time.perf_counter() + seconds
    terminal.until(lambda: time.perf_counter() > deadline, seconds + 5)


def delay(terminal, key, pattern, patience=40):
    """From pressing a key to seeing the pattern in the status line."""
    started = time.perf_counter()
    terminal.send(key)
    terminal.until(lambda: re.search(pattern, terminal.line(0)), patience)
    return time.perf_counter() - started


def step_shown(terminal):
    return int(terminal.until(lambda: re.search(r"step (\d+)", terminal.line(0)))[1])


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(terminal, kind="VmHWM"):
    return int(re.search(rf"{kind}:\s+(\d+)", Path(f"/proc/{terminal.process.pid}/status").read_text())[1]) / 1024
