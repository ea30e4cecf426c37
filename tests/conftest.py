import gc
import json
import math

import pytest

from perceptron_tui.cli.main import run
from perceptron_tui.learning.speed.compiler import Compiler, using
from tests.support import headless


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that the other workers have the rest to do meanwhile."""
    items.sort(key=lambda item: item.name != "test_no_input_raises")


def pytest_collection_finish():
    """Otherwise looking for garbage, through all the imported libraries, takes a good part of the time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def scratch_folders(tmp_path, monkeypatch):
    """No test sees the user's state folder, and each starts on the plain loop."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with using(Compiler(patience=math.inf)):
        yield
        while headless.OPEN:
            headless.OPEN[-1].close()


@pytest.fixture
def eager():
    """A compiler that compiles every loop at once, and fails the test if it cannot."""
    pytest.importorskip("numba")
    return Compiler(patience=0, tell=pytest.fail)


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        self.status = run(list(map(str, arguments)))
        self.out, self.err = self._capsys.readouterr()
        return self

    def json(self, *arguments):
        def reject(name):
            raise AssertionError(f"{name} is not JSON")

        self(*arguments, "--json")
        assert self.status in (0, 1), self.err
        return json.loads(self.out, parse_constant=reject)

    def refusal(self, *arguments):
        self(*arguments)
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self.err
        return self.err


@pytest.fixture
def cli(capsys):
    return Command(capsys)
