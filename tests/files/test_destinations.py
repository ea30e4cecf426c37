"""No output replaces an input, however either is spelled."""

import os
import subprocess
from pathlib import Path

import pytest

from perceptron_tui.cli import train
from tests.support.headless import Headless
from tests.support.terminal import APP

TABLE = "a,b,label\n0,0,0\n1,1,1\n"
LESSON = 'title = "Mine"\n[[page]]\ndata = "or"\ntext = "One"\n[[page]]\ndata = "d.csv"\ntext = "Two"\n'


@pytest.fixture(autouse=True)
def table():
    """In the home folder, which is also the working one."""
    Path("d.csv").write_text(TABLE)
    os.symlink("d.csv", "link.json")
    os.link("d.csv", "hard.csv")
    os.symlink(".", "here")
    yield
    assert Path("d.csv").read_text() == Path("hard.csv").read_text() == TABLE


@pytest.mark.parametrize(
    "arguments",
    [
        "d.csv --trace=~/d.csv",
        "~/d.csv --trace ./d.csv",
        "and --test=~/d.csv --trace d.csv",
        "d.csv --save link.json",
        "d.csv --trace hard.csv",
        "here/here/d.csv --trace here/d.csv",
    ],
)
def test_a_command_refuses(cli, arguments):
    assert "would replace" in cli.refusal("train", *arguments.split())


@pytest.mark.parametrize(
    "line", ["{} - --trace d.csv < d.csv", "cat d.csv | {} --trace d.csv", "{} and --test - --save link.json < d.csv"]
)
def test_standard_input_is_an_input_too(line):
    done = subprocess.run(line.format(" ".join([*APP, "train"])), shell=True, capture_output=True, text=True)
    assert done.returncode == 2 and "would replace" in done.stderr


def test_a_saved_experiment_can_be_brought_up_to_date_but_not_exported_over(cli):
    cli("train", "d.csv", "--save", "run.json")
    assert cli.json("train", "run.json", "--rate", 2, "--save", "run.json") == cli.json("train", "run.json")
    os.symlink("run.json", "steps.csv")
    assert "would replace" in cli.refusal("train", "run.json", "--trace", "steps.csv")
    assert "same file" in cli.refusal("train", "and", "--save", "run.json", "--trace", "steps.csv")
    assert "only once" in cli.refusal("train", "and", "--trace", "a.csv", "--trace", "a.tex")


@pytest.mark.parametrize("name", ["nodir/x.json", "d.csv/x.json", "folder.json", "loop.json", "x" * 300 + ".json"])
def test_a_destination_that_cannot_be_written_is_refused_before_the_work(cli, monkeypatch, name):
    os.mkdir("folder.json")
    os.symlink("loop.json", "loop.json")
    monkeypatch.delattr(train, "_finish")
    assert "Cannot write" in cli.refusal("train", "and", "--save", name)


def test_a_tilde_that_names_no_user_is_part_of_the_name(cli):
    assert cli("train", "and", "--save", "~out.json").status == 0 and Path("~out.json").exists()


def export_to(app, name):
    return app.press("x enter").type(name).words()


def test_the_app_refuses_its_data_and_its_test_table_even_after_an_edit():
    assert "would replace" in export_to(Headless("and", test="~/d.csv"), "d.csv")
    assert "would replace" in export_to(Headless("and").set("test", "d.csv"), "hard.csv")
    assert "would replace" in export_to(Headless("d.csv").press("a P escape"), "~/d.csv")
    assert "would replace" in Headless("d.csv").press("s").type("link.json").words()
    assert "Cannot write" in Headless("d.csv").press("s").type("nodir/x").words()


def test_the_app_knows_a_table_that_an_editor_has_saved_anew():
    Path("own.csv").write_text(TABLE)
    app = Headless("own.csv")
    Path("new.csv").write_text(TABLE + "2,2,1\n")
    os.replace("new.csv", "own.csv")
    assert "would replace" in export_to(app, "own.csv")


def test_the_app_refuses_a_walkthrough_and_the_tables_of_its_later_pages():
    Path("mine.toml").write_text(LESSON)
    os.symlink("mine.toml", "mine.csv")
    for name in ("mine.csv", "d.csv"):
        assert "would replace" in export_to(Headless().press("w pagedown enter").type("mine.toml"), name)
    assert Path("mine.toml").read_text() == LESSON
