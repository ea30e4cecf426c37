"""The step pane's text with a neuron for each class, from the fullest form to the barest."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.run import Run
from perceptron_tui.notation import aligned, number
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink, Look
from perceptron_tui.plotting.symbols import class_titles
from perceptron_tui.teaching.arithmetic import describe_sample
from perceptron_tui.teaching.class_arithmetic import MOST_CLASSES_IN_ROWS, ClassWorking, list_scores, work_out_classes
from perceptron_tui.tui.state.modes.mode import Working
from perceptron_tui.tui.widgets.prose import Verbatim

_DIGITS_IN_A_LIST = 4


def title_of(run: Run, step: AnyStep, details: Sequence[tuple[int, int]], width: int, look: Look) -> str:
    """With as much of the sample as fits."""
    titles = (f"This step, {describe_sample(run, step, digits, most)}" for digits, most in (*details, (3, 1)))
    return next((each for each in titles if cell_len(look.spell(each)) <= width - 2), "This step")


def class_forms(
    run: Run, step: ClassStep, details: Sequence[tuple[int, int]], width: int, look: Look
) -> Iterator[Working]:
    """`details` are pairs of digits and terms."""
    change = Ink.CHANGED if step.updated else Ink.MUTED
    title = title_of(run, step, details, width, look)

    def rows(working: ClassWorking, classes: Sequence[int], *remarks: list[str]) -> list[Span] | None:
        """None if they are too wide."""
        names = class_titles(run.dataset.about)
        cells = [(f"{names[each][0]}:", working.sums[each], *(column[each] for column in remarks)) for each in classes]
        lines = aligned([[look.spell(cell) for cell in row] for row in cells], left=len(cells[0]))
        is_whole = max(map(cell_len, lines)) <= width
        return (
            [(Verbatim(line), names[each][1]) for line, each in zip(lines, classes, strict=True)] if is_whole else None
        )

    has_own_rows = run.neurons <= MOST_CLASSES_IN_ROWS
    classes = range(run.neurons) if has_own_rows else [step.target, step.rival]
    scores: list[Span] = [] if has_own_rows else [(list_scores(run, step.scores, _DIGITS_IN_A_LIST), Ink.STRONG)]
    workings = [work_out_classes(run, step, digits, most, classes) for digits, most in details]
    decision = workings[-1].decision, change
    for remarks in _remarks(workings, step):
        for working, columns in zip(workings, remarks, strict=True):
            if table := rows(working, classes, *columns):
                yield title, [*scores, *table, (working.decision, change)]
            if table and not has_own_rows:
                yield title, [*scores, table[0], (working.decision, change)]
    if not has_own_rows or not rows(workings[-1], classes):
        yield title, [(list_scores(run, step.scores, _DIGITS_IN_A_LIST), Ink.STRONG), decision]


def _remarks(workings: Sequence[ClassWorking], step: ClassStep) -> Iterator[list[tuple[list[str], ...]]]:
    """The columns that may follow the sums, the fullest first; each time with an entry for each working."""
    brief = [f"{'+' if factor > 0 else '-'}{number(abs(factor), 3)}·x" if factor else "" for factor in step.factors]
    yield [(working.updates, working.moves) for working in workings]
    yield [(working.updates if any(working.updates) else brief,) for working in workings]
    yield [(brief,)] * len(workings)
    yield [()] * len(workings)
