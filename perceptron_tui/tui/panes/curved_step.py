"""The step pane's text with a kernel or a hidden layer, from the fullest form to the barest."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.inner import HiddenRecord
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.runs.network import NetworkRun
from perceptron_tui.notation import vector
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink, Look
from perceptron_tui.teaching.class_arithmetic import list_scores
from perceptron_tui.teaching.kernel_arithmetic import work_out_dual
from perceptron_tui.teaching.network_arithmetic import describe_deltas, work_out_network

_MOST_UNITS_WORKED = 4
_GAP = "   "


def curved_forms(
    run: Run, step: AnyStep, details: Sequence[tuple[int, int]], width: int, look: Look
) -> Iterator[list[Span]]:
    """`details` are pairs of digits and terms."""
    if isinstance(run, DualRun):
        return _dual_forms(run, step, details)
    assert isinstance(run, NetworkRun)
    return _network_forms(run, step, details, width, look)


def _dual_forms(run: DualRun, step: AnyStep, details: Sequence[tuple[int, int]]) -> Iterator[list[Span]]:
    change = Ink.CHANGED if step.updated else Ink.MUTED
    for digits, most in (*details, (3, 2), (3, 1)):
        working = work_out_dual(run, step, digits, most)
        kernels = [(working.kernels, Ink.TEXT)] if working.kernels else []
        rest = [*((text, Ink.STRONG) for text in working.sums), (working.decision, change)]
        yield [*kernels, *rest]
        if most <= 4:
            yield rest
    if isinstance(step, ClassStep):
        yield [(list_scores(run, step.scores, 3), Ink.STRONG), rest[-1]]


def _network_forms(
    run: NetworkRun, step: AnyStep, details: Sequence[tuple[int, int]], width: int, look: Look
) -> Iterator[list[Span]]:
    """First the new weights go, which the log has; then the hidden units' working, whose results stay."""
    inner, change = step.inner, Ink.CHANGED if step.updated else Ink.MUTED
    assert isinstance(inner, HiddenRecord)

    def flow(texts: Sequence[str], ink: Ink) -> list[Span]:
        return [(line, ink) for line in _side_by_side(texts, width, look)]

    is_small = run.hidden_count <= _MOST_UNITS_WORKED and run.width <= _MOST_UNITS_WORKED
    workings = [work_out_network(run, step, digits) for digits in (4, 3)] if is_small else []
    for has_moves in (True, False):
        for working in workings:
            forward = [*flow(working.units, Ink.TEXT), *flow(working.outputs, Ink.STRONG)]
            yield [
                *forward,
                *flow([*working.decision, *working.deltas], change),
                *flow(working.moves * has_moves, change),
            ]
    for digits, most in (*details[2:], (3, 2), (3, 1)):
        working = work_out_network(run, step, digits, most, most_units=0)
        hidden = f"h = {vector(inner.outputs, digits, most)}", Ink.TEXT
        outputs = [list_scores(run, step.scores, digits)] if isinstance(step, ClassStep) else working.outputs
        backward = working.decision
        if inner.deltas is not None and step.updated:
            backward = [describe_deltas(run, step, digits, most), f"hidden δ = {vector(inner.deltas, digits, most)}"]
        brief = [hidden, *flow(outputs, Ink.STRONG), *flow(backward, change)]
        yield [*brief, *flow(working.moves, change)]
        yield brief


def _side_by_side(texts: Sequence[str], width: int, look: Look) -> list[str]:
    """As many on each line as fit whole."""
    lines: list[str] = []
    for text in texts:
        if lines and cell_len(look.spell(lines[-1] + _GAP + text)) <= width:
            lines[-1] += _GAP + text
        else:
            lines.append(text)
    return lines
