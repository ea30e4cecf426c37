"""--help, and completion in a real shell."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.terminal import APP, Terminal


@pytest.mark.parametrize("command", [[], ["train"], ["analyze"], ["sweep"], ["check"]])
def test_help_lists_the_options_in_groups(cli, command):
    groups = dict(re.findall(r"^([A-Z][^\n:]*):\n((?: .*\n|\n(?= {8}))+)", cli(*command, "--help").out, re.MULTILINE))
    assert "--rate" in groups["Learning"] and "--tie" in groups["Your course's conventions"]
    assert "--test-size" in groups["Data"] and "--help" in groups["Options"] and "--rule NAME" not in groups["Options"]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_commands_data_options_values_and_files(tmp_path):
    program = tmp_path / "perceptron-tui"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(APP)} "$@"\n')
    program.chmod(0o755)
    Path("zebra.csv").touch()
    manual = (Path(__file__).parents[2] / "docs" / "terminals.md").read_text("utf-8")
    with Terminal(["bash", "--norc", "-i"], env={"PS1": "ready>"}) as terminal:
        terminal.send(f'PATH="$PWD:$PATH"; {re.search(r"eval .*bash_source[^`]*", manual)[0]}\n')
        terminal.send("perceptron-tui tr\tbrea\t--ru\tpock\t--test ze\t")
        terminal.expect("ready>perceptron-tui train breast-cancer --rule pocket --test zebra.csv")


def test_an_unknown_shell_gets_a_message(cli, monkeypatch):
    monkeypatch.setenv("_PERCEPTRON_TUI_COMPLETE", "csh_source")
    assert "bash_source" in cli.refusal()
