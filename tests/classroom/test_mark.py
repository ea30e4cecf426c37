"""Sets a class, plants known slips, and expects the marks that they deserve."""

import csv
import io
import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook

from perceptron_tui.classroom.name_matching import NameFinder
from tests.classroom.test_exercise import set_class
from tests.support import student
from tests.support.student import hand_in, read, work


def marks(cli, submissions="in"):
    assert cli("mark", "week", submissions).status == 0, cli.err
    assert cli.out.startswith("student,score,first_wrong_row,cause\n")
    return {row["student"]: row for row in csv.DictReader(io.StringIO(cli.out))}


def blank(name):
    return f"week/students/{name}/work.csv"


def mistakes(rows):
    return [step for step, row in enumerate(rows, 1) if row["y"] != int(row["target"])]


def test_a_class_with_planted_slips(cli):
    names = ["ana", "anabel", "ben", "cy", "dee", "eli", "fay", "gus", "hal", "=ivy()"]
    set_class(cli, names, "--formula", "signed")
    handed_in = {
        "ana": work(blank("ana")),
        "anabel": work(blank("anabel"), slip=2),
        "ben": work(blank("ben"), bias_moves=0),
        "cy": work(blank("cy"), bias_moves=0),
        "dee": work(blank("dee"))[:-2],
        "eli": work(blank("eli"), lambda total, d, is_wrong, length: 2 * d * is_wrong),
        "hal": read(blank("hal")),
        "zed": work(blank("ana")),
    }
    for name, rows in handed_in.items():
        hand_in(f"in/{name}_123_4567_work.csv", rows)
    Path("in/fay_1_2_photo.csv").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    Path("in/.DS_Store").write_bytes(b"\0")
    found = marks(cli)

    assert list(found) == [*names[:-1], "'=ivy()"]
    assert list(found["ana"].values()) == ["ana", "1", "", ""]
    steps = len(handed_in["anabel"])
    assert float(found["anabel"]["score"]) == pytest.approx((steps - 1) / steps, abs=5e-4)
    assert found["anabel"]["first_wrong_row"] == "2"
    # A habit costs each row in which it shows: here, each of the student's own updates.
    for name, cause in (("ben", "bias b was not updated"), ("cy", "bias b was not updated"), ("eli", "doubled")):
        rows, lost = handed_in[name], mistakes(handed_in[name])
        assert float(found[name]["score"]) == pytest.approx(1 - len(lost) / len(rows), abs=5e-4)
        assert found[name]["first_wrong_row"] == str(lost[0]) and cause in found[name]["cause"]
    steps = len(handed_in["dee"]) + 2
    assert float(found["dee"]["score"]) == pytest.approx((steps - 2) / steps, abs=5e-4)
    assert (found["dee"]["first_wrong_row"], found["dee"]["cause"]) == (str(steps - 1), "The table is not finished.")
    assert [found[name]["score"] for name in ("fay", "gus", "hal")] == ["", "", "0"]
    assert "fay_1_2_photo.csv" in found["fay"]["cause"] and "No submission" in found["gus"]["cause"]
    assert "zed_123_4567_work.csv matches nobody" in cli.err and "DS_Store" not in cli.err
    assert "Marked 7 of 10 students" in cli.err
    assert cli.err.partition("The most common slips:\n")[2].startswith("    2  The bias b was not updated")


@pytest.mark.parametrize(
    ("options", "habits"),
    [
        ("--bias threshold --tie mistake --order shuffle", {"bias_input": -1, "tie": 0}),
        ("--rule batch-perceptron", {"epoch": 4}),
        ("--rule pocket", {}),
        ("--rule mira", {"factor": student.mira}),
        ("--rule mira", {"factor": student.mira, "places": 3}),
        ("--rule delta", {"factor": student.delta, "places": 3}),
        ("--rule logistic", {"factor": student.logistic, "places": 3}),
        ("--rule hebb --epochs 2", {"factor": student.hebb}),
    ],
)
def test_one_slip_costs_one_row_under_any_rule(cli, options, habits):
    names = [f"s{number}" for number in range(12)]
    set_class(cli, names, *options.split())
    slip = habits.get("epoch", 2)
    for name in names:
        hand_in(f"right/{name}.csv", work(blank(name), **habits))
        hand_in(f"in/{name}.csv", work(blank(name), slip=slip, **habits))
    assert {row["score"] for row in marks(cli, "right").values()} == {"1"}
    for name, row in marks(cli).items():
        assert float(row["score"]) == pytest.approx(1 - 1 / len(read(blank(name))), abs=5e-4)
        assert row["first_wrong_row"] == str(slip)


