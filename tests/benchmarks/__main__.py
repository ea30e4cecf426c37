"""Prints every figure with its target. docs/performance.md has those that a user would ask about."""

import argparse
import os
import sys
import tempfile
from importlib import import_module

from perceptron_tui.learning.speed.compiler import Compiler, using
from tests.benchmarks import timing

GROUPS = ("training", "loops", "frames", "app", "links", "tables", "classroom", "wide", "soak")

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; by default all but soak (ten minutes)")
parser.add_argument(
    "--sonar", help="UCI's sonar.all-data, which is not ours to ship; without it those rows are left out"
)
arguments = parser.parse_args()
if unknown := set(arguments.groups) - set(GROUPS):
    parser.error(f"no group named {unknown.pop()}")
timing.SONAR = arguments.sonar and os.path.abspath(arguments.sonar)
modules = [import_module(f"tests.benchmarks.{name}") for name in arguments.groups or GROUPS[:-1]]

with tempfile.TemporaryDirectory() as folder, using(Compiler(patience=0, tell=sys.exit)):
    os.chdir(folder)
    os.environ["XDG_STATE_HOME"] = folder
    for module in modules:
        headings = getattr(module, "HEADINGS", ("What", "Measured", "Target"))
        print(f"\n### {module.__doc__.splitlines()[0].rstrip('.')}\n")
        print(f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
        for row in module.measure():
            print(f"| {' | '.join(row)} |", flush=True)
