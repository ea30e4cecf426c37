"""An exercise's folder: what students get, and apart from that the keys and the teacher's copy of each problem."""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from perceptron_tui.classroom.latex_sheet import latex
from perceptron_tui.classroom.problems import Problems
from perceptron_tui.classroom.roster import folder_name
from perceptron_tui.classroom.sheet import Sheet, escaped, markdown
from perceptron_tui.classroom.table import Cells, WorkTable, data_rows
from perceptron_tui.errors import InputError, reason
from perceptron_tui.experiment import Experiment
from perceptron_tui.files.escaping import for_spreadsheet
from perceptron_tui.files.saved import open_saved, saved_text
from perceptron_tui.learning.model import Model
from perceptron_tui.learning.steps import arrive
from perceptron_tui.notation import delimited_text, plain, quoted

STUDENTS, KEY, PROBLEMS, CLASS_LIST = "students", "key", "problems", "class.json"
_FORMAT, _VERSION = "perceptron-tui class", 1


def write_exercise(folder: Path, names: Sequence[str], problems: Problems, report: Callable[[float], None]) -> None:
    """All of it or nothing, into a folder that is new or empty."""
    _require_empty(folder)
    files = {Path(CLASS_LIST): json.dumps({"format": _FORMAT, "version": _VERSION, "students": names}, indent=1) + "\n"}
    for done, problem in enumerate(_different_problems(names, problems)):
        report(done / len(names))
        files.update(_files_of(problem))
    _require_empty(folder)
    is_new = not os.path.exists(folder)
    try:
        _write(folder, files)
    except BaseException as why:
        _remove(folder, is_new)
        if isinstance(why, OSError | ValueError):
            raise InputError(f"Cannot write {plain(str(folder))}: {reason(why)}. Nothing was changed.") from None
        raise


def _require_empty(folder: Path) -> None:
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(
            f"{plain(str(folder))} is not an empty folder, and is never written over. Choose another name."
        )


def _different_problems(names: Sequence[str], problems: Problems) -> Iterator[Experiment]:
    """Another try for one of two students would make a problem depend on who else is on the list."""
    owners: dict[object, str] = {}
    for name in names:
        problem = problems.for_student(name)
        train = problem.dataset.train
        if (owner := owners.setdefault((train.X.tobytes(), train.classes.tobytes()), name)) != name:
            raise InputError(
                f"{quoted(owner)} and {quoted(name)} would get the same rows. Try another --seed; "
                "or more --samples or --inputs, which allow more problems."
            )
        yield problem


def _files_of(problem: Experiment) -> dict[Path, str]:
    run, name = problem.run, folder_name(problem.dataset.about.name)
    table = WorkTable.of(run)
    sheet = Sheet.of(run, table)
    return {
        Path(STUDENTS, name, "sheet.md"): markdown(sheet),
        Path(STUDENTS, name, "sheet.tex"): latex(sheet),
        Path(STUDENTS, name, "data.csv"): _csv(data_rows(run)),
        Path(STUDENTS, name, "work.csv"): _csv([table.headings, *table.blank]),
        Path(KEY, f"{name}.csv"): _csv([table.headings, *table.key]),
        Path(PROBLEMS, f"{name}.json"): "".join(saved_text(problem, 0, Model(run, arrive(run, run.start)))),
    }


def _csv(cells: Cells) -> str:
    return delimited_text(escaped(cells, for_spreadsheet))


def _write(folder: Path, files: dict[Path, str]) -> None:
    for place, text in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        with open(folder / place, "x", encoding="utf-8", newline="") as file:
            file.write(text)


def _remove(folder: Path, is_new: bool) -> None:
    for part in (STUDENTS, KEY, PROBLEMS):
        shutil.rmtree(folder / part, ignore_errors=True)
    with suppress(OSError):
        (folder / CLASS_LIST).unlink(missing_ok=True)
        if is_new:
            folder.rmdir()


def read_class(folder: Path) -> list[str]:
    """The students, in the order of the teacher's list."""
    path = folder / CLASS_LIST
    try:
        record = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"{plain(str(folder))} has no {CLASS_LIST}. Name the folder that `exercise` made.") from None
    except (OSError, ValueError) as why:
        raise InputError(f"Cannot read {plain(str(path))}: {reason(why)}.") from None
    is_known = isinstance(record, dict) and (record.get("format"), record.get("version")) == (_FORMAT, _VERSION)
    names = record.get("students") if is_known else None
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise InputError(f"{plain(str(path))} is damaged, or is from a newer perceptron-tui.")
    return names


def read_problem(folder: Path, student: str) -> Experiment:
    return open_saved(folder / PROBLEMS / f"{folder_name(student)}.json").experiment
