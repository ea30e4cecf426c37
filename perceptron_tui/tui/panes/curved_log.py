"""The log's columns with a kernel or a hidden layer. They are named as in a trace."""

from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.learning.limits import MOST_ALPHAS_LISTED
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.dual import Dual
from perceptron_tui.learning.names import symbol_of, unit_names, weight_names
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.working import working_names, working_values
from perceptron_tui.notation import plain
from perceptron_tui.plotting.symbols import symbols_for
from perceptron_tui.tui.panes.log_table import MOST_WEIGHTS, Column, column_of, mark, step_column

_FEW_ROWS = 8


def lasting_names(run: Run) -> list[str]:
    """What a step leaves behind: a kernel's counts, n3 being that of row 3, and then the weights."""
    has_counts = run.settings.kernel != "none" and run.rows <= MOST_ALPHAS_LISTED
    counts = [f"n{row}" for row in run.dataset.train.numbers] if has_counts else []
    return counts + [plain(name) for name in weight_names(run)]


def _lasting_values(learner: Learner) -> list[float]:
    if isinstance(learner, Dual) and learner.setup.rows <= MOST_ALPHAS_LISTED:
        return [*learner.counts.tolist(), *learner.written]
    return learner.written


def curved_columns(experiment: Experiment, numbers: range, shift: int, shows_working: bool) -> list[Column]:
    """Shifting to the right brings in the lasting numbers, in the place of the working."""
    run = experiment.run
    steps = list(map(experiment.timeline.step, numbers))
    working = _working(run, steps)
    if shift:
        working = [each._replace(rank=max(each.rank, 1)) for each in working]
    columns = [step_column(numbers), column_of(steps, "row", lambda step: str(step.row), 1)]
    columns += [*working, column_of(steps, "", mark, 0)] if shows_working else working[:1]
    return columns + _lasting(experiment, numbers, steps, shift)


def _working(run: Run, steps: list[AnyStep | None]) -> list[Column]:
    """The target comes first."""
    marks = [symbol.mark for symbol in symbols_for(run.dataset.about.class_names)]
    rows = [working_values(step) if step else None for step in steps]
    ranks = {"target": 1, "y": 3, "o": 0, "delta": 1, "sum": 3 if run.has_outputs else 1}
    ranks["count"] = 3 if run.rows <= _FEW_ROWS else 0
    ranks |= dict.fromkeys(unit_names(run), 2)
    columns = []
    for place, name in enumerate(working_names(run)):
        values: list[float | str | None] = [row[place] if row else None for row in rows]
        if run.scheme and name in ("target", "y"):
            values = [marks[int(row[place])] if row else None for row in rows]
        rank = 1 if run.scheme and name == "y" else ranks.get(name, 4 if symbol_of(name) == "delta" else 5)
        columns.append(Column(run.wording.target if name == "target" else plain(name), values, rank))
    return columns


def _lasting(experiment: Experiment, numbers: range, steps: list[AnyStep | None], shift: int) -> list[Column]:
    run, names = experiment.run, lasting_names(experiment.run)
    places = range(len(names))[max(min(shift, len(names)) - 1, 0) :][:MOST_WEIGHTS]
    if not shift and run.settings.kernel != "none" and run.rows <= _FEW_ROWS:
        places = range(run.rows)
    elif not shift:
        return []
    # A step past the run's end has no state.
    states = (experiment.timeline.state(number if step else 0) for number, step in zip(numbers, steps, strict=True))
    rows = [_lasting_values(run.learner(state)) for state in states]
    return [Column(names[place], [row[place] for row in rows], 0) for place in places]