def test_a_slip_among_several_classes_is_followed(cli):
    set_class(cli, ["ana"], "--classes", "cat,dog,eel")
    rows, classes = read(blank("ana")), ["cat", "dog", "eel"]
    weights = {name: [0, 0, 0] for name in classes}
    for step, row in enumerate(rows, 1):
        x, own = [1, int(row["x1"]), int(row["x2"])], row["target"]
        sums = {name: sum(map(int.__mul__, weights[name], x, strict=True)) for name in classes}
        if (winner := max(classes, key=sums.get)) != own:
            weights[own] = list(map(int.__add__, weights[own], x, strict=True))
            weights[winner] = list(map(int.__sub__, weights[winner], x, strict=True))
        weights["dog"][2] += 3 * (step == 3)
        row.update({f"sum_{name}": sums[name] for name in classes}, y=winner)
        row.update(
            {f"{symbol}_{name}": weights[name][i] for name in classes for i, symbol in enumerate(["b", "w1", "w2"])}
        )
    hand_in("in/ana.csv", rows)
    found = marks(cli)["ana"]
    assert float(found["score"]) == pytest.approx(1 - 1 / len(rows), abs=5e-4) and "w2_dog" in found["cause"]


def test_an_empty_cell_costs_its_share_and_full_marks(cli):
    set_class(cli, ["ana", "ben"])
    rows = work(blank("ana"))
    rows[-1]["w2"] = ""
    hand_in("in/ana.csv", rows)
    hand_in("in/ben.csv", [{name: row[name] for name in ("b", "w1", "w2")} for row in work(blank("ben"))])
    found = marks(cli)
    assert float(found["ana"]["score"]) == pytest.approx(1 - 1 / (5 * len(rows)), abs=5e-4)
    assert (found["ben"]["score"], found["ben"]["cause"]) == ("0.6", "There is no value for sum and y.")


def test_the_teachers_copy_counts_and_not_the_students(cli):
    set_class(cli, ["ana", "ben"])
    shutil.copytree("week/students/ben", "week/students/ana", dirs_exist_ok=True)
    hand_in(blank("ana"), work(blank("ben")))
    assert float(marks(cli, "week/students")["ana"]["score"]) < 0.7
    assert marks(cli, "week")["ben"]["score"] == "0"  # and not the key, which lies in that folder too
    assert marks(cli, "week/key")["ben"]["score"] == "1"


def test_workbooks_attempts_and_returned_handouts_in_a_zip(cli):
    set_class(cli, ["Ana López", "Ben Kim"])
    shutil.copytree("week/students/Ana López", folder := Path("in/Ana Lopez_881_assignsubmission_file_"))
    rows, book = work(blank("Ana López")), Workbook()
    for cells in [["My homework"], list(rows[0]), *(list(map(int, row.values())) for row in rows)]:
        book.active.append(cells)
    book.save(folder / "answers.xlsx")
    hand_in("in/kimben_1_2_work.csv", work(blank("Ben Kim"), slip=1))
    hand_in("in/kimben_1_2_work-1.csv", work(blank("Ben Kim")))
    found = marks(cli, shutil.make_archive("download", "zip", "in"))
    assert [row["score"] for row in found.values()] == ["1", "1"]
    assert cli.err.startswith("Ben Kim: Marked kimben_1_2_work-1.csv, and not kimben_1_2_work.csv.\nMarked 2 of 2")


