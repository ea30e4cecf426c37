"""Through real SSH and a throttling relay, with a 100 ms round trip."""

import os
import sys
from contextlib import contextmanager

from tests.benchmarks.app import ENDLESS
from tests.benchmarks.probes import delay, frames_a_second, watch
from tests.benchmarks.relay import relay
from tests.benchmarks.timing import at_least, at_most, duration
from tests.support import ssh
from tests.support.terminal import APP, Terminal

UNPACED = [
    sys.executable,
    "-c",
    "from perceptron_tui.tui.terminal.link import Link; Link.has_room = Link.spare_bytes = lambda *_: 1e99; "
    "from perceptron_tui.__main__ import main; main()",
]
SLOW, FAST = 30_000, 10_000_000


@contextmanager
def session(server, command, bandwidth, speed, size=(120, 36)):
    with (
        relay(server.port, bandwidth, 0.1) as port,
        Terminal(server.command([*command, *ENDLESS, "--speed", speed], port), size) as terminal,
    ):
        terminal.expect("q quit")
        terminal.quiet()
        yield terminal


def worst_pause(terminal, plays, keys=""):
    terminal.send(keys)
    delays = []
    for seconds in plays:
        delay(terminal, " ", "playing")
        watch(terminal, seconds)
        delays.append(delay(terminal, " ", "paused", patience=120))
    return max(delays)


def measure():
    if not ssh.IS_AVAILABLE:
        yield "Skipped", "needs OpenSSH's sshd", ""
        return
    with ssh.ssh_server(os.getcwd()) as server:
        for speed, keys, name in (
            ("4", "", ""),
            ("60", "", ""),
            ("unlimited", "", ""),
            ("unlimited", "vv", ", weight space"),
        ):
            with session(server, APP, SLOW, speed) as terminal:
                pause = worst_pause(terminal, (8, 1, 0.3, 1.1, 0.7, 1.3), keys)
                yield at_most(f"Pause at 30 kB/s, speed {speed}{name}, worst of 6", pause, 0.6)
        with session(server, APP, SLOW, "unlimited", (200, 60)) as terminal:
            yield at_most("The same at 200×60", worst_pause(terminal, (8, 1, 0.3, 1.1, 0.7, 1.3), "vv"), 0.6)
        with session(server, UNPACED, SLOW, "unlimited") as terminal:
            yield (
                "Pause after 8 s at unlimited speed, without flow control",
                duration(worst_pause(terminal, [8])),
                "",
            )
        for name, command in (("", APP), (", without flow control", UNPACED)):
            for bandwidth, label in ((SLOW, "30 kB/s"), (FAST, "10 MB/s")):
                with session(server, command, bandwidth, "60") as terminal:
                    terminal.send(" ")
                    watch(terminal, 1)
                    what, rate = f"Frames a second at {label}, speed 60{name}", frames_a_second(terminal, 5)
                    is_promised = bandwidth == FAST and command is APP
                    yield (at_least(what, rate, 25, "{:.0f}".format) if is_promised else (what, f"{rate:.0f}", ""))
