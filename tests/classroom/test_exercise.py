"""Sheets for a class. The keys are held against a student who works in fractions."""

import shutil
import subprocess
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support import student
from tests.support.student import read


def set_class(cli, names, *options, folder="week"):
    Path("names.txt").write_text("\n".join(names), "utf-8")
    assert cli("exercise", folder, "--students", "names.txt", *options).status == 0, cli.err
    return Path(folder)


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("options", "habits"),
    [
        ("", {}),
        ("--formula signed --tie mistake --bias threshold", {"tie": 0, "bias_input": -1}),
        ("--formula bipolar --tie negative", {"tie": -1, "factor": lambda total, d, wrong, length: 2 * d * wrong}),
        ("--rule mira", {"factor": student.mira}),
        ("--rule passive-aggressive", {"factor": student.passive_aggressive}),
        ("--rule batch-perceptron", {"epoch": 4}),
        ("--rule averaged --order shuffle", {}),
        ("--rule hebb", {"factor": student.hebb}),
        ("--rule delta", {"factor": student.delta}),
    ],
)
def test_each_key_is_the_blank_table_worked_on_paper(cli, options, habits):
    assert cli("exercise", "week", "--count", 6, *options.split()).status == 0
    for folder in Path("week/students").iterdir():
        assert sorted(path.name for path in folder.iterdir()) == ["data.csv", "sheet.md", "sheet.tex", "work.csv"]
        assert {row["sum"] + row["y"] + row["w1"] for row in read(folder / "work.csv")} == {""}
        key, worked = read(f"week/key/{folder.name}.csv"), student.work(folder / "work.csv", **habits)
        for ours, theirs in zip(key, worked, strict=True):
            assert list(map(float, ours.values())) == pytest.approx([float(Fraction(v)) for v in theirs.values()])


@pytest.mark.parametrize(("wish", "allowed"), [("3-5", {3, 4, 5}), ("1", {1}), ("7", {7})])
def test_problems_differ_are_small_and_converge_after_the_wanted_updates(cli, wish, allowed):
    cli("exercise", "week", "--count", 25, "--updates", wish)
    tables = [(folder / "data.csv").read_text() for folder in Path("week/students").iterdir()]
    assert len(set(tables)) == 25
    for folder in Path("week/students").iterdir():
        rows = student.work(folder / "work.csv")
        is_wrong = [row["y"] != int(row["target"]) for row in rows]
        assert sum(is_wrong) in allowed and not any(is_wrong[-4:]) and any(is_wrong[-8:-4])
        assert all(abs(int(row[name])) <= 5 for row in read(folder / "data.csv") for name in ("x1", "x2"))
        for before, row in pairwise(rows):
            assert row["sum"] != "0" or {before["b"], before["w1"], before["w2"]} == {"0"}
        assert cli.json("train", folder / "data.csv", "--rate", 1)["updates"] == sum(is_wrong)


def test_a_problem_depends_on_the_seed_and_the_name_alone(cli):
    first = files_in(set_class(cli, ["ana", "ben"], folder="first") / "students/ana")
    assert files_in(set_class(cli, ["cy", "dee", "ana"], folder="second") / "students/ana") == first
    assert files_in(set_class(cli, ["ana"], "--seed", 1, folder="third") / "students/ana") != first


def test_the_sheet_states_the_courses_rule_and_the_start(cli):
    options = "--formula signed", "--tie mistake", "--bias threshold", "--init 2,-1,3", "--rate 0.5"
    sheet = (set_class(cli, ["ana"], *" ".join(options).split()) / "students/ana/sheet.md").read_text("utf-8")
    for words in (
        "sum = w1·x1 + w2·x2 - θ",
        "w ← w + η·d·x",
        "A sum of 0 counts as a mistake",
        "always `-1`",
        "η = 0.5",
    ):
        assert words in sheet
    assert "| θ | w1 | w2 |\n|---:|---:|---:|\n| 2 | -1 | 3 |" in sheet
    for place, row in enumerate(read("week/students/ana/data.csv"), 1):
        assert f"| {place} | {row['x1']} | {row['x2']} | {row['label']} |" in sheet


