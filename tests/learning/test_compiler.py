"""When a loop is compiled."""

from dataclasses import replace

from perceptron_tui import Settings, fit, load
from perceptron_tui.learning.rules import RULES
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.speed import compiler
from perceptron_tui.learning.speed.compiler import Compiler, using
from perceptron_tui.learning.steps import arrive


def test_a_long_run_says_once_how_to_get_the_extra(monkeypatch):
    monkeypatch.setattr(compiler, "is_available", lambda: False)
    monkeypatch.setattr(compiler, "_SECONDS_BEFORE_HINT", 0)
    said = []
    with using(Compiler(patience=1e-12, tell=said.append)) as lone:
        fit(load("xor"), Settings(epochs=5000))
    assert len(said) == 1 and ".[fast]" in said[0] and not lone.has_compiled


def test_a_rule_that_wraps_another_runs_as_plain_python(eager):
    inner = RULES["hebb"]
    run = Run(load("and"), Settings(rule="hebb", rate=1, epochs=1), replace(inner, factor=lambda *a: -inner.factor(*a)))
    with using(eager):
        assert run.line(arrive(run, run.start)).bias == 2
    assert not eager.has_compiled
