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
        self._notes: list[str] = []
        students = read_class(folder)
        with opened(submissions, [folder / KEY, folder / PROBLEMS, folder / CLASS_LIST]) as files:
            handed_in = self._deal_out(files, NameFinder(students))
            for student in students:
                report(len(self.results) / len(students))
                self.results.append(self._result(folder, student, handed_in[student]))

    def _deal_out(self, files: Sequence[Submission], finder: NameFinder) -> defaultdict[str, list[Submission]]:
        handed_in = defaultdict(list)
        for file in files:
            students = finder.students_in(file.path)
            if len(students) == 1:
                handed_in[students[0]].append(file)
            elif students:
                self._notes.append(
                    f"{file.name} could belong to {listing(students, 'or')}, so it was not marked. Rename it."
                )
            else:
                self._notes.append(f"{file.name} matches nobody on the list, so it was not marked.")
        return handed_in

    def _result(self, folder: Path, student: str, files: Sequence[Submission]) -> Result:
        try:
            run = read_problem(folder, student).run
            return Result(student, mark_table(run, self._table_to_mark(run, student, files)))
        except InputError as trouble:
            self._notes.append(f"{plain(student)}: {plain(str(trouble))}")
            return Result(student, None, str(trouble))

    def _table_to_mark(self, run: Run, student: str, files: Sequence[Submission]) -> Worksheet:
        """Of several, the latest that has something written in it."""
        tables: list[tuple[Submission, Worksheet]] = []
        failures: list[tuple[Submission, InputError]] = []
        for file in files:
            try:
                tables.append((file, worksheets_of(file.document(), True, run.has_outputs, Owners.of(run))[0]))
            except InputError as why:
                failures.append((file, why))
        filled = [(file, table) for file, table in tables if any(answer.values for answer in table.answers)]
        unread_work = [why for file, why in failures if file.looks_like_work]
        if not filled and (unread_work or not tables):
            raise next(iter([*unread_work, *(why for _, why in failures)]), InputError("No submission was found."))
        chosen, table = (filled or tables)[-1]
        passed_over = [file.name for file, _ in filled[:-1]] + [
            file.name for file, _ in failures if file.looks_like_work
        ]
        if passed_over:
            self._notes.append(f"{plain(student)}: Marked {chosen.name}, and not {listing(passed_over)}.")
        return table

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