def test_random_starting_weights_are_whole_and_leave_no_sum_of_zero(cli):
    cli("exercise", "week", "--count", 10, "--init", "uniform")
    keys = [read(path) for path in Path("week/key").iterdir()]
    assert all(int(row["sum"]) != 0 for key in keys for row in key)


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex and pdftotext")
@pytest.mark.parametrize(
    "options",
    [
        "--classes a_$,[b],c&d --rule mira --updates 9 --samples 6",
        "--rule logistic --decay sqrt --lift squares --bias threshold",
    ],
)
def test_the_latex_compiles_and_names_stay_text(cli, options):
    (folder,) = (set_class(cli, [r"\input{x} 50% $a`b Łucja 李"], *options.split()) / "students").iterdir()
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "sheet.tex"], cwd=folder, capture_output=True
    )
    assert done.returncode == 0 and b"Overfull" not in done.stdout
    text = subprocess.run(["pdftotext", "sheet.pdf", "-"], cwd=folder, capture_output=True, text=True).stdout
    assert "input{x} 50% $a" in text and "[U+674E]" in text and "η" in text


def test_no_name_leads_outside_the_folder(cli):
    set_class(cli, ["../../out", "/etc/new", "..\\up", "CON", "-rf", ".hidden.", "a:b?"], folder="deep/week")
    assert sorted(path.name for path in Path().iterdir()) == ["deep", "names.txt"]
    assert [path.name for path in Path("deep").iterdir()] == ["week"]
    names = sorted(path.name for path in Path("deep/week/students").iterdir())
    assert names == ["CON_", "__.._out", "__up", "_etc_new", "_hidden_", "_rf", "a_b_"]


def test_a_list_as_a_spreadsheet_saves_it(cli):
    Path("list.csv").write_text('Name,\r\n"Núñez, José",\r\n,\r\n# left\r\n Bo  Li ,\r\n', "cp1252", newline="")
    cli("exercise", "week", "--students", "list.csv")
    assert sorted(path.name for path in Path("week/students").iterdir()) == ["Bo Li", "Núñez, José"]


def test_a_folder_is_never_written_over(cli):
    Path("week").mkdir()
    before = files_in(set_class(cli, ["ana"]))
    assert "never written over" in cli.refusal("exercise", "week", "--count", 2)
    assert "never written over" in cli.refusal("exercise", "names.txt", "--count", 2)
    assert files_in("week") == before


def test_a_full_disk_leaves_nothing(cli, monkeypatch):
    def fail_at_the_key(path, *arguments, **options):
        if "key" in path.parts:
            raise OSError(28, "No space left on device")
        return open(path, *arguments, **options)

    monkeypatch.setattr("perceptron_tui.classroom.folder.open", fail_at_the_key, raising=False)
    assert "No space left" in cli.refusal("exercise", "week", "--count", 2)
    assert not Path("week").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "either --students"),
        ("--students twins.txt", "'José' and 'jose' could not be told apart"),
        ("--students none.txt", "0 names"),
        ("--count 0", "--count"),
        ("--count 2 --updates 5-3", "--updates takes"),
        ("--count 2 --updates 500", "from 1 to 30"),
        ("--count 2 --epochs 1", "Found no problem"),
        ("--count 2 --rule hebb --steps 2 --updates 4", "end the run before"),
        ("--count 2 --rule batch-delta --updates 3", "a multiple"),
        ("--count 2 --kernel rbf", "no --kernel"),
        ("--count 2 --scale standard", "whole numbers"),
        ("--count 2 --order mistake", "first-mistake"),
        ("--count 2 --classes 3 --samples 2", "a row of each class"),
        ("--count 300 --inputs 1 --samples 2", "would get the same rows"),
    ],
)
def test_wishes_that_cannot_be_met(cli, options, words):
    Path("twins.txt").write_text("José\njose\n", "utf-8")
    Path("none.txt").write_text("name\n\n")
    assert words in cli.refusal("exercise", "week", *options.split())
    assert not Path("week").exists()
