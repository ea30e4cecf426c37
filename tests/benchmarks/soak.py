"""Ten minutes at unlimited speed, without the extra."""

from tests.benchmarks.app import ENDLESS, WITHOUT_EXTRA
from tests.benchmarks.probes import frames_a_second, megabytes
from tests.benchmarks.timing import verdict
from tests.support.terminal import Terminal


def measure():
    with Terminal([*WITHOUT_EXTRA, *ENDLESS, "--speed", "unlimited", "--play"]) as terminal:
        sizes = []
        for _ in range(10):
            frames_a_second(terminal, 60)
            sizes.append(megabytes(terminal, "VmRSS"))
    measured = ", ".join(f"{size:.1f}" for size in sizes)
    yield "Memory in MB after each minute", measured, verdict("no growth beyond 2%", sizes[-1] < 1.02 * sizes[0])
