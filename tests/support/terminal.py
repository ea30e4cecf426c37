"""A program on a real pseudo-terminal, with an emulator showing what a person would see."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

APP = [sys.executable, "-m", "perceptron_tui"]
# Keyboard protocols and mode queries that pyte does not know, and would show as text.
_BEYOND_PYTE = re.compile(rb"\x1b\[([<>][\d;]*u|\?\d+\$p)|\x1bP[^\x1b]*\x1b\\")


class Terminal:
    def __init__(self, command, size=(120, 36), env=None, answers=True, stdin=None):
        self.master, self.slave = os.openpty()
        self.modes_at_start = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self.answers = answers
        self.screen.write_process_input = lambda reply: self.answers and self.send(reply)
        self._stream, self._unparsed = pyte.ByteStream(self.screen), b""
        self.received = b""
        self.resize(*size)
        unwanted = ("COLORTERM", "NO_COLOR", "COLUMNS", "LINES", "LC_ALL")
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        self.process = subprocess.Popen(
            command,
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            env={**environment, "TERM": "xterm-256color", "LANG": "C.UTF-8", **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, text):
        os.write(self.master, text.encode())

    def pump(self, seconds=0.01):
        """Take in whatever arrives within that time, and say whether anything did."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        chunk = os.read(self.master, 65536)
        self.received += chunk
        whole, escape, tail = (self._unparsed + chunk).rpartition(b"\x1b")
        is_cut = bool(escape) and re.fullmatch(rb"(\[[\d;<>?$]*)?", tail)
        self._unparsed = escape + tail if is_cut else b""
        self._stream.feed(_BEYOND_PYTE.sub(b"", whole if is_cut else whole + escape + tail))
        return True

    def until(self, condition, patience=30):
        deadline = time.monotonic() + patience
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up waiting; the screen shows:\n{self.text}"
            self.pump()
        return result

    def expect(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def quiet(self, seconds=0.4):
        """Wait until nothing has been written for that long."""
        self.until(lambda: not self.pump(seconds))

    def wait_for_exit(self):
        self.until(lambda: self.process.poll() is not None)
        while self.pump(0):
            pass
        return self.process.returncode

    def line(self, y):
        row = self.screen.buffer[y]
        return "".join(row[x].data for x in range(self.screen.columns))

    @property
    def text(self):
        return "\n".join(map(self.line, range(self.screen.lines)))
