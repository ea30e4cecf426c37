"""Marks a class: gives each file to its student, and sums up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from perceptron_tui.classroom.folder import CLASS_LIST, KEY, PROBLEMS, read_class, read_problem
from perceptron_tui.classroom.marking import Mark, mark_table
from perceptron_tui.classroom.name_matching import NameFinder
from perceptron_tui.classroom.submissions import Submission, opened
from perceptron_tui.errors import InputError
from perceptron_tui.files.escaping import for_spreadsheet
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import counted, delimited_text, listing, plain
from perceptron_tui.teaching.headings import Owners
from perceptron_tui.teaching.worksheet import Worksheet, worksheets_of

_SLIPS_LISTED = 5
_BEST_IMPERFECT_SCORE = 0.999
_SCORE_OF_AN_OWNER = 0.6


class Result(NamedTuple):
    student: str
    mark: Mark | None
    trouble: str = ""
    """Why there is no mark."""

    @property
    def cells(self) -> list[str]:
        if self.mark is None:
            return [self.student, "", "", self.trouble]
        score, first_wrong_row, causes = self.mark
        shown = min(round(score, 3), _BEST_IMPERFECT_SCORE) if first_wrong_row else score
        return [self.student, f"{shown:g}", str(first_wrong_row or ""), " Or: ".join(causes)]


class Marks:
    def __init__(self, folder: Path, submissions: Path, report: Callable[[float], None]) -> None:
        self.results: list[Result] = []
        self._folder = folder
        self._notes: list[str] = []
        students = read_class(folder)
        with opened(submissions, [folder / KEY, folder / PROBLEMS, folder / CLASS_LIST]) as files:
            finder, handed_in = NameFinder(students), defaultdict(list)
            for file in files:
                handed_in[self._owner(file, finder.students_in(file.path))].append(file)
            for student in students:
                report(len(self.results) / len(students))
                result, notes = self._result(student, handed_in[student])
                self.results.append(result)
                self._notes += [f"{plain(student)}: {plain(note)}" for note in notes]

    def _owner(self, file: Submission, named: Sequence[str]) -> str | None:
        """Where the name fits several, the work itself may show whose problem it is."""
        if len(named) == 1:
            return named[0]
        if not named:
            self._notes.append(f"{file.name} matches nobody on the list, so it was not marked.")
            return None
        marks = {student: self._result(student, [file])[0].mark for student in named}
        solvers = [student for student, mark in marks.items() if mark and mark.score >= _SCORE_OF_AN_OWNER]
        doubt = f"{file.name} could belong to {listing(named, 'or')}"
        if len(solvers) == 1:
            self._notes.append(f"{doubt}. It works the problem of {plain(solvers[0])}, so it counts as theirs.")
            return solvers[0]
        self._notes.append(f"{doubt}, so it was not marked. Rename it.")
        return None

    def _result(self, student: str, files: Sequence[Submission]) -> tuple[Result, list[str]]:
        """With what the teacher should hear of."""
        try:
            run = read_problem(self._folder, student).run
            table, notes = _table_to_mark(run, files)
        except InputError as trouble:
            return Result(student, None, str(trouble)), [str(trouble)]
        return Result(student, mark_table(run, table)), notes

    def csv(self) -> str:
        rows = (map(for_spreadsheet, result.cells) for result in self.results)
        return delimited_text([["student", "score", "first_wrong_row", "cause"], *rows])

    def summary(self) -> Iterator[str]:
        """What could not be marked, and last the most common slips. Each student's first slip counts."""
        marks = [result.mark for result in self.results if result.mark is not None]
        mean = f", with a mean score of {sum(mark.score for mark in marks) / len(marks):.2f}" if marks else ""
        yield from self._notes
        yield f"Marked {len(marks):,} of {counted(len(self.results), 'student')}{mean}."
        if slips := Counter(mark.causes[0] for mark in marks if mark.causes):
            yield "The most common slips:"
            yield from (f"{count:5}  {plain(cause)}" for cause, count in slips.most_common(_SLIPS_LISTED))


def _table_to_mark(run: Run, files: Sequence[Submission]) -> tuple[Worksheet, list[str]]:
    """Of several, the latest that has something written in it; and notes on what was left out."""
    tables: list[tuple[Submission, Worksheet]] = []
    failures: list[tuple[Submission, InputError]] = []
    for file in files:
        try:
            tables.append((file, _read(run, file)))
        except InputError as why:
            failures.append((file, why))
    filled = [(file, table) for file, table in tables if _is_filled(table)]
    failed_work = [(file, why) for file, why in failures if file.looks_like_work]
    if not filled and (failed_work or not tables):
        raise (failed_work or failures)[-1][1] if failures else InputError("No submission was found.")
    chosen, table = (filled or tables)[-1]
    notes = []
    if passed_over := [file.name for file, _ in (*filled[:-1], *failed_work)]:
        notes.append(f"Marked {chosen.name}, and not {listing(passed_over)}.")
    if table.unread:
        notes.append(f"{table.unread[0]} {counted(len(table.unread), 'such cell')} counted as empty.")
    return table, notes


def _read(run: Run, file: Submission) -> Worksheet:
    table = worksheets_of(file.document(), True, run.has_outputs, Owners.of(run))[0]
    if table.unread and not _is_filled(table):
        raise InputError(table.unread[0])
    return table


def _is_filled(table: Worksheet) -> bool:
    return any(answer.values for answer in table.answers)
