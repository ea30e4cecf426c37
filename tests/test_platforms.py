"""Other systems and broken installations, stood in for on this one."""

import errno
import importlib.util
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from perceptron_tui.cli import main, screen
from perceptron_tui.files.state_folder import recall, state_folder
from perceptron_tui.notation import command_line
from tests.support.headless import Headless
from tests.support.terminal import APP

needs_numba = pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="needs the fast extra")
# Loads Numba at the first chance, as a long run would.
EAGER = "from perceptron_tui.learning.speed.compiler import Compiler, using\n"
TRAIN = """
from perceptron_tui.cli.main import run
with using(Compiler(patience=0)) as compiler:
    run(['train', 'iris', '--json'])
print(compiler.has_compiled)
"""


def train_eagerly(prelude="", **env):
    done = subprocess.run(
        [sys.executable, "-c", prelude + EAGER + TRAIN], capture_output=True, text=True, env=os.environ | env
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    result, is_compiled = done.stdout.splitlines()
    assert json.loads(result)["weights"] == [-0.34, 0.91]  # half of those in Raschka's notebook
    return is_compiled == "True", done.stderr


def test_a_numba_that_will_not_import():
    Path("numba.py").write_text("raise ImportError('Numba needs NumPy 1.0 or less')")
    is_compiled, said = train_eagerly(PYTHONPATH=os.getcwd())
    assert not is_compiled and "Numba needs NumPy 1.0" in said


@needs_numba
def test_a_cache_on_a_full_disk():
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))\n"
    assert train_eagerly(full, NUMBA_CACHE_DIR="cache") == (True, "")


@needs_numba
def test_a_damaged_cache_is_made_anew():
    train_eagerly(NUMBA_CACHE_DIR="cache")
    (index,) = Path("cache").rglob("*.nbi")
    index.write_bytes(b"")
    assert train_eagerly(NUMBA_CACHE_DIR="cache") == (True, "") and index.stat().st_size


def test_the_tests_do_not_need_numba():
    extras = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    assert not any("numba" in requirement for requirement in extras["test"])


def test_ctrl_c_while_numpy_loads():
    Path("numpy.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    done = subprocess.run([*APP, "train", "and"], capture_output=True, env=os.environ | {"PYTHONPATH": os.getcwd()})
    assert (done.returncode, done.stderr) == (130, b"")


def test_odd_files_and_names_get_a_message(cli):
    Path("deep.toml").write_text("title = " + "[" * 5000 + "]" * 5000)
    assert "nested too deeply" in cli.refusal("lesson", "deep.toml")
    assert "no walkthrough" in cli.refusal("lesson", "x" * 300)
    for arguments in (["and", "--test", "a\0b"], ["a\0b.json"], ["and", "--save", "a\0b.json"]):
        assert "null" in cli.refusal("train", *arguments)
    state_folder().mkdir(parents=True)
    (state_folder() / "preferences.json").write_text("[" * 100_000)
    assert recall() == {}
    Headless().press("T")
    assert recall() == {"theme": "light"}


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "да"), ("ascii", r"\u0434\u0430")])
def test_redirected_output_keeps_the_names(encoding, name):
    Path("d.csv").write_text("a,label\n1,да\n2,нет\n", "utf-8")
    out = subprocess.check_output([*APP, "train", "d.csv"], env=os.environ | {"PYTHONIOENCODING": encoding})
    assert f"predicted {name}" in out.decode("utf-8")


@pytest.fixture
def windows(monkeypatch):
    app = Headless("and")
    monkeypatch.setattr(sys, "platform", "win32")
    return app


def test_windows_commands_are_quoted_for_cmd(windows):
    words = ["--init", "0,1", r"C:\data\d.csv", "a b&c", "50%", 'say "a"', "my dir\\"]
    assert command_line(words) == r'--init "0,1" C:\data\d.csv "a b&c" "50"^%"" "say ""a""" "my dir\\"'


def test_windows_is_not_offered_suspending(windows):
    windows.app.action_suspend_process = lambda: pytest.fail("suspended")
    assert "ctrl+z" not in windows.press("ctrl+z ? pagedown pagedown pagedown").text and "ctrl+c" in windows.text


def test_windows_takes_keys_from_the_console_when_a_table_is_piped(windows, monkeypatch):
    calls = []
    with monkeypatch.context() as patch:
        patch.setenv("TERM", "xterm")
        patch.delattr(os, "ttyname")
        patch.setattr(os, "isatty", lambda descriptor: descriptor != 0)
        patch.setattr(os, "open", lambda name, _: name)
        patch.setattr(os, "dup2", lambda *arguments: calls.append(arguments))
        screen._require_terminal()
    assert calls == [("CONIN$", 0)]


def test_windows_ends_quietly_on_a_closed_pipe(windows, monkeypatch, capsys):
    def closed(_arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(main, "run", closed)
        patch.setattr(os, "dup2", lambda *_: None)
        main.main()
    assert (stop.value.code, capsys.readouterr().err) == (0, "")
