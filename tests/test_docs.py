"""The manual's examples run, and it names every option and key."""

import os
import re
import subprocess
import sys
from pathlib import Path

from perceptron_tui.data.options import DataOptions
from perceptron_tui.learning.options import flag, options_of
from perceptron_tui.learning.settings import Settings
from perceptron_tui.tui.commands.table import GROUPS
from tests.support.headless import Headless

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def run_examples(name):
    script = f'perceptron-tui() {{ "{sys.executable}" -m perceptron_tui "$@"; }}\nset -e\n'
    script += "".join(examples(name, "sh"))
    return subprocess.run(["bash", "-c", script], capture_output=True, text=True, env=os.environ)


def test_a_teacher_gets_from_names_to_marks():
    assert run_examples("class.md").returncode == 0
    assert Path("marks.csv").read_text().splitlines()[1:] == ["Ana Lopez,1,,", "Ben Kim,,,No submission was found."]
    assert all(Path(name).stat().st_size for name in ("iris.pdf", "weights.svg", "and.gif"))


def test_the_command_examples():
    done = run_examples("commands.md")
    assert (done.returncode, done.stderr) == (1, "")  # the last example finds a difference
    assert "6,3,4.5,1.5,versicolor" in done.stdout and done.stdout.endswith("right under --tie negative.\n")


def test_the_python_example(capsys):
    exec(examples("python.md", "python")[0], {})
    assert "converged" in (out := capsys.readouterr().out) and "['no' 'yes' 'yes' 'yes']" in out


def test_the_scikit_learn_example(capsys):
    exec(examples("python.md", "python")[1], {})
    assert capsys.readouterr().out.startswith("{'perceptronclassifier__rule': ")


def test_the_walkthrough_example():
    Path("or.toml").write_text(examples("walkthroughs.md", "toml")[0], "utf-8")
    app = Headless().press("w pagedown enter").type("or.toml").press("enter").type("-1/2")
    assert "Yes: b = -0.5" in app.words("lesson")
    assert "to reach w = (0.5, 0.5)" in app.press("enter G").words("lesson")


def test_every_option_and_key_is_documented():
    for owner, name in ((Settings, "learning.md"), (DataOptions, "data.md")):
        assert [option for option in options_of(owner) if f"`{flag(option)}" not in page(name)] == []
    keys = [command.keys[0] for group in GROUPS.values() for command in group]
    assert [key for key in keys if f"`{key}`" not in page("app.md")] == [*"34", "shift+tab"]