@pytest.mark.parametrize(
    ("path", "students"),
    [
        ("ana.csv", ["ana"]),
        ("HW1-Anabel (2).xlsx", ["anabel"]),
        ("banana.csv", []),
        ("Ana Maria Ruiz_77_assignsubmission_file_/work.csv", ["Ana María Ruiz"]),
        ("ruizanamaria_LATE_123_456_work-1.csv", ["Ana María Ruiz"]),
        ("Week 3_obrien_attempt_2026-01-02-10-00-12_work.csv", ["O'Brien"]),
        ("4411-982 - Kim Lee - Jan 4, 2026 1012 AM - work.csv", ["Kim Lee"]),
        ("work - Lee Kim.xlsx", ["Lee Kim"]),
        ("leekim_1_2_work.csv", ["Kim Lee", "Lee Kim"]),
        ("zaklukasz_1_2_work.csv", ["Łukasz Żak"]),
        ("Kim Lee_12_assignsubmission_file/checked with ana.csv", ["Kim Lee"]),
        ("student-001_2.csv", ["student-001"]),
        ("Student 12.csv", ["student-012"]),
        ("王伟明.csv", ["王伟明"]),
        ("ana and jan.csv", ["Jan", "ana"]),
    ],
)
def test_names_as_platforms_write_them(path, students):
    roster = ["ana", "anabel", "Ana María Ruiz", "O'Brien", "Jan", "Late", "Kim Lee", "Lee Kim", "王伟", "王伟明"]
    assert NameFinder([*roster, "Łukasz Żak", "student-001", "student-012"]).students_in(path) == students


def test_a_table_without_work_gets_no_follow_through(cli):
    set_class(cli, ["ana"])
    key = read("week/key/ana.csv")
    hand_in("in/ana.csv", rows := [row | {"sum": "0", "y": "1", "b": "0", "w1": "0", "w2": "0"} for row in key])
    right = sum(ours == theirs for ours, theirs in zip(key, rows, strict=True))
    assert float(marks(cli)["ana"]["score"]) == pytest.approx(right / len(key), abs=5e-4)


def test_stray_words_cost_only_their_cell(cli):
    set_class(cli, ["ana"])
    rows = work(blank("ana"))
    rows[1]["sum"], rows[2]["w1"] = f"2*3-1={rows[1]['sum']}", "same"
    hand_in("in/ana.csv", [*rows, dict.fromkeys(rows[0], "") | {"step": "Final weights: done"}])
    assert float(marks(cli)["ana"]["score"]) == pytest.approx(1 - 1 / (5 * len(rows)), abs=5e-4)
    assert "row 3: 'same' under w1" in cli.err


def test_names_that_mirror_each_other_and_dated_attempts(cli):
    set_class(cli, ["Li Wei", "Wei Li", "Amy Chen"])
    hand_in("in/weili_1_2_work.csv", work(blank("Li Wei")))
    hand_in("in/liwei_3_4_work.csv", work(blank("Wei Li")))
    for time, slip in (("Jan 30, 2026 900 PM", 1), ("Feb 1, 2026 1130 AM", 2), ("Feb 1, 2026 115 PM", None)):
        hand_in(f"in/5-6 - Amy Chen - {time} - work.csv", work(blank("Amy Chen"), slip=slip))
    assert [row["score"] for row in marks(cli).values()] == ["1", "1", "1"]


def test_what_cannot_be_marked_at_all(cli):
    set_class(cli, ["ana"])
    assert "There is no in." in cli.refusal("mark", "week", "in")
    assert "no class.json" in cli.refusal("mark", "week/students", "week/key")
    Path("in.zip").write_text("not a zip")
    assert "Cannot read in.zip" in cli.refusal("mark", "week", "in.zip")


@pytest.mark.parametrize(
    ("layout", "kept", "expected"),
    [
        ("steps", slice(None), (24, True)),
        ("steps", slice(23), (23, False)),
        ("steps", slice(1, None), (23, False)),
        ("updates", slice(None), (11, True)),
        ("updates", slice(10), (10, False)),
        ("epochs", slice(None), (6, True)),
        ("epochs", slice(5), (5, False)),
    ],
)
def test_check_says_how_much_it_checked(cli, layout, kept, expected):
    """AND takes 6 epochs of 4 steps by hand, with 11 updates."""
    cli("train", "and", "--rows", layout, "--trace", "whole.csv")
    hand_in("work.csv", read("whole.csv")[kept])
    found = cli.json("check", "and", "work.csv")
    assert found["agrees"] and (found["rows_checked"], found["complete"]) == expected


def test_a_table_of_updates_may_close_with_the_final_weights(cli):
    cli("train", "and", "--rows", "updates", "--weights", "before", "--trace", "whole.csv")
    rows = [{name: row[name] for name in ("b", "w1", "w2")} for row in read("whole.csv")]
    hand_in("work.csv", [*rows, {"b": -0.3, "w1": 0.2, "w2": 0.1}])
    found = cli.json("check", "and", "work.csv")
    assert found["agrees"] and found["complete"]
